// options.radius agrees with brute force, for pick and pickAll, on any camera, under random edits.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, at, ORTHOGRAPHIC, square, standardPicker } from './support/expect.js';
import { depthOf, pixelOf } from './support/lens.js';
import { isSameObject } from './support/oracle.js';
import { levelIn, SPHERE_RADII, TESTS } from './support/shapes.js';
import { add, dot, length, subtract, times } from './support/vectors.js';
import { property } from './support/world.js';

const FIELD = { worlds: 4, edits: 30, most: 30 };
/** Beside the ray, `near` and `far` are planes across it, which the ring of rays below cannot follow. */
const rulesFor = (name) =>
  name in SPHERE_RADII ? ['filter', 'side', 'clip', 'accept'] : undefined;

/** A hit beside the ray lies on its object, where it counts, and as far off as it says. */
function checkPoint(oracle, [x, y], options, hit) {
  const context = { x, y, options, hit };
  const object = oracle.objects(options).find((each) => isSameObject(each, hit));
  const [hitX, hitY] = pixelOf(oracle.lens, oracle.viewport, hit.point);
  const depth = depthOf(oracle.lens, hit.point);
  assert.ok(depth > oracle.lens.near - 1e-6 && depth < oracle.lens.far + 1e-6);
  for (const plane of options.clip ?? []) assert.ok(dot(plane, hit.point) + plane[3] > -1e-6);
  assertClose(Math.hypot(hitX - x, hitY - y), hit.offset, 1e-5, context);
  assertClose(length(hit.normal), 1);
  const fromOrigin = length(subtract(hit.point, oracle.rayAt(x, y).origin));
  assertClose(hit.distance, Math.sign(depth) * fromOrigin, 1e-6, context);
  if (object.matrix) assertClose(levelIn(object.matrix, hit.point, options.test), 1, 1e-6, context);
  else assert.ok(hit.triangle < object.triangles.length);
  if (object.hasGeometry) {
    const shares = object.triangles[hit.triangle].map((corner, k) => times(corner, hit.weights[k]));
    assertClose(shares.reduce(add), hit.point, 1e-6, context);
  }
}

function checkPick({ picker, oracle }, [x, y], options, radius) {
  const hit = picker.pick(x, y, { ...options, radius });
  const direct = oracle.pick(x, y, options);
  const context = { x, y, radius, options, hit };
  if (direct) {
    assertClose(hit, { ...direct, offset: undefined }, 1e-7, context);
    return false;
  }
  if (options.test in SPHERE_RADII) {
    // No formula here: nothing may be under a ring of pixels just inside the answer.
    const ring = 0.995 * (hit?.offset ?? radius);
    for (let angle = 0; angle < 6.28; angle += 0.2) {
      const nearer = oracle.pick(x + ring * Math.cos(angle), y + ring * Math.sin(angle), options);
      assertClose(nearer, null, 0, context);
    }
  } else {
    const offset = oracle.nearestOffset(x, y, options);
    assertClose(hit, offset <= radius ? { offset } : null, 1e-5, context);
  }
  if (!hit) return false;
  assert.ok(hit.offset <= radius);
  checkPoint(oracle, [x, y], options, hit);
  return true;
}

function checkPickAll({ picker, oracle }, pixel, options, radius) {
  const hits = picker.pickAll(...pixel, { ...options, radius });
  const direct = oracle.pickAll(...pixel, options);
  assert.ok(hits.every((hit, k) => k === 0 || hit.distance >= hits[k - 1].distance - 1e-9));
  let listed = 0;
  for (const object of oracle.objects(options)) {
    const [hit = null, under] = [hits, direct].map((all) =>
      all.find((h) => isSameObject(h, object)),
    );
    const context = { pixel, radius, options, kind: object.kind, id: object.id };
    if (under) assertClose(hit, { ...under, offset: 0 }, 1e-7, context);
    else if (!(object.matrix && options.test in SPHERE_RADII)) {
      const offset = oracle.offsetOf(object, ...pixel, options);
      assertClose(hit, offset <= radius ? { offset } : null, 1e-5, context);
    }
    if (hit && !under) checkPoint(oracle, pixel, options, hit);
    if (hit) listed++;
  }
  assert.equal(hits.length, listed);
  if (direct.length === 0) {
    const least = picker.pick(...pixel, { ...options, radius })?.offset ?? Infinity;
    assertClose(Math.min(...hits.map(({ offset }) => offset)), least, 1e-6);
  }
  return hits.length > direct.length;
}

for (const [index, name] of TESTS.entries()) {
  for (const [query, check] of Object.entries({ pick: checkPick, pickAll: checkPickAll })) {
    test(`${name}: ${query} with a radius`, () =>
      property(1000 * index + 300, FIELD, (world) =>
        check(
          world,
          world.pixel(60),
          world.options(name, rulesFor(name)),
          world.random.between(5, 60),
        ),
      ));
  }
}

test('pickAll lists what is within the radius, nearest the eye first', async () => {
  const cubes = [at(0, 0, -6), at(1.125, 0, 0), at(0, 1.25, 4)];
  const picker = await standardPicker({ camera: ORTHOGRAPHIC, cubes });
  picker.addMesh(square(-3));
  assertClose(picker.pickAll(400, 300, { radius: 20 }), [
    { kind: 'cube', id: 1, offset: 12.5 },
    { kind: 'mesh', id: 0, offset: 0, distance: 13 },
    { kind: 'cube', id: 0, offset: 0, distance: 15 },
  ]);
});

test("accept is asked a few times about a sphere's outline, and not about each point of it", async () => {
  const picker = await standardPicker();
  let asked = 0;
  const accept = () => {
    assert.ok(++asked < 10);
    return false;
  };
  assert.equal(picker.pick(460, 300, { test: 'sphere', radius: 60, accept }), null);
  assert.ok(asked > 0);
});
