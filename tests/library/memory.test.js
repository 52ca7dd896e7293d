// Memory stays flat, is given back, and is not taken for input that is past a limit.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { collectGarbage, heapBytes } from '../support/heap.js';
import { at, CAMERA, packed, square, standardPicker } from './support/expect.js';
import { seededRandom } from './support/random.js';
import { watchWasmMemory } from './support/wasm-memory.js';

const wasmBytes = watchWasmMemory();
const random = seededRandom(10);
const field = (count) => ({ matrices: packed(count, () => random.vector(Math.cbrt(count) * 4)) });

// The tests run from small to large, because memory that an earlier one freed could hide a leak.
async function assertFlat(work, times) {
  for (let round = 0; round < times / 20; round++) await work(round);
  const [wasm, heap] = [wasmBytes(), heapBytes()];
  for (let round = 0; round < times; round++) await work(round);
  assert.ok(wasm > 0);
  assert.ok(wasmBytes() <= wasm, `wasm memory grew from ${wasm} to ${wasmBytes()}`);
  assert.ok(heapBytes() < heap + 2e6, `the heap grew from ${heap} to ${heapBytes()}`);
}

test('flat over a million picks', async () => {
  const picker = await standardPicker({ cubes: field(1000) });
  let hits = 0;
  await assertFlat(() => {
    for (let shot = 0; shot < 1000; shot++)
      hits += picker.pick(shot % 800, random.between(0, 600)) ? 1 : 0;
  }, 1000);
  assert.ok(hits > 100_000);
  picker.dispose();
});

test('flat over every other call, failing ones included', async () => {
  const cubes = field(300);
  const picker = await standardPicker({ cubes });
  const spoiled = cubes.matrices.slice().fill(NaN, -2);
  const pixels = Float64Array.from({ length: 400 }, () => random.between(0, 600));
  const failAt = (count) => () => (--count > 0 ? true : JSON.parse('{'));
  await assertFlat((round) => {
    picker.pick(round % 800, 300, { radius: 20, filter: (id) => id > 5 });
    picker.pickAll(round % 800, 300);
    picker.pickMany(pixels);
    picker.pickRect(0, 0, 800, 600);
    picker.explain(round % 800, 300, { trace: true });
    picker.setCamera(CAMERA);
    picker.removeMesh(picker.addMesh({ positions: new Float32Array(900).fill(round) }));
    picker.updateCubes(cubes.matrices);
    picker.updateCube(round % 300, { matrix: packed(1, () => random.vector(50)) });
    assert.throws(() => picker.setCubes({ matrices: spoiled }));
    assert.throws(() => picker.updateCubes(spoiled));
    assert.throws(() => picker.addMesh({ positions: spoiled.subarray(3) }));
    assert.throws(() => picker.pickMany(pixels, { filter: failAt(5) }));
    assert.throws(() => picker.pickRect(0, 0, 800, 600, { filter: failAt(5) }));
    if (round % 10 === 0) picker.setCubes(cubes);
  }, 2000);
  picker.dispose();
});

test('flat under endless adding and removing', async () => {
  const picker = await standardPicker({ cubes: field(300) });
  const { matrices } = field(20);
  const spoiled = matrices.slice().fill(NaN, -2);
  const lasso = [100, 100, 700, 120, 400, 300, 650, 550, 90, 500];
  // The oldest goes first, so ids are never simply taken back.
  const standing = [];
  await assertFlat((round) => {
    const geometry = picker.addGeometry(square(0));
    const meshes = [{ geometry }, { geometry, matrices }, square(1)].map(picker.addMesh);
    standing.push({ geometry, meshes, cube: picker.addCube(at(...random.vector(30))) });
    picker.updateGeometry(geometry, { positions: square(random.next()).positions });
    picker.updateMesh(meshes[1], { matrices: matrices.subarray(16 * (round % 20)) });
    picker.updateInstance(meshes[1], 0, { matrix: packed(1, () => random.vector(50)) });
    if (round % 20 === 0) {
      picker.pickRegion(lasso, { clip: [[1, 0, 0, 0]] });
      picker.pickAll(400, 300, { radius: 30 });
      picker.pickRayAll([0, 0, 50], [0, 0, -1], { every: true, accept: () => true });
      assert.throws(() => picker.addMesh({ geometry, matrices: spoiled }));
      assert.throws(() => picker.updateMesh(meshes[1], { matrices: spoiled }));
      assert.throws(() => picker.addGeometry({ positions: spoiled.subarray(5) }));
    }
    if (standing.length <= 20) return;
    const oldest = standing.shift();
    for (const id of oldest.meshes) picker.removeMesh(id);
    picker.removeGeometry(oldest.geometry);
    picker.removeCube(oldest.cube);
  }, 10_000);
  picker.dispose();
});

test('flat over a thousand pickers that are disposed, and a thousand that fail to be made', async () => {
  const cubes = field(1000);
  const spoiled = { matrices: cubes.matrices.slice().fill(NaN, -2) };
  await assertFlat(async () => {
    const picker = await standardPicker({ cubes });
    picker.addMesh(square(0));
    assert.notEqual(picker.pick(400, 300), null);
    picker.dispose();
    await assert.rejects(standardPicker({ cubes: spoiled }));
  }, 1000);
});

test('input past a limit is refused before any memory is taken', async () => {
  const picker = await standardPicker();
  const geometry = picker.addGeometry(square(0));
  const mesh = picker.addMesh({ geometry, ...field(2) });
  const before = wasmBytes();
  const refusal = (words) => ({ name: 'RangeError', message: words });
  const limit = /4,?000,?000/;
  assert.throws(() => picker.setCubes(new Array(4_000_001)), refusal(limit));
  assert.throws(() => picker.setCubes({ matrices: new Int8Array(16 * 4_000_001) }), refusal(limit));
  assert.throws(() => picker.addMesh({ positions: new Int8Array(9 * 4_000_001) }), refusal(limit));
  const indices = new Uint8Array(3 * 4_000_001);
  assert.throws(() => picker.addMesh({ ...square(0), indices }), refusal(limit));
  assert.throws(() => picker.addGeometry({ ...square(0), indices }), refusal(limit));
  const matrices = new Int8Array(16 * 4_000_001);
  assert.throws(() => picker.addMesh({ geometry, matrices }), refusal(limit));
  assert.throws(() => picker.updateMesh(mesh, { matrices }), refusal(limit));
  // Two are in use already.
  const alone = new Float32Array(16 * 4_000_000);
  assert.throws(() => picker.addMesh({ geometry, matrices: alone }), refusal(limit));
  assert.throws(() => picker.pickRegion(new Int8Array(2 * 100_001)), refusal(/100,?000/));
  assert.equal(wasmBytes(), before);
  picker.setCubes({ matrices: new Int8Array(16 * 4_000_001), count: 1 });
  picker.dispose();
});

test('pickers that are dropped are collected, and those still held are not', async () => {
  const kept = await standardPicker({ cubes: [at(0, 0, 1)] });
  const cubes = field(20_000);
  let finalised = 0;
  const registry = new FinalizationRegistry(() => finalised++);
  const makeAndDrop = async (isDisposed) => {
    const picker = await standardPicker({ cubes });
    picker.pick(400, 300, { filter: () => picker !== null });
    if (isDisposed) picker.dispose();
    registry.register(picker);
  };
  const before = wasmBytes();
  for (let made = 1; made <= 60; made++) {
    await makeAndDrop(made % 4 === 0);
    for (let turn = 0; finalised < made; turn++) {
      assert.ok(turn < 200, 'the picker is still reachable');
      collectGarbage();
      await nextTurn();
    }
  }
  // Left alone, they would take over 100 MB.
  assert.ok(wasmBytes() - before < 30e6, `grew by ${wasmBytes() - before}`);
  assert.equal(kept.pick(400, 300).distance, 8);
});

test("the limit on instances is for all of a picker's meshes together", async () => {
  const picker = await standardPicker();
  const geometry = picker.addGeometry(square(0));
  picker.addMesh({ geometry });
  const tooMany = { geometry, matrices: new Float32Array(16 * 4_000_000) };
  assert.throws(() => picker.addMesh(tooMany), { name: 'RangeError', message: /4,?000,?000/ });
  assert.equal(picker.addMesh({ geometry }), 1);
  picker.dispose();
});

test('4,000,000 cubes are accepted', async () => {
  const matrices = packed(4_000_000, (id) => [3 * (id % 2000), 3 * Math.floor(id / 2000), 0]);
  const picker = await standardPicker({ cubes: { matrices } });
  assert.equal(picker.pickRay([5997, 5997, 9], [0, 0, -1]).id, 3_999_999);
  picker.updateCubes(matrices);
  assert.equal(picker.pick(400, 300).id, 0);
  assert.throws(() => picker.addCube(at(0, 0, 5)), { name: 'RangeError', message: /4,?000,?000/ });
  picker.removeCube(7);
  assert.equal(picker.addCube(at(0, 0, 5)), 7);
  picker.dispose();
});
