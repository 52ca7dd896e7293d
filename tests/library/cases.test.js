// Inputs that are known to break pickers, each with its right value.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertClose,
  at,
  CAMERA,
  CENTRE,
  centred,
  OFF_CENTRE,
  ORTHOGRAPHIC,
  standardPicker,
  VIEWPORT,
} from './support/expect.js';
import { DEPTH_RANGES, describedLens, matricesOf } from './support/lens.js';
import { TESTS } from './support/shapes.js';
import { add, fromColumns, unit } from './support/vectors.js';

test('the standard scene', async () => {
  const picker = await standardPicker();
  assertClose(picker.pick(400, 300), CENTRE);
  assertClose(picker.pick(420, 290), OFF_CENTRE);
  assertClose(picker.pick(420, 290).distance, 9.02497, 1e-5);
});

test('pixels are not rounded', async () => {
  const picker = await standardPicker();
  assertClose(picker.pick(433, 300).point, [0.99, 0, 1]);
  assert.equal(picker.pick(433.5, 300.5), null);
});

test('no sphere stands in for the box', async () => {
  const picker = await standardPicker();
  assert.equal(picker.pick(440, 300), null);
  assertClose(picker.pick(430, 270).point, [0.9, 0.9, 1]);
});

test('a pick straight after a move sees it', async () => {
  const picker = await standardPicker();
  picker.pick(400, 300);
  picker.updateCube(0, { position: [9, 0, 0] });
  assertClose(picker.pick(700, 300), { distance: 9 * Math.SQRT2, point: [9, 0, 1] });
  assert.equal(picker.pick(400, 300), null);
});

test('from inside, the hit is where the ray leaves', async () => {
  const camera = { ...CAMERA, position: [0, 0, 0], target: [0, 0, -1] };
  const picker = await standardPicker({ camera });
  assertClose(picker.pick(400, 300), { distance: 1, point: [0, 0, -1], normal: [0, 0, -1] });
});

test('near and far are depths, not distances', async () => {
  const picker = await standardPicker({ camera: { ...CAMERA, far: 9.01 } });
  assertClose(picker.pick(420, 290), OFF_CENTRE);
  picker.setCamera({ ...CAMERA, far: 8.99 });
  assert.equal(picker.pick(420, 290), null);
  picker.setCamera({ ...CAMERA, near: 9.01 });
  assertClose(picker.pick(420, 290), { point: [2.2 / 3, 1.1 / 3, -1], normal: [0, 0, -1] });
});

test('orthographic, also with a negative near', async () => {
  const picker = await standardPicker({ camera: ORTHOGRAPHIC });
  assertClose(picker.pick(460, 270), { distance: 9, point: [0.6, 0.3, 1] });
  picker.setCamera({ ...ORTHOGRAPHIC, near: -50 });
  assertClose(picker.pick(460, 270), { distance: 9, point: [0.6, 0.3, 1] });
});

for (const name of ['exact', 'triangles']) {
  test(`${name}: stretched, mirrored and sheared cubes give world distances and outward normals`, async () => {
    const picker = await standardPicker();
    for (const scale of [[2, 3, 4], [-2, 3, 4], [2, 3, -4], -4]) {
      picker.setCubes([centred({ scale })]);
      const expected = { distance: 6, point: [0, 0, 4], normal: [0, 0, 1] };
      assertClose(picker.pick(400, 300, { test: name }), expected, 1e-9, scale);
    }
    for (const mirror of [1, -1]) {
      // The front face is z = 1 + x / 2.
      picker.setCubes({ matrices: fromColumns([1, 0, 0.5], [0, 1, 0], [0, 0, mirror], [0, 0, 0]) });
      const expected = { distance: 8.75, point: [0.5, 0, 1.25], normal: unit([-0.5, 0, 1]) };
      assertClose(picker.pickRay([0.5, 0, 10], [0, 0, -1], { test: name }), expected);
    }
  });
}

test('a flattened cube is never hit, and gives no NaN', async () => {
  const picker = await standardPicker();
  const flat = [
    [centred({ scale: 0 })],
    [centred({ scale: [1, 1, 0] })],
    [centred({ scale: [0, 1, 1], rotation: [1, 2, 3, 4] })],
    { matrices: new Float32Array(16) },
    { matrices: fromColumns([1, 2, 0], [0, 1, 1], [1, 3, 1], [0, 0, 0]) },
    { matrices: fromColumns([0.1, 0.7, 0.3], [0.1, 0.7, 0.3], [0.9, -0.3, 0.2], [0, 0, 0]) },
  ];
  for (const cubes of flat) {
    picker.setCubes(cubes);
    for (const name of TESTS) {
      assert.equal(picker.pick(400, 300, { test: name }), null);
      assert.equal(picker.pick(400, 300, { test: name, radius: 50 }), null);
      assert.deepEqual(picker.pickAll(400, 300, { test: name }), []);
      assert.deepEqual([...picker.pickMany([400, 300], { test: name }).distances], [Infinity]);
      JSON.stringify(picker.explain(400, 300, { test: name, id: 0 }), (key, value) => {
        assert.ok(!Number.isNaN(value), `${name}: ${key} is NaN`);
        return value;
      });
    }
    assert.equal(picker.pickRect(0, 0, 800, 600).length, 0);
  }
});

test('a ray along a shared face hits the lower id, whatever the signs of its zeros', async () => {
  for (const side of [-1, 1]) {
    const picker = await standardPicker({ cubes: [at(side, 0, 0), at(-side, 0, 0)] });
    for (const name of ['exact', 'aabb', 'triangles']) {
      assertClose(picker.pick(400, 300, { test: name }), { id: 0, distance: 9, point: [0, 0, 1] });
      for (const direction of [
        [0, 0, -1],
        [-0, 0, -1],
        [0, -0, -1],
        [-0, -0, -1],
      ]) {
        const hit = picker.pickRay([0, 0, 10], direction, { test: name });
        assertClose(hit, { id: 0, distance: 9, point: [0, 0, 1] }, 0, [name, direction]);
      }
    }
  }
});

test('a scene a million units from the origin keeps its precision', async () => {
  const shift = [1e6, 1e6, 1e6];
  const camera = { ...CAMERA, position: add(shift, CAMERA.position), target: shift };
  const picker = await standardPicker({ camera, cubes: [{ position: shift }] });
  const expected = { ...OFF_CENTRE, point: add(shift, OFF_CENTRE.point) };
  assertClose(picker.pick(420, 290), expected, 1e-6);
  assertClose(picker.pick(420, 290, { test: 'triangles' }), expected, 1e-6);
  assert.notEqual(picker.pick(433.33, 300), null);
  assert.equal(picker.pick(433.34, 300), null);
  picker.setCamera(matricesOf(describedLens(camera, VIEWPORT), '-1..1'));
  assertClose(picker.pick(420, 290), expected, 1e-6);
});

test('near 1 with far 1e8 keeps its precision', async () => {
  const camera = { ...CAMERA, near: 1, far: 1e8 };
  const picker = await standardPicker({ camera });
  assertClose(picker.pick(420, 290), OFF_CENTRE, 1e-6);
  for (const depthRange of DEPTH_RANGES) {
    const { view, projection } = matricesOf(describedLens(camera, VIEWPORT), depthRange);
    for (const Type of [Float64Array, Float32Array]) {
      picker.setCamera({ view, projection: Type.from(projection), depthRange });
      assertClose(picker.pick(420, 290), OFF_CENTRE, 1e-6, depthRange);
    }
  }
});

test('a viewport away from the corner', async () => {
  const picker = await standardPicker({ viewport: { ...VIEWPORT, x: 100, y: 50 } });
  assertClose(picker.pick(520, 340), OFF_CENTRE);
});

test('a radius finds a sphere that fills half of a narrow view, or is long and thin', async () => {
  const camera = { position: [1, 0, -10], target: [1, 0, 0], orthographicHeight: 0.02 };
  const picker = await standardPicker({ camera });
  const options = { test: 'inner-sphere', radius: 12 };
  assertClose(picker.pick(404, 300, options), { id: 0, offset: 4 }, 1e-4);

  picker.setCamera({});
  picker.setCubes([centred({ scale: [100, 0.2, 0.2] })]);
  for (let x = 20; x < 800; x += 7) {
    // The sphere's outline here is all but the line 10.39 pixels above the middle.
    assertClose(picker.pick(x, 300 - 10.39 - 4, options), { id: 0, offset: 4 }, 0.05, x);
  }
});

test('explain lists near misses by their true gap, whatever their size and whatever is behind', async () => {
  const line = (x, y, step) => Array.from({ length: 70 }, (_, k) => at(x, y, step * k));
  const behind = line(1.001, 0, -3).map(({ position: [x, y, z] }) => at(x, y, z - 20));
  const big = at(0, -20.01, 0, { scale: 20 });
  for (const crowd of [line(5, 3, 3), behind]) {
    const picker = await standardPicker({ camera: {}, cubes: [...crowd, big] });
    assertClose(picker.explain(400, 300).tests[0], { id: 70, outcome: 'beside', gap: 0.01 });
  }
});

test('explain lists what the ray meets from the near plane on, also when that is behind the eye', async () => {
  const picker = await standardPicker({
    camera: { orthographicHeight: 6, near: -1000 },
    cubes: Array.from({ length: 200 }, (_, k) => at(0, 0, 3 * k - 310)),
  });
  const ids = picker.explain(400, 300).tests.map(({ id }) => id);
  assert.deepEqual(ids, [...Array(64).keys()]);
});
