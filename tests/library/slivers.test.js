// Long thin triangles have shortcuts of their own. As one geometry they must give the answers that
// they give as a mesh each.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, standardPicker } from './support/expect.js';
import { seededRandom } from './support/random.js';
import { compose, transformPoint } from './support/vectors.js';

const COUNT = 600;

/** Part of a tilted cylinder. */
function triangles(random) {
  const tilt = compose({ rotation: random.quaternion() });
  const rim = (i, z) => transformPoint(tilt, [Math.cos(i / COUNT), Math.sin(i / COUNT), z]);
  return Array.from({ length: COUNT }, (_, i) => [rim(i, -4), rim(i + 1, -4), rim(i, 4)].flat());
}

async function bothWays(seed) {
  const random = seededRandom(seed);
  const parts = triangles(random);
  const scale = [1, -1.5, seed % 3 === 0 ? 0 : 0.7];
  const matrix = compose({ rotation: random.quaternion(), scale });
  const [whole, apart] = [await standardPicker({ cubes: [] }), await standardPicker({ cubes: [] })];
  whole.addMesh({ positions: parts.flat(), matrix });
  for (const positions of parts) apart.addMesh({ positions, matrix });
  /** A pixel near one of the corners, where the answers change. */
  const pixel = (spread) => {
    const at = 3 * Math.floor(random.between(0, 3));
    const { x, y } = whole.project(transformPoint(matrix, random.choice(parts).slice(at, at + 3)));
    return [x + random.between(-spread, spread), y + random.between(-spread, spread)];
  };
  return { random, whole, apart, pixel };
}

const SEEDS = [1, 2, 3, 4, 5, 6];

test('a rectangle or a lasso touches the geometry if it touches one of its triangles', async () => {
  const outcomes = new Set();
  for (const seed of SEEDS) {
    const { random, whole, apart, pixel } = await bothWays(seed);
    for (let i = 0; i < 200; i++) {
      const [x, y] = pixel(30);
      const around = () => [x + random.between(-30, 30), y + random.between(-30, 30)];
      const xy = Array.from({ length: 2 + (i % 3) }, around).flat();
      const options = i % 4 === 0 ? { clip: [[...random.vector(1), random.between(0, 3)]] } : {};
      const expected = apart.pickRegion(xy, options).meshes.length > 0;
      assertClose(whole.pickRegion(xy, options).meshes.length > 0, expected, 0, [
        seed,
        xy,
        options,
      ]);
      outcomes.add(expected);
    }
  }
  assert.equal(outcomes.size, 2);
});

test('a lasso with a notch contains the geometry if it contains all of its triangles', async () => {
  const outcomes = new Set();
  for (const seed of SEEDS) {
    const { whole, apart, pixel } = await bothWays(seed);
    for (let i = 0; i < 40; i++) {
      const [x, y] = pixel(10);
      const xy = [1, 1, x - 1, 1, x, y, x + 1, 1, 799, 1, 799, 599, 1, 599];
      const count = (picker) => picker.pickRegion(xy, { contained: true }).meshes.length;
      assertClose(count(whole), count(apart) === COUNT ? 1 : 0, 0, [seed, x, y]);
      outcomes.add(count(whole));
    }
  }
  assert.equal(outcomes.size, 2);
});

test('a hit, a radius and a near miss are those of the nearest triangle', async () => {
  for (const seed of SEEDS) {
    const { whole, apart, pixel } = await bothWays(seed);
    for (let i = 0; i < 30; i++) {
      const at = pixel(20);
      const answers = (picker) => [
        picker.pick(...at)?.distance,
        picker.pick(...at, { radius: 40 }).offset,
        picker.explain(...at).tests[0].gap,
      ];
      assertClose(answers(whole), answers(apart), 1e-7, [seed, at]);
    }
  }
});
