// The queries agree with one another where the oracle does not reach: under skewed projections, and
// in scenes that are tiny, huge or far from the origin.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, square, standardPicker } from './support/expect.js';
import { randomCamera } from './support/lens.js';
import { seededRandom } from './support/random.js';
import { TESTS } from './support/shapes.js';
import { add, compose, IDENTITY, multiply, times } from './support/vectors.js';

const randomCubes = (random) =>
  Array.from({ length: 30 }, () => ({
    position: random.vector(8),
    rotation: random.quaternion(),
    scale: [0, 1, 2].map(() => random.between(0.2, 2)),
  }));
const randomPixel = (random) => [random.between(40, 760), random.between(40, 560)];

function matrixCamera(random) {
  for (;;) {
    const { input } = randomCamera(random, 8);
    if (input.view) return input;
  }
}

/** A projection as for a tilted screen, an oblique drawing or a mirror's slanted near plane. */
function skewed(projection, random) {
  const skew = [...IDENTITY];
  skew[random.choice([1, 4, 8, 9])] = random.between(-0.5, 0.5);
  const result = multiply(projection, skew);
  if (random.chance(0.5)) result[random.choice([2, 6])] += random.between(-0.2, 0.2) * result[10];
  return result;
}

test('under a skewed projection, project, pickRect and radius agree with pick', async () => {
  const random = seededRandom(30);
  const picker = await standardPicker();
  const tally = { hit: 0, touched: 0 };
  for (let round = 0; round < 150; round++) {
    const camera = matrixCamera(random);
    picker.setCamera({ ...camera, projection: skewed(camera.projection, random) });
    picker.setCubes(randomCubes(random));
    for (let shot = 0; shot < 10; shot++) {
      const [[x, y], options] = [randomPixel(random), { test: random.choice(TESTS) }];
      const context = { round, x, y, ...options };
      const hits = picker.pickAll(x, y, options);
      const selected = picker.pickRect(x, y, x, y, options);
      for (const { id, point } of hits) {
        assertClose(picker.project(point), { x, y, visible: true }, 1e-6, context);
        assertClose(selected.includes(id), true, 0, context);
        tally.hit++;
      }
      const touch = picker.pick(x, y, { ...options, radius: 30 });
      if (touch?.offset === undefined) continue;
      const seen = picker.project(touch.point);
      assertClose(Math.hypot(seen.x - x, seen.y - y), touch.offset, 1e-6, context);
      const around = (reach) =>
        picker.pickRect(x - reach, y - reach, x + reach, y + reach, options);
      assertClose(around(touch.offset + 0.01).includes(touch.id), true, 0, context);
      assertClose([...around(0.7 * touch.offset)], [...selected], 0, context);
      tally.touched++;
    }
  }
  assert.ok(tally.hit > 300 && tally.touched > 100, JSON.stringify(tally));
});

for (const [scale, shift] of [
  [2 ** -30, 0],
  [2 ** 35, 0],
  [1, 2 ** 20],
  [2 ** 20, 2 ** 42],
]) {
  test(`a scene scaled by ${scale} and moved by ${shift} gives the same answers`, async () => {
    const random = seededRandom(31);
    const carry = (point) => add(times(point, scale), [shift, -shift, shift]);
    const [plain, moved] = [await standardPicker(), await standardPicker()];
    for (let round = 0; round < 30; round++) {
      const cubes = randomCubes(random);
      const camera = { position: random.vector(20), target: random.vector(2), near: 4, far: 25 };
      const height = random.chance(0.3) ? 20 : undefined;
      plain.setCubes(cubes);
      plain.setCamera({ ...camera, orthographicHeight: height });
      moved.setCubes(
        cubes.map((cube) => ({
          ...cube,
          position: carry(cube.position),
          scale: times(cube.scale, scale),
        })),
      );
      moved.setCamera({
        ...{ position: carry(camera.position), target: carry(camera.target) },
        ...{ near: 4 * scale, far: 25 * scale, orthographicHeight: height && height * scale },
      });
      const mesh = square(random.between(-5, 5), 3);
      const id = plain.addMesh(mesh);
      moved.addMesh({ ...mesh, matrix: compose({ position: carry([0, 0, 0]), scale }) });

      for (let shot = 0; shot < 8; shot++) {
        const [pixel, corner] = [randomPixel(random), randomPixel(random)];
        const options = { test: random.choice(TESTS) };
        const answers = (picker, unit) => {
          const { hit, tests } = picker.explain(...pixel, { ...options, radius: 30 });
          return {
            hit: hit && [hit.kind, hit.id, hit.distance / unit, hit.offset],
            tests: tests.map(({ id, outcome, gap = 0 }) => [id, outcome, gap / unit]),
            selected: [...picker.pickRect(...pixel, ...corner, options)],
          };
        };
        assertClose(answers(moved, scale), answers(plain, 1), 1e-3, { round, pixel, ...options });
      }
      for (const picker of [plain, moved]) picker.removeMesh(id);
    }
  });
}

test('among thousands of meshes that come and go, each is found under its own id', async () => {
  const random = seededRandom(32);
  const picker = await standardPicker({ cubes: [] });
  const live = [];
  const idAt = (id) => picker.pickRay([3 * id, 0, 9], [0, 0, -1])?.id;
  for (let id = 0; id < 3000; id++) {
    live.push(picker.addMesh({ ...square(0), matrix: compose({ position: [3 * id, 0, 0] }) }));
    if (random.chance(0.6)) continue;
    const [gone] = live.splice(random.below(live.length), 1);
    picker.removeMesh(gone);
    assert.equal(idAt(gone), undefined);
  }
  assert.deepEqual(live.map(idAt), live);
});
