// The tree and the fast paths never change an answer. Rays that graze corners and edges, and
// surfaces at almost the same distance, are where a single-precision shortcut would.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CAMERA, standardPicker } from './support/expect.js';
import { seededRandom } from './support/random.js';
import { TESTS } from './support/shapes.js';
import { add, compose, times, transformPoint } from './support/vectors.js';

const COUNT = 16;
/** How far the field is from the origin, and how large its cubes are. */
const PLACES = [
  [0, 1],
  [300, 1],
  [3e4, 1e-2],
  [1e6, 1],
  [1e9, 0.1],
  [0, 1e-9],
  [0, 1e8],
];

/** Turned and unturned cubes, slabs and needles. Every fourth all but repeats the one before. */
function crowd(random, offset, size) {
  const cubes = [];
  for (let id = 0; id < COUNT; id++) {
    const stretch = () => size * random.choice([1, 1, -1, 0.5, 1e-3]);
    const cube = {
      position: add([offset, -offset, offset], random.vector(5 * size)),
      rotation: id % 3 ? random.quaternion() : [0, 0, 0, 1],
      scale: random.chance(0.7) ? size : [stretch(), stretch(), stretch()],
    };
    const twin = cubes[id - 1];
    const nudge = random.vector(size * random.choice([0, 1e-12, 1e-7]));
    cubes.push(id % 4 === 3 ? { ...twin, position: add(twin.position, nudge) } : cube);
  }
  return cubes.flatMap(compose);
}

/** A corner or a point of an edge, a hair inside or outside. */
function graze(random) {
  const hair = random.choice([0, 1e-12, 1e-8, 1e-6, 1e-4]);
  const point = [0, 1, 2].map(() => random.choice([-1, 1]) * (1 + random.between(-hair, hair)));
  if (random.chance(0.5)) point[random.below(3)] *= random.next();
  return point;
}

/** `explain` with an id tests that cube directly, so this goes through no tree. */
function withoutTree(picker, pixel, name) {
  return Array.from({ length: COUNT }, (_, id) => picker.explain(...pixel, { test: name, id }))
    .flatMap(({ tests }) => tests)
    .filter(({ outcome }) => outcome === 'hit' || outcome === 'hidden')
    .map(({ kind, id, distance, point, normal }) => ({ kind, id, distance, point, normal }));
}

/** Distances that differ by rounding alone are a tie, which goes to the lower id. */
function isInOrder(a, b) {
  if (a.distance < b.distance) return true;
  const size = Math.abs(a.distance) + Math.hypot(...a.point);
  return a.id < b.id && a.distance - b.distance <= 2 ** -40 * size;
}

function checkPixel(picker, pixel, name) {
  const expected = withoutTree(picker, pixel, name);
  const options = name === 'exact' ? undefined : { test: name };
  const hits = picker.pickAll(...pixel, options);
  const [first = null] = hits;
  assert.deepEqual(
    [...hits].sort((a, b) => a.id - b.id),
    expected,
  );
  assert.ok(
    hits.slice(1).every((hit, k) => isInOrder(hits[k], hit)),
    JSON.stringify(hits),
  );
  assert.deepEqual(picker.pick(...pixel, options), first);
  assert.deepEqual(picker.pick(...pixel, { test: name, filter: () => true }), first);
  // A batch may take its rays in groups.
  const { ids, distances } = picker.pickMany(Array(9).fill(pixel).flat(), options);
  assert.deepEqual([...new Set(ids)], [first?.id ?? -1]);
  assert.deepEqual([...new Set(distances)], [first?.distance ?? Infinity]);
  return expected;
}

for (const Type of [Float32Array, Float64Array]) {
  for (const [index, [offset, size]] of PLACES.entries()) {
    test(`cubes of size ${size}, ${offset} from the origin, in a ${Type.name}`, async () => {
      const random = seededRandom(index);
      const picker = await standardPicker();
      const tally = { hit: 0, miss: 0 };
      for (let field = 0; field < 10; field++) {
        const matrices = Type.from(crowd(random, offset, size));
        if (field % 2) picker.updateCubes(matrices);
        else picker.setCubes({ matrices });
        for (let shot = 0; shot < 30; shot++) {
          const id = random.below(COUNT);
          const target = transformPoint(matrices.subarray(16 * id), graze(random));
          const side = random.chance(0.2) ? [0, 0, 1] : random.vector(1);
          const position = add(target, times(side, size * random.choice([2, 30, 1e4])));
          const lens = random.chance(0.2) ? { orthographicHeight: 9 * size } : {};
          picker.setCamera({
            ...CAMERA,
            ...lens,
            position,
            target,
            near: size / 99,
            far: 1e5 * size,
          });
          const hits = checkPixel(picker, [400, 300], 'exact');
          tally[hits.some((hit) => hit.id === id) ? 'hit' : 'miss']++;
          checkPixel(picker, [400, 300], random.choice(TESTS));
        }
      }
      assert.ok(tally.hit > 50 && tally.miss > 15, JSON.stringify(tally));
    });
  }
}

test('a near or far plane a hair from the surface', async () => {
  const random = seededRandom(20);
  const picker = await standardPicker();
  let changed = 0;
  for (let round = 0; round < 300; round++) {
    picker.setCubes({ matrices: Float32Array.from(crowd(random, 0, 1)) });
    picker.setCamera(CAMERA);
    const hit = random.choice(picker.pickAll(400, 300));
    if (!hit) continue;
    const depth = hit.distance * (1 + random.choice([-1, 1]) * random.choice([0, 1e-14, 1e-8]));
    picker.setCamera({ ...CAMERA, [random.choice(['near', 'far'])]: depth });
    const hits = checkPixel(picker, [400, 300], 'exact');
    if (!hits.some(({ distance }) => distance === hit.distance)) changed++;
  }
  assert.ok(changed > 10);
});
