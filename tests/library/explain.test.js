// explain(): the values of the pick itself, and why each object was or was not hit.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertClose,
  at,
  CAMERA,
  centred,
  ORTHOGRAPHIC,
  packed,
  square,
  standardPicker,
} from './support/expect.js';
import { seededRandom } from './support/random.js';
import { alignedBox, facesOf, levelIn, SPHERE_RADII, TESTS } from './support/shapes.js';
import {
  add,
  along,
  column,
  cross,
  dot,
  length,
  subtract,
  times,
  transformPoint,
  unit,
} from './support/vectors.js';
import { underRandomEdits } from './support/world.js';

const outcomes = ({ tests }) =>
  Object.fromEntries(tests.map(({ kind, id, outcome }) => [`${kind} ${id}`, outcome]));

test('a worked example, step by step', async () => {
  const picker = await standardPicker({ camera: { ...CAMERA, fov: 60 }, cubes: [at(4, 3, 0)] });
  const steps = {
    pixel: [600, 150],
    ndc: [0.5, 0.5],
    projectionScale: [1.299, 1.7321],
    viewRay: { origin: [0, 0, 0], direction: [0.3849, 0.2887, -1] },
    worldRay: { origin: [0, 0, 10], direction: [0.3468, 0.2601, -0.9011] },
    hit: { distance: 9.987, point: [3.464, 2.598, 1], normal: [0, 0, 1] },
  };
  assertClose(picker.explain(600, 150), steps, 6e-4);
  const sphere = { a: 1, b: -22.358, c: 124, discriminant: 3.884, roots: [10.194, 12.164] };
  assertClose(picker.explain(600, 150, { test: 'inner-sphere' }).tests, [{ sphere }], 6e-4);
});

test('the view direction has z = 1 when left-handed, and -1 when right-handed', async () => {
  const picker = await standardPicker({ camera: { fov: 90 } });
  assertClose(picker.explain(700, 150).viewRay, { origin: [0, 0, 0], direction: [1, 0.5, 1] });
  picker.setCamera(ORTHOGRAPHIC);
  assertClose(picker.explain(700, 150).viewRay, { origin: [3, 1.5, 0], direction: [0, 0, -1] });
});

test('each outcome', async () => {
  const cubes = [
    at(0, 0, 0),
    at(0, 0, -5),
    at(1.5, 0, 3),
    at(0, 0, 15),
    at(0, 0, -200),
    at(0, 0, 5),
    at(0, 0, 9.5, { scale: 0.1 }),
    at(0, 0, 7, { pickable: false }),
  ];
  const picker = await standardPicker({ cubes, camera: { ...CAMERA, near: 1 } });
  picker.addMesh(square(-10));
  const filter = (id) => id !== 5;
  const expected = [
    { outcome: 'hit', distance: 9 },
    { outcome: 'hidden', distance: 14, hiddenBy: { kind: 'cube', id: 0 } },
    { outcome: 'beside', gap: 0.5 },
    { outcome: 'behind' },
    { outcome: 'clipped', clippedBy: 'far' },
    { outcome: 'filtered' },
    { outcome: 'clipped', clippedBy: 'near' },
    { outcome: 'filtered' },
  ];
  const listed = outcomes(picker.explain(400, 300, { filter }));
  for (const [id, report] of expected.entries()) {
    const one = picker.explain(400, 300, { filter, id });
    assertClose(one, { tests: [{ kind: 'cube', id, ...report }], hit: { id: 0 } }, 1e-9, id);
    assert.equal(listed[`cube ${id}`], report.outcome);
  }
  assert.equal(listed['mesh 0'], 'hidden');
});

test('a miss has its working, and says by how much', async () => {
  const picker = await standardPicker({ camera: ORTHOGRAPHIC });
  const gaps = { exact: 1, aabb: 1, triangles: 1, 'inner-sphere': 1, sphere: 2 - Math.sqrt(3) };
  for (const [name, gap] of Object.entries(gaps)) {
    const expected = { hit: null, ndc: [0.5, 0], tests: [{ id: 0, outcome: 'beside', gap }] };
    assertClose(picker.explain(600, 300, { test: name }), expected, 1e-9, name);
  }
  picker.setCubes([centred({ scale: [0.5, 3, 7] })]);
  assertClose(picker.explain(600, 300).tests, [{ gap: 1.5 }]);
  assertClose(picker.explain(600, 300, { test: 'inner-sphere' }).tests, [{ gap: 1.5 }]);
  picker.setCubes([]);
  picker.addMesh(square(0));
  assertClose(picker.explain(600, 300).tests, [{ kind: 'mesh', outcome: 'beside', gap: 1 }]);
});

test('outside the viewport, what the ray meets is clipped by it', async () => {
  const picker = await standardPicker({ cubes: [centred({ scale: [50, 1, 1] })] });
  const tests = [{ outcome: 'clipped', clippedBy: 'viewport' }];
  assertClose(picker.explain(900, 300), { ndc: [1.25, 0], hit: null, tests });
});

/** The most that a cube's test volume has of a direction. */
const reachOf = (matrix, name, direction) =>
  name in SPHERE_RADII
    ? dot(direction, column(matrix, 3)) +
      SPHERE_RADII[name] * length([0, 1, 2].map((k) => dot(direction, column(matrix, k))))
    : Math.max(
        ...facesOf(name === 'aabb' ? alignedBox(matrix) : matrix)
          .flat()
          .map((corner) => dot(direction, corner)),
      );

/** The outcomes that would be true. `filtered` is kept for what the ray would otherwise have hit. */
function trueOutcomes(oracle, object, ray, { test: name, filter }, hit) {
  const start = Math.min(ray.near, 0);
  const distances = oracle.crossings(object, ray, name).map(({ distance }) => distance);
  if (distances.length === 0) {
    const reach = object.matrix
      ? reachOf(object.matrix, name, ray.direction)
      : Math.max(...object.triangles.flat().map((corner) => dot(ray.direction, corner)));
    if (reach - dot(ray.direction, ray.origin) >= start) return ['beside'];
    // The box around a mesh may reach past the eye where the mesh does not.
    return object.matrix ? ['behind'] : ['behind', 'beside'];
  }
  if (!distances.some((distance) => distance >= ray.near && distance <= ray.far)) {
    return [distances.every((distance) => distance < start) ? 'behind' : 'clipped'];
  }
  if (filter && !filter(object.id, object.kind)) return ['filtered'];
  return [hit.kind === object.kind && hit.id === object.id ? 'hit' : 'hidden'];
}

/** The gap's two ends lie on the line and the volume, and no part of the volume is nearer. */
function checkGap({ gap, nearest: { onObject, onRay } }, { matrix, triangles }, ray, name) {
  const fromLine = (point) => length(cross(subtract(point, ray.origin), ray.direction));
  assertClose(
    [fromLine(onRay), fromLine(onObject), length(subtract(onRay, onObject))],
    [0, gap, gap],
    1e-6,
  );
  if (triangles)
    return assert.ok(triangles.flat().every((corner) => fromLine(corner) > gap - 1e-6));
  assertClose(levelIn(matrix, onObject, name), 1, 1e-6);
  // A convex volume lies wholly behind the plane through its nearest point.
  const toLine = unit(subtract(onRay, onObject));
  assertClose(dot(toLine, onRay) - reachOf(matrix, name, toLine), gap, 1e-5, 'the least gap');
}

function checkWorking(report, { matrix }, ray, name) {
  const { localRay, slabs, overlap, sphere, triangle, distance, point } = report;
  if (distance !== undefined) assertClose(point, along(ray, distance), 1e-6);
  if (triangle) {
    const mixed = triangle.corners
      .map((corner, k) => times(corner, triangle.weights[k]))
      .reduce(add);
    assertClose(mixed, point, 1e-6);
  }
  if (!matrix || name === 'triangles') return assert.equal(!triangle, distance === undefined);
  const volume = name === 'aabb' ? alignedBox(matrix) : matrix;
  assertClose(transformPoint(volume, along(localRay, 7)), along(ray, 7), 1e-6);
  if (name in SPHERE_RADII) {
    const { a, b, c, discriminant, roots } = sphere;
    assertClose(discriminant, b * b - 4 * a * c, 1e-9 * (1 + b * b));
    assert.equal(roots.length, discriminant < 0 ? 0 : 2);
    for (const root of roots) assertClose(levelIn(matrix, along(ray, root), name), 1, 1e-6);
    return;
  }
  slabs.forEach(({ enter, exit }, k) => {
    assertClose(Math.abs(along(localRay, enter)[k] - along(localRay, exit)[k]), 2, 1e-6);
  });
  const enter = Math.max(...slabs.map((slab) => slab.enter));
  assert.deepEqual(overlap, { enter, exit: Math.min(...slabs.map((slab) => slab.exit)) });
  assert.equal(overlap.enter > overlap.exit, distance === undefined);
}

for (const [index, name] of TESTS.entries()) {
  test(`${name}: outcomes, gaps and working agree with brute force`, async () => {
    const seen = new Set();
    await underRandomEdits(9000 + 100 * index, { worlds: 5, edits: 30, most: 100 }, (world) => {
      const { picker, oracle } = world;
      const [pixel, options] = [world.pixel(), world.options(name)];
      const { hit, tests, worldRay, range } = picker.explain(...pixel, options);
      const ray = oracle.rayAt(...pixel);
      assert.deepEqual(hit, picker.pick(...pixel, options));
      assert.deepEqual(worldRay, picker.rayAt(...pixel));
      assertClose(range.near, ray.near, 1e-6);
      assert.ok(tests.length <= 64);
      const listed = outcomes({ tests });
      assert.equal(Object.keys(listed).length, tests.length);
      for (const { kind, id } of oracle.pickAll(...pixel, options))
        assert.ok(listed[`${kind} ${id}`]);

      for (const object of oracle.objects()) {
        const isThis = ({ kind, id }) => kind === object.kind && id === object.id;
        const report = tests.find(isThis);
        if (!report) continue;
        const expected = trueOutcomes(oracle, object, ray, options, hit);
        if (!expected.includes(report.outcome)) assertClose(report, { outcome: expected[0] });
        seen.add(report.outcome);
        if (report.distance === undefined) checkGap(report, object, ray, name);
        checkWorking(report, object, ray, name);
        if (object.matrix && object.id % 8 === 0) {
          assert.deepEqual(picker.explain(...pixel, { ...options, id: object.id }).tests, [report]);
        }
      }
    });
    assert.equal(seen.size, 6);
  });
}

test('with a radius, the hit is the one that pick gives', async () => {
  const picker = await standardPicker();
  const options = { radius: 10 };
  assert.deepEqual(picker.explain(440, 300, options).hit, picker.pick(440, 300, options));
});

test('the search counts its tests, and traces them on request', async () => {
  const random = seededRandom(6);
  const picker = await standardPicker({
    cubes: { matrices: packed(5000, () => random.vector(60)) },
  });
  for (let shot = 0; shot < 50; shot++) {
    const pixel = [random.between(0, 800), random.between(0, 600)];
    const { search, hit } = picker.explain(...pixel, { trace: true });
    const cubeSteps = search.steps.filter(({ type }) => type === 'cube');
    assert.equal(cubeSteps.length, search.cubeTests);
    assert.equal(search.steps.flatMap(({ boxes = [] }) => boxes).length, search.boxTests);
    assert.equal(cubeSteps.findLast((step) => step.hit)?.id, hit?.id);
    assert.ok(search.cubes === 5000 && search.boxTests < 500);
    assert.equal(picker.explain(...pixel).search.steps, undefined);
  }
});

test('its size is bounded at a million cubes, also with all of them on the ray', async () => {
  const random = seededRandom(7);
  const picker = await standardPicker({ camera: { ...CAMERA, far: 1e7 } });
  for (const place of [() => random.vector(400), (id) => [0, 0, -3 * (999_999 - id)]]) {
    picker.setCubes({ matrices: packed(1_000_000, place) });
    for (const filter of [undefined, (id) => id < 999_000]) {
      const explanation = picker.explain(400, 300, { filter, trace: true });
      const { tests, hit, search } = explanation;
      assert.ok(tests.length > 0 && tests.length <= 64 && search.steps.length <= 256);
      assert.ok(JSON.stringify(explanation).length < 400_000);
      assert.deepEqual(hit, picker.pick(400, 300, { filter }));
      assert.equal(tests.find(({ outcome }) => outcome === 'hit')?.id, hit?.id);
    }
    assertClose(picker.explain(400, 300, { id: 123_456 }).tests, [{ id: 123_456 }]);
  }
  picker.dispose();
});
