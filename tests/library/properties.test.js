// The picker agrees with brute force, for each test and query, on any camera, under random edits.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertBatchMatches, assertClose, packed, standardPicker } from './support/expect.js';
import { depthOf, pixelOf } from './support/lens.js';
import { seededRandom } from './support/random.js';
import { levelIn, SPHERE_RADII, TESTS } from './support/shapes.js';
import { length, subtract, times } from './support/vectors.js';
import { underRandomEdits } from './support/world.js';

const TOLERANCE = 1e-7;

/** Runs `check` several times after each edit. It returns whether it found anything. */
async function property(seed, settings, check) {
  let [found, tried] = [0, 0];
  await underRandomEdits(seed, settings, (world) => {
    for (let repeat = 0; repeat < 4; repeat++, tried++) found += check(world) ? 1 : 0;
  });
  assert.ok(found > tried / 20, `only ${found} of ${tried} queries found anything`);
}

function checkRadius({ picker, oracle }, [x, y], options, radius) {
  const hit = picker.pick(x, y, { ...options, radius });
  const direct = oracle.pick(x, y, options);
  const context = { x, y, radius, hit };
  if (direct) {
    assertClose(hit, { ...direct, offset: undefined }, TOLERANCE);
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

  const [hitX, hitY] = pixelOf(oracle.lens, oracle.viewport, hit.point);
  const object = oracle.objects(options).find(({ kind, id }) => kind === hit.kind && id === hit.id);
  const depth = depthOf(oracle.lens, hit.point);
  assert.ok(
    hit.offset <= radius && depth > oracle.lens.near - 1e-6 && depth < oracle.lens.far + 1e-6,
  );
  assertClose(Math.hypot(hitX - x, hitY - y), hit.offset, 1e-5, context);
  assertClose(length(hit.normal), 1);
  const fromOrigin = length(subtract(hit.point, oracle.rayAt(x, y).origin));
  assertClose(hit.distance, Math.sign(depth) * fromOrigin, 1e-6, context);
  if (object.matrix) assertClose(levelIn(object.matrix, hit.point, options.test), 1, 1e-6, context);
  else assert.ok(hit.triangle < object.triangles.length);
  return true;
}

for (const [index, name] of TESTS.entries()) {
  const seed = 1000 * index;
  describe(`the ${name} test`, () => {
    test('pick and pickAll', () =>
      property(seed, {}, (world) => {
        const query = [...world.pixel(-10), world.options(name)];
        const expected = world.oracle.pickAll(...query);
        assertClose(world.picker.pickAll(...query), expected, TOLERANCE, query);
        assertClose(world.picker.pick(...query), expected[0] ?? null, TOLERANCE, query);
        return expected.length > 0;
      }));

    test('pickRay', () =>
      property(seed + 100, {}, (world) => {
        const { random } = world;
        const direction = times(random.vector(1), 10 ** random.between(-3, 3));
        if (random.chance(0.3)) direction[random.below(3)] = random.choice([0, -0]);
        const query = [random.vector(12), direction, world.options(name)];
        const expected = world.oracle.pickRay(...query);
        assertClose(world.picker.pickRay(...query), expected, TOLERANCE, query);
        return expected;
      }));

    test('pickMany', () =>
      property(seed + 200, { worlds: 3, edits: 20 }, (world) => {
        const options = world.options(name);
        const pixels = Array.from({ length: world.random.below(20) }, () => world.pixel(-10));
        const hits = pixels.map((pixel) =>
          world.oracle.pickAll(...pixel, options).find(({ kind }) => kind === 'cube'),
        );
        const ids = hits.map((hit) => hit?.id ?? -1);
        const distances = hits.map((hit) => hit?.distance ?? Infinity);
        assertClose(world.picker.pickMany(pixels.flat(), options), { ids, distances }, TOLERANCE);
        return hits.some(Boolean);
      }));

    test('pickRect', () =>
      property(seed + 400, { worlds: 3, edits: 30, most: 40 }, (world) => {
        const { random } = world;
        const [x, y] = world.pixel(30);
        const opposite = random.chance(0.5)
          ? [x + random.between(-30, 30), y + random.between(-3, 3)]
          : world.pixel(-100);
        const query = [x, y, ...opposite, world.options(name)];
        const expected = world.oracle.pickRect(...query);
        assertClose([...world.picker.pickRect(...query)], expected, 0, query);
        return expected.length > 0;
      }));

    test('radius', () =>
      property(seed + 300, { worlds: 4, edits: 30, most: 30 }, (world) =>
        checkRadius(world, world.pixel(60), world.options(name), world.random.between(5, 60)),
      ));
  });
}

test('a deep tree: pick, pickAll and pickRect among 3,000 cubes', () =>
  property(6000, { worlds: 2, edits: 20, most: 3000, reach: 40 }, (world) => {
    const query = [...world.pixel(), world.options(world.random.choice(TESTS))];
    const expected = world.oracle.pickAll(...query);
    assertClose(world.picker.pickAll(...query), expected, 1e-6, query);
    assertClose(world.picker.pick(...query), expected[0] ?? null, 1e-6, query);
    if (world.random.chance(0.1)) {
      const corners = [...world.pixel(), ...world.pixel()];
      assert.deepEqual([...world.picker.pickRect(...corners)], world.oracle.pickRect(...corners));
    }
    return expected.length > 0;
  }));

test('a large batch gives exactly what single picks give', () =>
  underRandomEdits(7000, { worlds: 2, edits: 4, most: 3000, reach: 40 }, (world) => {
    const pixels = Array.from({ length: 3001 }, () => world.pixel(-5));
    assertBatchMatches(world.picker, pixels);
    assertBatchMatches(world.picker, pixels, { test: world.random.choice(TESTS) });
  }));

test('so does a batch that is sorted and taken in pieces', async () => {
  const random = seededRandom(7100);
  const picker = await standardPicker({
    viewport: { x: 30, y: -20, width: 700, height: 500 },
    cubes: { matrices: packed(40_000, () => random.vector(150)) },
  });
  for (let id = 0; id < 40_000; id += 3) picker.updateCube(id, { pickable: false });
  const anywhere = () => [random.between(0, 800), random.between(-50, 550)];
  for (const count of [1, 31, 33, 70_001]) {
    const pixels = Array.from({ length: count }, anywhere);
    assert.ok(assertBatchMatches(picker, pixels) >= Math.floor(count / 40));
  }
  assert.equal(assertBatchMatches(picker, Array(99).fill([-1e300, 1e300])), 0);
  picker.dispose();
});

test('rayAt and project, on every form of camera', () =>
  property(8000, { worlds: 40, most: 2 }, (world) => {
    const { picker, oracle, random } = world;
    const pixel = world.pixel(-50);
    const { origin, direction } = oracle.rayAt(...pixel);
    assertClose(picker.rayAt(...pixel), { origin, direction }, 1e-9, world.camera.input);

    const point = random.vector(15);
    const [x, y] = pixelOf(oracle.lens, oracle.viewport, point);
    const depth = depthOf(oracle.lens, point);
    const { x: left = 0, y: top = 0, width, height } = oracle.viewport;
    const isOnScreen = x > left && x < left + width && y > top && y < top + height;
    const visible = isOnScreen && depth > oracle.lens.near && depth < oracle.lens.far;
    const isInFront = oracle.lens.orthographic || depth > 0.01;
    assertClose(picker.project(point), isInFront ? { x, y, visible } : { visible }, 1e-5, point);
    return visible;
  }));
