// Touching, flush and stacked objects on round numbers, which random scenes never produce.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, at, centred, square, standardPicker } from './support/expect.js';
import { seededRandom } from './support/random.js';
import { compose, fromColumns, length } from './support/vectors.js';

const AXES = [0, 1, 2];

/** A box on a grid of halves: { low, high, matrix }. The matrix turns or mirrors it onto itself. */
function gridBox(random, flatAxis) {
  const centre = AXES.map(() => random.below(9) / 2 - 2);
  const halves = AXES.map((k) => (k === flatAxis ? 0 : random.choice([0.5, 1, 1.5, 2.5, 3])));
  const last = flatAxis ?? random.below(3);
  const columns = [1, 2, 3].map((step) => {
    const axis = (last + step) % 3;
    return AXES.map((k) => (k === axis ? random.choice([-1, 1]) * (halves[k] || 3) : 0));
  });
  const [low, high] = [-1, 1].map((sign) => AXES.map((k) => centre[k] + sign * halves[k]));
  return { low, high, flatAxis, matrix: fromColumns(...columns, centre) };
}

/** Cubes and square sheets, in the order that breaks ties. */
async function gridScene(random) {
  const cubes = Array.from({ length: 8 }, (_, id) => ({ kind: 'cube', id, ...gridBox(random) }));
  const picker = await standardPicker({
    cubes: { matrices: cubes.flatMap(({ matrix }) => matrix) },
  });
  const geometry = picker.addGeometry(square(0));
  const [loose, ...placed] = Array.from({ length: 5 }, () => gridBox(random, random.below(3)));
  picker.addMesh({ ...square(0), matrix: loose.matrix });
  picker.addMesh({ geometry, matrices: placed.flatMap(({ matrix }) => matrix) });
  const sheets = [
    { id: 0, ...loose },
    ...placed.map((box, instance) => ({ id: 1, instance, ...box })),
  ];
  return { picker, objects: [...cubes, ...sheets.map((sheet) => ({ kind: 'mesh', ...sheet }))] };
}

/** Worked in the world's own axes, so faces in one plane get the very same number. */
function firstCrossing({ low, high, flatAxis }, origin, direction) {
  let [enter, exit] = [-Infinity, Infinity];
  for (const k of AXES) {
    if (direction[k] === 0) {
      if (k === flatAxis || origin[k] < low[k] || origin[k] > high[k]) return undefined;
      continue;
    }
    const ends = [low[k], high[k]].map((face) => (face - origin[k]) / direction[k]);
    [enter, exit] = [Math.max(enter, Math.min(...ends)), Math.min(exit, Math.max(...ends))];
  }
  return enter <= exit ? [enter, exit].find((time) => time >= 0) : undefined;
}

const RAYS = {
  'any ray': (random) => {
    const origin = random.vector(9);
    return [origin, random.vector(3).map((value, k) => value - origin[k])];
  },
  // Sums and quotients of these are exact, so edges and corners are met exactly.
  'a ray along the grid, through edges and corners': (random) => {
    const direction = AXES.map(() => random.choice([0, 0, 1, -1, 2, -2]));
    direction[random.below(3)] = random.choice([1, -1]);
    return [direction.map((step) => random.below(13) / 2 - 3 - 10 * step), direction];
  },
};

for (const [name, randomRay] of Object.entries(RAYS)) {
  test(`${name}: ties go to cubes, then the lower id, then the lower instance`, async () => {
    const random = seededRandom(40);
    let ties = 0;
    for (let round = 0; round < 100; round++) {
      const { picker, objects } = await gridScene(random);
      for (let shot = 0; shot < 100; shot++) {
        const ray = randomRay(random);
        const expected = objects
          .map(({ kind, id, instance, ...box }) => {
            return { kind, id, instance, distance: firstCrossing(box, ...ray) * length(ray[1]) };
          })
          .filter(({ distance }) => distance >= 0)
          .sort((a, b) => a.distance - b.distance);
        const options = { test: random.choice(['exact', 'aabb']) };
        assertClose(picker.pickRayAll(...ray, options), expected, 1e-9, { round, ray, options });
        assertClose(picker.pickRay(...ray, options), expected[0] ?? null, 1e-9, { round, ray });
        if (expected[1] && expected[0].distance === expected[1].distance) ties++;
      }
      picker.dispose();
    }
    assert.ok(ties > 500, `only ${ties} ties`);
  });
}

test('no ray slips between two cubes that touch, at any of 8,000 scales', async () => {
  const picker = await standardPicker({ camera: {} });
  const tenths = Array.from({ length: 20 }, (_, k) => (k + 1) / 10);
  for (const scale of tenths.flatMap((x) => tenths.flatMap((y) => tenths.map((z) => [x, y, z])))) {
    picker.setCubes([at(0, scale[1], 0, { scale }), at(0, -scale[1], 0, { scale })]);
    for (const name of ['exact', 'aabb', 'triangles']) {
      const expected = { id: 0, distance: 10 - scale[2] };
      assertClose(picker.pick(400, 300, { test: name }), expected, 1e-9, [name, scale]);
    }
    assert.equal(picker.pickMany([400, 300]).ids[0], 0);
  }
});

/** Thirty objects in a column, and how far down each seam between them a ray gets. */
async function seamsOf(half, place) {
  const poses = Array.from({ length: 30 }, (_, k) => ({
    position: [0, 2 * half * k, 0],
    scale: half,
  }));
  const picker = await standardPicker({ cubes: [] });
  place(picker, poses);
  const seam = (_, k) => picker.pickRay([0, half * (2 * k + 1), 9], [0, 0, -1])?.distance;
  return Array.from({ length: 29 }, seam);
}

test('nor between stacked cubes whose sizes are tenths, which touch only to within rounding', async () => {
  for (const half of [0.05, 0.1, 0.15, 0.3, 0.35, 0.7, 1.1]) {
    const distances = await seamsOf(half, (picker, poses) => picker.setCubes(poses));
    assertClose(distances, Array(29).fill(9 - half), 1e-9, half);
  }
});

test('nor between instances that touch exactly', async () => {
  const tile = (picker, poses) =>
    picker.addMesh({ geometry: picker.addGeometry(square(1)), matrices: poses.flatMap(compose) });
  for (const half of [0.375, 0.5, 0.625, 0.75, 1.75, 3]) {
    assertClose(await seamsOf(half, tile), Array(29).fill(9 - half), 1e-9, half);
  }
});

test('a face that is flush with another object belongs to cube 0, at every pixel', async () => {
  const pixels = [];
  for (let x = 345; x <= 455; x++) for (let y = 245; y <= 355; y += 2) pixels.push([x, y]);
  const others = [
    (picker) => picker.addCube(at(0, 0, 2, { scale: 3 })),
    (picker) => picker.addCube(at(0, 0, -0.7, { scale: [3, 3, 0.3] })),
    (picker) => picker.addMesh(square(-1, 3)),
    (picker) => {
      const matrix = compose({ position: [0, 0, -1], rotation: [0, 0, 1, 2], scale: 7 });
      picker.addMesh({ geometry: picker.addGeometry(square(0)), matrix });
    },
  ];
  for (const addOther of others) {
    const picker = await standardPicker({ camera: {}, cubes: [centred()] });
    addOther(picker);
    const first = { kind: 'cube', id: 0 };
    for (const pixel of pixels) {
      for (const options of [{}, { test: 'triangles' }, { filter: () => true }]) {
        assertClose(picker.pick(...pixel, options), first, 0, [`${addOther}`, pixel, options]);
      }
      assertClose(picker.pickAll(...pixel), [first, {}], 0, pixel);
    }
    const { ids, kinds } = picker.pickMany(pixels.flat(), { meshes: true });
    assert.ok([...ids, ...kinds].every((value) => value === 0));
    assertClose(picker.explain(411, 287).tests, [
      { ...first, outcome: 'hit' },
      { outcome: 'hidden' },
    ]);
  }
});

test('a face that lies in a clip plane, or at near or far, counts', async () => {
  const picker = await standardPicker();
  picker.addMesh(square(1));
  const both = [{ kind: 'cube', point: { 2: 1 } }, { kind: 'mesh' }];
  for (let x = 368; x <= 432; x++) {
    for (const plane of [
      [0, 0, -1, 1],
      [0, 0, 1, -1],
    ]) {
      assertClose(picker.pickAll(x, 290, { clip: [plane] }), both, 1e-9, [x, plane]);
    }
  }
  assertClose(picker.pickAll(400, 300, { near: 9, far: 9 }), both);
});
