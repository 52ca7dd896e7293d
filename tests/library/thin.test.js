// Lines and points: worked cases, their input and their limits.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, at, ORTHOGRAPHIC, square, standardPicker } from './support/expect.js';
import { compose } from './support/vectors.js';

async function pickerOf(mesh, changes) {
  const picker = await standardPicker({ cubes: [], ...changes });
  picker.addMesh(mesh);
  return picker;
}

const points = (positions, rest) => ({ primitive: 'points', positions, ...rest });
const lines = (positions, rest) => ({ primitive: 'lines', positions, ...rest });

test('a hit has a segment or a vertex in place of a triangle', async () => {
  const picker = await pickerOf(lines([9, 9, 0, 9, 8, 0, -1, 0, 0, 3, 0, 0]));
  const facing = { kind: 'mesh', id: 0, distance: 10, point: [0, 0, 0], normal: [0, 0, 1] };
  assert.deepEqual(picker.pick(400, 300), { ...facing, segment: 1 });
  const geometry = picker.addGeometry(points([5, 5, 5, 7, 7, 7, 0, 0, 1], { indices: [2, 2] }));
  picker.addMesh({ geometry });
  const placed = { id: 1, distance: 9, point: [0, 0, 1], instance: 0, weights: [1, 0, 0] };
  assert.deepEqual(picker.pick(400, 300), { ...facing, ...placed, vertex: 2 });
  assert.equal(picker.pickAll(400, 300, { every: true }).length, 2);
});

test('a point is a square of its size, at any depth and under either camera', async () => {
  for (const [z, changes] of [[0], [9], [-80], [0, { camera: ORTHOGRAPHIC }]]) {
    const picker = await pickerOf(points([0, 0, z], { size: 20 }), changes);
    assertClose(picker.pick(409.9, 309.9), { vertex: 0, point: [0, 0, z] });
    assert.equal(picker.pick(410.1, 300), null);
    assertClose(picker.pick(413, 314, { radius: 5 }), { offset: 5 }, 1e-6);
  }
});

test('a size is 2 at least, and updateMesh changes it', async () => {
  const picker = await pickerOf(lines([-1, 0, 0, 1, 0, 0]));
  const reach = () => [0.9, 1.1, 3.9, 4.1].filter((dy) => picker.pick(410, 300 + dy)).length;
  assert.equal(reach(), 1);
  picker.updateMesh(0, { size: 8 });
  picker.updateMesh(0, { side: 'back' });
  assert.equal(reach(), 3);
  picker.updateMesh(0, { size: 0.5 });
  assert.equal(reach(), 1);
});

test('of the points that cover a pixel, the one with the least depth wins', async () => {
  const picker = await pickerOf(points([8.2, 0, 0.1, 8, 0, 0], { size: 20 }));
  assert.equal(picker.pick(644.5, 300.5).vertex, 0);
  picker.addMesh(square(0.2, 20));
  assert.equal(picker.pick(644.5, 300.5).id, 1);
});

test('a segment that passes the eye, points at it or has no length', async () => {
  const picker = await pickerOf(lines([0, -1, 1e6, 0, -1, -1e6]));
  assertClose(picker.pick(400, 330), { point: [0, -1, 0] }, 1e-6);
  assert.equal(picker.pick(400, 270), null);
  picker.addMesh(lines([0, 0, -5, 0, 0, 5, 3, 0, 0, 3, 0, 0]));
  assertClose(picker.pick(400.5, 300), { id: 1, point: [0, 0, 5] });
  assertClose(picker.pick(490, 300), { id: 1, segment: 1 });
});

test('a radius finds only what is drawn in the viewport', async () => {
  const camera = { ...ORTHOGRAPHIC, orthographicHeight: 600 };
  const picker = await pickerOf(points([405, 0, 0]), { camera });
  assert.equal(picker.pick(795, 300, { radius: 50 }), null);
  picker.updateMesh(0, { size: 12 });
  assertClose(picker.pick(795, 300, { radius: 50 }), { offset: 4 }, 1e-6);
  picker.removeMesh(0);
  picker.addMesh(lines([420, 0, 0, 380, 400, 0]));
  assert.equal(picker.pick(795, 300, { radius: 50 }), null);
  assertClose(picker.pick(795, 300, { radius: 250 }), { point: [401, 190, 0] }, 1e-6);
});

test('a matrix may flatten them to a line, and one of zeros hides them', async () => {
  const matrix = compose({ scale: [1, 0, 0] });
  const picker = await pickerOf(points([2, 5, 5], { matrix }));
  assertClose(picker.pick(460, 300), { point: [2, 0, 0] });
  picker.updateMesh(0, { matrix: Array(16).fill(0) });
  assert.equal(picker.pick(400, 300), null);
});

test('far from the origin they keep their pixels', async () => {
  const [x, y, z] = [4e9, 3e9, 4e9];
  const camera = { position: [x, y, z - 2], target: [x, y, z] };
  const picker = await pickerOf(points([x, y, z, 0, 0, 0], { size: 4 }), { camera });
  assert.deepEqual([picker.pick(401.9, 300)?.vertex, picker.pick(402.1, 300)], [0, null]);
  assert.equal(picker.pickRegion([402.6, 290, 420, 310]).meshes.length, 0);
  assert.equal(picker.pickRegion([399, 290, 420, 310]).meshes.length, 1);
});

test('a ray takes a threshold in world units, and with none hits what it is aimed at', async () => {
  const picker = await pickerOf(points([0.1, 0.7, 0.3], { size: 500 }));
  assert.equal(picker.pickRay([0, 0, 0], [1, 7, 3]).vertex, 0);
  assert.equal(picker.pickRay([0, 0.7, 5], [0, 0, -1]), null);
  assert.equal(picker.pickRay([0, 0.7, 5], [0, 0, -1], { threshold: 0.09 }), null);
  assertClose(picker.pickRay([0, 0.7, 5], [0, 0, -1], { threshold: 0.11 }), { distance: 4.7 });
});

test('sizes that shrink with depth, as raypick/three asks for them', async () => {
  const [ATTENUATED, WORLD] = [1, 2];
  for (const [sizing, size] of [
    [ATTENUATED, 300],
    [WORLD, 1],
  ]) {
    const picker = await pickerOf(points([0, 0, 0]));
    picker.updateMesh(0, { [Symbol.for('raypick.drawn')]: [0, size, sizing, 0, 0, 0, false] });
    const covers = (...offsets) => offsets.map((dx) => picker.pick(400 + dx, 300) !== null);
    assert.deepEqual(covers(14.9, 15.1), [true, false]);
    picker.setCamera({ position: [0, 0, 900], fov: 90 });
    assert.deepEqual(covers(0.9, 1.1), [true, false]);
  }
});

test('explain gives each outcome, with the segment or the vertex', async () => {
  const picker = await pickerOf(lines([-1, 0, 2, 3, 0, 2]), { cubes: [at(0, 0, 0)] });
  for (const z of [-5, 9.95, 20]) picker.addMesh(points([0, 0, z]));
  picker.addMesh(points([3, 0, 0]));
  const report = (id, options) =>
    picker.explain(400, 300, { kind: 'mesh', id, ...options }).tests[0];
  const segment = {
    index: 0,
    corners: [
      [-1, 0, 2],
      [3, 0, 2],
    ],
    weights: [0.75, 0.25, 0],
  };
  assertClose(report(0), { outcome: 'hit', segment, triangle: undefined });
  assertClose(report(1), { outcome: 'hidden', vertex: { index: 0, corners: [[0, 0, -5]] } });
  assertClose(report(2), { outcome: 'clipped', clippedBy: 'near' });
  assertClose(report(3), { outcome: 'behind' });
  assertClose(report(4), { outcome: 'beside', gap: 3 });
  const clip = [
    [0, 0, 1, 50],
    [0, 0, -1, 0],
  ];
  assertClose(report(0, { clip }), { outcome: 'clipped', clippedBy: 'clip', plane: 1 });
  assertClose(report(0, { filter: () => false }), { outcome: 'filtered' });
  assertClose(report(0, { accept: () => false }), { outcome: 'rejected' });
});

test('bad input is named, and changes nothing', async () => {
  const picker = await pickerOf(points([0, 0, 0], { size: 10 }));
  const geometry = picker.addGeometry(points([0, 0, 0, 1, 1, 1, 2, 2, 2], { indices: [2] }));
  const add = (given) => () => picker.addGeometry(given);
  const move = (positions) => () => picker.updateGeometry(geometry, { positions });
  const ray = (threshold) => () => picker.pickRay([0, 0, 0], [0, 0, 1], { threshold });
  for (const [call, message] of [
    [add({ primitive: 'line', positions: [] }), /RangeError: geometry.primitive .*'lines'/],
    [add(lines([0, 0, 0])), /RangeError: geometry.positions must be 6 numbers for each segment/],
    [add(lines([0, 0, 0], { indices: [0] })), /geometry.indices must be 2 numbers/],
    [add(points([0, 0, 0], { indices: [1] })), /RangeError: geometry.indices\[0\]/],
    [add(points([0, 0, 0, 0, NaN, 0], { indices: [1] })), /geometry.positions\[4\]/],
    [add(points(new Float32Array(3 * 4_000_001))), /geometry.positions .*4,000,000/],
    [add(lines([0, 0, 0], { indices: new Uint8Array(8_000_002) })), /geometry.indices .*4,000,000/],
    [move([0, 0, 0]), /changes.positions must be 9 numbers/],
    [move([0, 0, 0, 0, 0, 0, 0, 0, '1']), /TypeError: changes.positions\[8\]/],
    [() => picker.updateMesh(0, { size: -1 }), /RangeError: changes.size/],
    [() => picker.updateMesh(0, { size: 2, count: 5 }), /RangeError: changes.count/],
    [() => picker.updateMesh(0, { primitive: 'lines' }), /TypeError: changes.primitive/],
    [() => picker.addMesh({ geometry, size: '4' }), /TypeError: mesh.size/],
    [() => picker.addMesh({ geometry, primitive: 'lines' }), /TypeError: mesh.primitive/],
    [ray(NaN), /RangeError: options.threshold/],
    [() => picker.pick(0, 0, { threshold: 1 }), /TypeError: options.threshold/],
  ]) {
    assert.throws(call, message);
    assertClose(picker.pickAll(404, 300), [{ id: 0 }]);
  }
  assert.equal(picker.addGeometry(points([])), geometry + 1);
});

test("a `size` on a mesh of triangles is its user's own key", async () => {
  const picker = await standardPicker({ cubes: [] });
  picker.addMesh({ positions: [-1, -1, 0, 1, -1, 0, 0, 1, 0], size: [2, 2] });
  assert.equal(picker.pickRay([0, 0, -5], [0, 0, 1]).distance, 5);
});
