// Input as people hold it gives what clean input gives.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { createPicker } from 'raypick';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { DIST } from '../support/paths.js';
import {
  assertClose,
  at,
  CAMERA,
  centred,
  CENTRE,
  packed,
  square,
  standardPicker,
  VIEWPORT,
} from './support/expect.js';
import { describedLens, matricesOf } from './support/lens.js';
import { compose } from './support/vectors.js';
import { watchWasmMemory } from './support/wasm-memory.js';

let newestMemory;
watchWasmMemory((memory) => (newestMemory = memory));
const wasmFile = () => new Uint8Array(readFileSync(join(DIST, 'picker.wasm')));
const TURNED = compose({ position: [0.2, 0.1, -1], rotation: [1, 2, 3, 9], scale: 2 });

/** Every call that takes a vector, a quaternion or a matrix, with each in the given form. */
async function answers({ vector, quaternion, matrix }) {
  const cube = {
    position: vector(0, 0.3, 1),
    rotation: quaternion(1, 2, 3, 4),
    scale: vector(1, 2, 3),
  };
  const { view, projection } = matricesOf(describedLens(CAMERA, VIEWPORT), '-1..1');
  const picker = await standardPicker({ cubes: [cube] });
  const geometry = picker.addGeometry(square(0));
  const ray = [vector(0.1, 0.2, 9), vector(0, 0, -2)];
  return [
    () =>
      picker.setCamera({ position: vector(1, 2, 9), target: vector(0, 0, 1), up: vector(1, 1, 0) }),
    () => picker.updateCube(0, { ...cube, position: vector(0, 0, 0) }),
    () => picker.setCamera({ view: matrix(view), projection: matrix(projection) }),
    () => picker.setCubes({ matrices: TURNED, matrix: matrix(TURNED) }),
    () => picker.updateCube(0, { matrix: matrix(compose({})) }),
    () => [cube, { matrix: matrix(TURNED) }].map(picker.addCube),
    () => picker.addMesh({ ...square(0), matrix: matrix(TURNED) }),
    () => picker.addMesh({ geometry, matrices: compose({}), matrix: matrix(TURNED) }),
    () => picker.updateMesh(0, { matrix: matrix(compose({})) }),
    () => picker.updateInstance(1, 0, { matrix: matrix(TURNED) }),
    () => [picker.pickRay(...ray), picker.pickRayAll(...ray), picker.project(vector(1, 2, 3))],
  ].map((call) => [call(), picker.pickAll(403, 298)]);
}

test('vectors and quaternions as { x, y, z, w }, and matrices with elements', async () => {
  const list = (...numbers) => numbers;
  const expected = await answers({ vector: list, quaternion: list, matrix: (m) => m });
  assert.ok(expected.every(([, hits]) => hits.length > 0));
  const plain = {
    vector: (x, y, z) => ({ x, y, z }),
    quaternion: (x, y, z, w) => ({ w, x, y, z }),
    matrix: (m) => ({ elements: Float64Array.from(m) }),
  };
  const three = {
    vector: (...numbers) => new Vector3(...numbers),
    quaternion: (...numbers) => new Quaternion(...numbers),
    matrix: (m) => new Matrix4().fromArray(m),
  };
  for (const form of [plain, three]) assert.deepEqual(await answers(form), expected);
});

test('null means left out', async () => {
  const nulls = (keys) => Object.fromEntries(keys.split(' ').map((key) => [key, null]));
  (await createPicker(nulls('viewport camera cubes wasm'))).dispose();
  const picker = await standardPicker({
    viewport: { ...VIEWPORT, ...nulls('x y') },
    camera: { ...CAMERA, ...nulls('target up orthographicHeight view projection') },
    cubes: [centred(nulls('rotation scale pickable matrix'))],
  });
  picker.updateCube(0, nulls('position rotation scale matrix pickable'));
  const triangle = { positions: square(-5).positions.slice(0, 9), indices: null };
  const rest = nulls('matrix matrices count side pickable');
  picker.addMesh({ ...triangle, ...rest, geometry: null });
  picker.addMesh({ geometry: picker.addGeometry(triangle), ...rest, positions: null });
  picker.updateMesh(1, rest);
  const rules = nulls('test filter side near far clip accept radius');
  for (const options of [null, rules]) {
    assertClose(picker.pick(400, 300, options), CENTRE);
    assertClose(picker.explain(400, 300, options).hit, CENTRE);
    assertClose(picker.pickAll(400, 300, options), [CENTRE, { distance: 15 }, { distance: 15 }]);
  }
  picker.setCubes({ matrices: compose({}), ...nulls('size count matrix') });
  assertClose(picker.pick(400, 300), CENTRE);
});

test("a cube or mesh may carry the user's own keys, but not a slip of a known one", async () => {
  const own = { color: 'red', name: 'door', normals: [], userData: {}, id: 9 };
  const picker = await standardPicker({ cubes: [centred(own)] });
  picker.addCube(at(0, 0, -3, own));
  picker.updateCube(0, centred(own));
  picker.addMesh({ ...square(-6), ...own });
  picker.addMesh({ geometry: picker.addGeometry({ ...square(-7), ...own }), ...own });
  assertClose(
    picker.pickAll(400, 300).map(({ distance }) => distance),
    [9, 12, 16, 17],
  );
  // A letter dropped, added, changed, and swapped with its neighbour.
  for (const slip of ['rotaton', 'rotations', 'Rotation', 'rotatoin']) {
    const refusal = { name: 'TypeError', message: RegExp(`${slip}.*rotation`) };
    assert.throws(() => picker.addCube(centred({ [slip]: [0, 0, 0, 1] })), refusal);
  }
});

test('in a viewport with no area, every pick misses', async () => {
  const picker = await standardPicker();
  picker.addMesh(square(0));
  for (const [width, height] of [
    [0, 0],
    [0, 600],
    [800, 0],
  ]) {
    picker.setViewport({ width, height });
    assert.equal(picker.pick(0, 0, { radius: 50 }), null);
    assert.equal(picker.explain(0, 0).hit, null);
    assert.deepEqual(picker.pickAll(0, 0, { radius: 50 }), []);
    assert.deepEqual([...picker.pickMany([0, 0]).ids, ...picker.pickRect(-9, -9, 900, 900)], [-1]);
    assertClose(picker.pickRegion([-9, -9, 900, 900]), { cubes: [], meshes: [] });
    assert.equal(picker.project([0, 0, 0]).visible, false);
    assert.ok(picker.rayAt(0, 0).direction.every(Number.isFinite));
    assert.equal(picker.pickRay([0, 0, 10], [0, 0, -1]).distance, 9);
  }
  picker.setViewport(VIEWPORT);
  assertClose(picker.pick(400, 300), CENTRE);
});

test('a camera given no up may look straight down or up, with the picture it has just before', async () => {
  const picker = await standardPicker();
  for (const [handedness, back] of [
    ['left', -1e-7],
    ['right', 1e-7],
  ]) {
    for (const y of [10, -10]) {
      picker.setCamera({ position: [0, y, back], handedness });
      const nearly = picker.pick(420, 290);
      picker.setCamera({ position: [0, y, 0], handedness });
      assertClose(picker.pick(420, 290), nearly, 1e-6, [handedness, y]);
      assertClose(nearly.normal, [0, Math.sign(y), 0]);
    }
  }
});

test('vertices that no triangle uses are not checked', async () => {
  const picker = await standardPicker({ cubes: [] });
  const padded = (z) => [...square(z).positions, NaN, Infinity, 1e300];
  const { indices } = square(0);
  picker.addMesh({ positions: padded(1), indices, matrix: compose({ scale: 2 }) });
  const geometry = picker.addGeometry({ positions: Float32Array.from(padded(5)), indices });
  picker.addMesh({ geometry });
  picker.updateGeometry(geometry, { positions: padded(0) });
  assertClose(picker.pickAll(400, 300), [{ distance: 8 }, { distance: 10 }]);
  assert.equal(picker.pickRegion([0, 0, 800, 600], { contained: true }).meshes.length, 2);
});

test('wasm bytes and a module from another realm are loaded', async () => {
  const bytes = runInNewContext('Uint8Array.from(file)', { file: wasmFile() });
  const module = runInNewContext('new WebAssembly.Module(bytes)', { bytes });
  for (const wasm of [bytes, bytes.buffer, module]) {
    assertClose((await standardPicker({ wasm })).pick(400, 300), CENTRE);
  }
});

test('an async filter or accept from another realm is refused', async () => {
  const picker = await standardPicker();
  for (const name of ['filter', 'accept']) {
    const options = { [name]: runInNewContext('async () => false') };
    assert.throws(() => picker.pick(400, 300, options), {
      name: 'TypeError',
      message: RegExp(name),
    });
  }
});

test('a Float32Array from another realm takes no more memory', async () => {
  const bytesFor = async (Type) => {
    const matrices = packed(200_000, (id) => [3 * id, 0, 0], Type);
    await standardPicker({ wasm: wasmFile(), cubes: { matrices } });
    return newestMemory.buffer.byteLength;
  };
  const ours = await bytesFor(Float32Array);
  assert.equal(await bytesFor(runInNewContext('Float32Array')), ours);
  assert.ok((await bytesFor(Float64Array)) > ours);
});
