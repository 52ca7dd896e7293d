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

const nameOf = ({ kind, id, instance }) => `${kind} ${id}${instance ? ` #${instance}` : ''}`;
const outcomes = ({ tests }) =>
  Object.fromEntries(tests.map((report) => [nameOf(report), report.outcome]));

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

test('each option that rules an object out is named', async () => {
  const picker = await standardPicker();
  picker.addMesh({
    geometry: picker.addGeometry(square(-5)),
    matrices: packed(2, (k) => [0, 0, -k]),
  });
  const floor = [0, 1, 0, 9];
  const cases = [
    [{ near: 12 }, 0, { outcome: 'clipped', clippedBy: 'near' }],
    [{ far: 8 }, 0, { outcome: 'clipped', clippedBy: 'far' }],
    [{ clip: [floor, [0, 0, -1, -2]] }, 0, { outcome: 'clipped', clippedBy: 'clip', plane: 1 }],
    [{ side: 'back' }, 0, { outcome: 'hit', distance: 11 }],
    [{ side: 'back' }, 1, { outcome: 'culled', kind: 'mesh', instance: 0, distance: 15 }],
    [{ accept: ({ kind }) => kind === 'mesh' }, 0, { outcome: 'rejected' }],
    [{ filter: (_id, _kind, instance) => instance !== 1 }, 2, { outcome: 'filtered', instance: 1 }],
    [{ near: 12 }, 2, { outcome: 'hidden', hiddenBy: { kind: 'mesh', id: 0, instance: 0 } }],
  ];
  for (const [options, place, report] of cases) {
    assertClose(picker.explain(400, 300, options).tests[place], report, 1e-9, options);
  }
  assertClose(picker.explain(400, 300, { near: 2, far: 500 }).range, { near: 2, far: 100 });
  const one = picker.explain(400, 300, { kind: 'mesh', id: 0, instance: 1 });
  assertClose(one.tests, [{ kind: 'mesh', id: 0, instance: 1, outcome: 'hidden', distance: 16 }]);
});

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
