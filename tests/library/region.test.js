// pickRect and pickRegion: against brute force under random edits, and on cases worked by hand.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertClose,
  at,
  centred,
  ORTHOGRAPHIC,
  packed,
  square,
  standardPicker,
} from './support/expect.js';
import { isSameObject } from './support/oracle.js';
import { levelIn, SPHERE_RADII, TESTS } from './support/shapes.js';
import { along, compose, multiply } from './support/vectors.js';
import { property } from './support/world.js';

const FIELD = { worlds: 3, edits: 30, most: 40 };
const rulesFor = (name) => (name in SPHERE_RADII ? ['filter'] : ['filter', 'side', 'clip']);

/** A sphere is selected if the box inside it is, and only if the box around it is. */
function checkSpheres({ oracle }, selected, xy, options) {
  const radius = SPHERE_RADII[options.test];
  const lasso = oracle.lassoOf(xy);
  for (const { id, matrix } of oracle.objects(options).filter(({ kind }) => kind === 'cube')) {
    const boxes = [radius / Math.sqrt(3), radius].map((scale) =>
      multiply(matrix, compose({ scale })),
    );
    const [inner, outer] = boxes.map((box) => oracle.isInRegion({ matrix: box }, lasso, options));
    if (inner === outer) {
      assertClose(selected.includes(id), inner, 0, { id, xy, options });
    }
  }
}

for (const [index, name] of TESTS.entries()) {
  test(`${name}: pickRect, and the same rectangle as a region and as a lasso`, () =>
    property(1000 * index + 400, FIELD, (world) => {
      const { picker, random } = world;
      const [x0, y0] = world.pixel(30);
      const [x1, y1] = random.chance(0.5)
        ? [x0 + random.between(-30, 30), y0 + random.between(-3, 3)]
        : world.pixel(-100);
      const options = world.options(name, ['filter']);
      const expected = world.oracle.pickRect(x0, y0, x1, y1, options);
      const selections = [
        picker.pickRect(x0, y0, x1, y1, options),
        picker.pickRegion([x0, y0, x1, y1], options).cubes,
        picker.pickRegion([x0, y0, x1, y0, x1, y1, x0, y1], options).cubes,
      ];
      assertClose(selections, Array(3).fill(expected), 0, [x0, y0, x1, y1, options]);
      return expected.length > 0;
    }));

  for (const contained of [false, true]) {
    test(`${name}: pickRegion of what ${contained ? 'is contained' : 'touches'}`, () =>
      property(1000 * index + 500, FIELD, (world) => {
        const [xy, options] = [
          world.region(),
          { ...world.options(name, rulesFor(name)), contained },
        ];
        const selected = world.picker.pickRegion(xy, options);
        const expected = world.oracle.pickRegion(xy, options);
        if (name in SPHERE_RADII) {
          checkSpheres(world, selected.cubes, xy, options);
          delete expected.cubes;
        }
        assertClose(selected, expected, 0, [xy, options]);
        if (xy.length === 4)
          assert.deepEqual(world.picker.pickRect(...xy, options), selected.cubes);
        return selected.cubes.length + selected.meshes.length > 0;
      }));
  }

  test(`${name}: under every rule, a tiny lasso selects what is hit there`, () =>
    property(1000 * index + 600, FIELD, (world) => {
      const { picker, oracle } = world;
      // For a sphere, near and far are planes across the line to its centre.
      const range = name in SPHERE_RADII ? [] : ['near', 'far'];
      const options = world.options(name, ['filter', 'side', 'clip', ...range]);
      const [x, y] = world.pixel(1);
      const { cubes, meshes } = picker.pickRegion(
        [x - 1e-4, y - 1e-4, x + 1e-4, y, x, y + 1e-4],
        options,
      );
      const hits = oracle.pickAll(x, y, options);
      const selected = [
        ...Array.from(cubes, (id) => ({ kind: 'cube', id })),
        ...meshes.map((mesh) => ({ kind: 'mesh', ...mesh })),
      ];
      for (const object of oracle.objects()) {
        const among = (list) => list.some((each) => isSameObject(each, object));
        // A cube around all of the ray in view is selected without being hit.
        const ray = oracle.rayAt(x, y);
        const start = along(ray, Math.max(ray.near, options.near ?? -Infinity));
        if (!among(hits) && object.matrix && levelIn(object.matrix, start, name) < 1) continue;
        assertClose(among(selected), among(hits), 0, [x, y, options, object.kind, object.id]);
      }
      return hits.length > 0;
    }));
}

/** Seen flat, a unit is 100 pixels: a cube of scale 0.25 at the centre covers 375 to 425 by 275 to 325. */
const flatPicker = (cubes) => standardPicker({ camera: ORTHOGRAPHIC, cubes });
const small = (x, y) => at(x, y, 0, { scale: 0.25 });
const cubesIn = (picker, xy, options) => [...picker.pickRegion(xy, options).cubes];
const ring = (count, radius, turns = 1) =>
  Array.from({ length: count }, (_, k) => {
    const angle = (2 * Math.PI * turns * k) / count;
    return [400 + radius * Math.sin(angle), 300 - radius * Math.cos(angle)];
  }).flat();

test('the result is typed ids and plain instances, ascending, hidden or not', async () => {
  const picker = await flatPicker([centred(), at(9, 0, 0), at(0, 0, -5)]);
  const geometry = picker.addGeometry(square(-9));
  picker.addMesh({ geometry, matrices: packed(3, (k) => [k === 1 ? 9 : 0, 0, k]) });
  picker.addMesh(square(-20));
  assert.deepEqual(picker.pickRegion([410, 310, 390, 290]), {
    cubes: Uint32Array.of(0, 2),
    meshes: [
      { id: 0, instance: 0 },
      { id: 0, instance: 2 },
      { id: 1, instance: 0 },
    ],
  });
});

test("the hollow of a concave lasso, and a star's middle, are outside", async () => {
  const picker = await flatPicker([small(0, 0), small(0, 1.5)]);
  const horseshoe = [
    200, 100, 600, 100, 600, 500, 500, 500, 500, 200, 300, 200, 300, 500, 200, 500,
  ];
  assert.deepEqual(cubesIn(picker, horseshoe), [1]);
  assert.deepEqual(cubesIn(picker, ring(5, 290, 2)), [1]);
  assert.deepEqual(cubesIn(picker, ring(5, 290)), [0, 1]);
});

test('a lasso that holds no corner selects, and one that holds every corner need not contain', async () => {
  const picker = await flatPicker([centred()]);
  picker.addMesh(square(0));
  const both = (xy, options) => Object.values(picker.pickRegion(xy, options)).map((l) => l.length);
  assert.deepEqual(both([410, 310, 412, 310, 411, 312]), [1, 1]);
  assert.deepEqual(both([100, 300, 700, 301, 700, 302]), [1, 1]);
  const notched = (depth) => [
    250,
    150,
    399,
    150,
    400,
    depth,
    401,
    150,
    550,
    150,
    550,
    450,
    250,
    450,
  ];
  assert.deepEqual(both(notched(199), { contained: true }), [1, 1]);
  assert.deepEqual(both(notched(201), { contained: true }), [0, 0]);
});

test("a sphere's outline is met to a hundredth of a pixel", async () => {
  const picker = await flatPicker([centred()]);
  const options = { test: 'inner-sphere' };
  const corner = (gap) => {
    const reach = (100 + gap) * Math.SQRT2;
    return [400 + reach, 300, 400, 300 + reach, 600, 500];
  };
  assert.deepEqual(
    [-0.01, 0.01].map((gap) => cubesIn(picker, corner(gap), options)),
    [[0], []],
  );
  const around = (gap) => ring(7, (100 + gap) / Math.cos(Math.PI / 7));
  const within = (gap) => cubesIn(picker, around(gap), { ...options, contained: true });
  assert.deepEqual([-0.01, 0.01].map(within), [[], [0]]);
});

test('a lasso as a hand draws it: closed or not, either way round, with points repeated', async () => {
  const matrices = packed(400, (id) => [
    (id % 20) / 3 - 3.1,
    Math.floor(id / 20) / 4 - 2.3,
    0,
    0.05,
  ]);
  const picker = await flatPicker({ matrices });
  const points = Array.from({ length: 2000 }, (_, k) => {
    const [angle, radius] = [k / 318.4, 170 + 60 * Math.sin(k / 45)];
    return [400 + radius * Math.cos(angle), 300 + radius * Math.sin(angle)].map(Math.round);
  });
  for (const contained of [false, true]) {
    const expected = cubesIn(picker, points.flat(), { contained });
    assert.ok(expected.length > 80 && expected.length < 160, `${expected.length}`);
    for (const drawn of [
      [...points, points[0]],
      [...points].reverse(),
      points.flatMap((p) => [p, p]),
    ]) {
      assert.deepEqual(cubesIn(picker, Float32Array.from(drawn.flat()), { contained }), expected);
    }
  }
});
