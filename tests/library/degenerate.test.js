// Fields that defeat a careless tree. They are large enough that a quadratic build would never end,
// and a tree as deep as the field would overflow the stack.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertBatchMatches, assertClose, packed, standardPicker } from './support/expect.js';
import { seededRandom } from './support/random.js';
import { add, compose, subtract, times } from './support/vectors.js';

const COUNT = 200_000;

/** The first entry of a ray from outside into unturned cubes, by a loop over all of them. */
function bruteForce(matrices, origin, direction) {
  let best = null;
  for (let id = 0; id < matrices.length / 16; id++) {
    let [enter, leave] = [-Infinity, Infinity];
    for (let k = 0; k < 3; k++) {
      const middle = (matrices[16 * id + 12 + k] - origin[k]) / direction[k];
      const half = Math.abs(matrices[16 * id] / direction[k]);
      enter = Math.max(enter, middle - half);
      leave = Math.min(leave, middle + half);
    }
    const distance = enter >= 0 ? enter : leave;
    if (enter <= leave && distance >= 0 && !(best?.distance <= distance)) best = { id, distance };
  }
  return best;
}

const FIELDS = {
  identical: () => [1, 2, 3],
  'two heaps': (id) => [id % 2 ? 50 : -50, 0, 0],
  collinear: (id) => [3 * id, 0, 0],
  'collinear on a diagonal, overlapping': (id) => [id / 100, id / 100, id / 100],
  concentric: (id) => [0, 0, 0, 1 + id / 64],
  'spaced by powers': (id) => [1.0002 ** (id - 100_000), 0, 0, 1.0002 ** (id - 100_000) / 2e4],
  'a speck of dust and one far away': (id, random) =>
    id === 7 ? [1e9, 1e9, -1e9] : [...random.vector(1e-3), 1e-6],
  'wildly uneven': (_, random) => [...random.vector(1e4), 10 ** random.between(-4, 3)],
  'closer than single precision tells apart': (_, random) => [
    ...add([1e7, 1e7, 1e7], random.vector(0.4)),
    1e-3,
  ],
};

for (const [name, place] of Object.entries(FIELDS)) {
  test(`${name}: built so, and moved there from a plain field`, async () => {
    const random = seededRandom(3);
    const matrices = packed(COUNT, (id) => place(id, random), Float64Array);
    const built = await standardPicker({ cubes: { matrices } });
    const moved = await standardPicker({
      cubes: { matrices: packed(COUNT, () => random.vector(99)) },
    });
    moved.pick(400, 300);
    moved.updateCubes(matrices);
    for (let shot = 0; shot < 8; shot++) {
      const id = random.below(COUNT);
      const [centre, size] = [matrices.subarray(16 * id + 12, 16 * id + 15), matrices[16 * id]];
      const direction = random.quaternion().slice(0, 3);
      const unitDirection = times(direction, 1 / Math.hypot(...direction));
      const origin = subtract(
        add(centre, random.vector(0.9 * size)),
        times(unitDirection, 30 * size),
      );
      const expected = bruteForce(matrices, origin, unitDirection);
      for (const picker of [built, moved]) {
        assertClose(picker.pickRay(origin, direction), expected, 1e-5 * size);
      }
      if (shot > 1) continue;
      built.setCamera({ position: origin, target: centre, near: size / 9, far: Infinity, fov: 5 });
      assert.ok(
        assertBatchMatches(built, [
          [400, 300],
          [300, 200],
          [0, 0],
        ]) > 0,
      );
    }
    built.dispose();
    moved.dispose();
  });
}

test('every query copes with a heap of identical cubes and triangles', async () => {
  const picker = await standardPicker({ cubes: { matrices: packed(COUNT, () => [0, 0, 0]) } });
  const indices = Uint8Array.from({ length: 3 * COUNT }, (_, index) => index % 3);
  picker.addMesh({ positions: [-1, -1, -5, 1, -1, -5, 0, 1, -5], indices });
  const all = picker.pickAll(400, 300);
  assert.equal(all.length, COUNT + 1);
  assert.ok(all.every((hit, index) => hit.id === index % COUNT));
  assert.equal(all.at(-1).triangle, 0);
  assert.equal(picker.pickRect(399, 299, 401, 301).length, COUNT);
  assert.equal(picker.pick(440, 300, { radius: 10 }).id, 0);
  assert.equal(picker.pick(400, 300, { filter: (id) => id === COUNT - 1 }).id, COUNT - 1);
  assert.equal(picker.explain(400, 300).hit.id, 0);
  picker.dispose();
});

test('cubes moved one by one onto a line, then into a heap, are all found', async () => {
  const random = seededRandom(4);
  const count = 30_000;
  const picker = await standardPicker({
    cubes: { matrices: packed(count, () => random.vector(99)) },
  });
  for (let id = 0; id < count; id++) {
    picker.updateCube(id, { matrix: compose({ position: [200 + 3 * id, 0, 0] }) });
    assert.equal(picker.pickRay([200 + 3 * id, 0, 9], [0, 0, -1]).id, id);
  }
  for (let id = 0; id < count; id++) picker.updateCube(id, { matrix: compose({}) });
  assert.equal(picker.pickAll(400, 300).length, count);
  picker.dispose();
});

test('nested cubes that arrive in order, which deepen a tree most, are all searched', async () => {
  const count = 3000;
  for (const scaleOf of [(id) => 1.01 ** id, (id) => 1.01 ** (count - 1 - id)]) {
    const picker = await standardPicker({
      camera: { position: [0, 0, 0], target: [0, 0, 1], far: Infinity },
      cubes: { matrices: new Float64Array(16 * count) },
    });
    for (let id = 0; id < count; id++) {
      picker.updateCube(id, { matrix: compose({ scale: scaleOf(id) }) });
    }
    const pixels = Array.from({ length: 70 }, (_, at) => [11 * at, 8 * at]);
    assert.equal(assertBatchMatches(picker, pixels), pixels.length);
    assert.equal(picker.pick(400, 300).distance, 1);
    assert.equal(picker.pickAll(400, 300).length, count);
    picker.dispose();
  }
});
