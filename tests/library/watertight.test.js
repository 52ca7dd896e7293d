// Rays aimed at the edges and vertices that triangles share never slip between them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { IcosahedronGeometry } from 'three';
import { assertClose, packed, standardPicker } from './support/expect.js';
import { trianglesOf } from './support/mesh-edits.js';
import { seededRandom } from './support/random.js';
import { facesOf } from './support/shapes.js';
import {
  add,
  compose,
  fromColumns,
  length,
  multiply,
  subtract,
  times,
  transformPoint,
} from './support/vectors.js';

/** The vertices of a polygon, and the middle and a random point of each edge. */
const seamsOf = (polygon, random) =>
  polygon.flatMap((from, k) => {
    const edge = subtract(polygon[(k + 1) % polygon.length], from);
    return [0, 0.5, random.next()].map((share) => add(from, times(edge, share)));
  });

/** Shoots at each target from within the convex shape, and along the same line from outside. */
function shootAt(picker, targets, matrix, random, options) {
  for (const target of targets) {
    const inside = transformPoint(matrix, random.chance(0.3) ? [0, 0, 0] : random.vector(0.4));
    const outward = subtract(target, inside);
    const expected = { distance: length(outward) };
    const tolerance = 1e-6 * expected.distance;
    assertClose(picker.pickRay(inside, outward, options), expected, tolerance, [inside, outward]);
    const outside = add(target, outward);
    const inward = times(outward, -1);
    assertClose(picker.pickRay(outside, inward, options), expected, tolerance, [outside, inward]);
  }
}

const placements = (random) => [
  compose({}),
  compose({ rotation: random.quaternion(), scale: [3, -0.2, 1], position: random.vector(9) }),
  compose({ rotation: random.quaternion(), position: [1e6, -1e6, 1e6] }),
  compose({ rotation: random.quaternion(), scale: 1e-5 }),
  compose({ rotation: random.quaternion(), scale: 1e7 }),
];

const SHEAR = fromColumns([1, 0, 0], [5, 1, 0], [-3, 2, 1], [0, 0, 0]);

const harshPlacements = (random) => [
  ...placements(random),
  ...[1e-13, 1e13, [-1e3, 1, 1e-2]].flatMap((scale) => {
    const matrix = compose({ rotation: random.quaternion(), scale });
    return [matrix, multiply(matrix, SHEAR)];
  }),
];

const seamsOfMesh = (geometry, matrix, random) =>
  trianglesOf(geometry, matrix).flatMap((triangle) => seamsOf(triangle, random));

const BALL = { positions: new IcosahedronGeometry(1, 2).attributes.position.array };

test('a geometry at any scale, mirror and shear: as a mesh, as an instance, and deformed', async () => {
  const random = seededRandom(3);
  const picker = await standardPicker({ cubes: [] });
  const geometry = picker.addGeometry(BALL);
  const deformed = picker.addGeometry({ positions: BALL.positions.map(() => random.next()) });
  picker.updateGeometry(deformed, BALL);
  const mirror = compose({ scale: [1, -1, 1] });
  for (const matrix of harshPlacements(random)) {
    const instanced = { geometry, matrices: multiply(mirror, matrix), matrix: mirror };
    for (const mesh of [{ geometry, matrix }, instanced, { geometry: deformed, matrix }]) {
      const id = picker.addMesh(mesh);
      shootAt(picker, seamsOfMesh(BALL, matrix, random), matrix, random);
      picker.removeMesh(id);
    }
  }
});

test('through an edge or a vertex, a closed shape is crossed twice: once on each side', async () => {
  const random = seededRandom(4);
  const [ball, cube] = [await standardPicker({ cubes: [] }), await standardPicker()];
  const id = ball.addMesh({ geometry: ball.addGeometry(BALL) });
  for (const matrix of harshPlacements(random)) {
    ball.updateMesh(id, { matrix });
    cube.updateCube(0, { matrix });
    const diagonals = facesOf(matrix).flatMap(([a, b, c, d]) => seamsOf([a, c, b, d], random));
    const cases = [
      [ball, seamsOfMesh(BALL, matrix, random), 'exact'],
      [cube, diagonals, 'exact'],
      [cube, diagonals, 'triangles'],
    ];
    for (const [picker, targets, name] of cases) {
      for (const target of targets) {
        const inward = subtract(transformPoint(matrix, [0, 0, 0]), target);
        const ray = [subtract(target, inward), inward];
        const count = (side) => picker.pickRayAll(...ray, { test: name, every: true, side }).length;
        assertClose(['both', 'front', 'back'].map(count), [2, 1, 1], 0, [name, matrix, ray]);
      }
    }
  }
});

test('a closed mesh, placed by its matrix or by its positions', async () => {
  const random = seededRandom(1);
  const positions = new IcosahedronGeometry(1, 5).attributes.position.array;
  const picker = await standardPicker({ cubes: [] });
  for (const matrix of placements(random)) {
    const corners = Array.from({ length: positions.length / 3 }, (_, index) =>
      transformPoint(matrix, positions.subarray(3 * index, 3 * index + 3)),
    );
    const targets = corners.flatMap((_, index) =>
      index % 3 ? [] : seamsOf(corners.slice(index, index + 3), random),
    );
    for (const mesh of [{ positions, matrix }, { positions: corners.flat() }]) {
      const id = picker.addMesh(mesh);
      shootAt(picker, targets, matrix, random);
      picker.removeMesh(id);
    }
  }
});

for (const name of ['exact', 'triangles']) {
  test(`a cube's edges, corners and face diagonals under the ${name} test`, async () => {
    const random = seededRandom(2);
    const picker = await standardPicker();
    for (const matrix of Array.from({ length: 20 }, () => placements(random)).flat()) {
      picker.setCubes({ matrices: matrix });
      const targets = facesOf(matrix)
        .flatMap(([a, b, c, d]) => [
          [a, b, c],
          [b, c, d],
        ])
        .flatMap((triangle) => seamsOf(triangle, random));
      shootAt(picker, targets, matrix, random, { test: name });
    }
  });
}

test('a flat sheet, straight down its grid lines', async () => {
  const positions = [];
  for (let x = 0; x < 20; x++) {
    for (let y = 0; y < 20; y++) {
      for (const [dx, dy] of [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 0],
        [1, 1],
        [0, 1],
      ]) {
        positions.push((x + dx) / 10, (y + dy) / 10, 0.3);
      }
    }
  }
  const picker = await standardPicker({ cubes: [] });
  picker.addMesh({ positions });
  for (let x = 0; x <= 40; x++) {
    for (let y = 0; y <= 40; y++) {
      const ray = [
        [x / 20, y / 20, 5],
        [0, -0, -1],
      ];
      assertClose(picker.pickRay(...ray), { distance: 4.7 }, 1e-9, [x, y]);
      assertClose(picker.pickRayAll(...ray, { every: true }), [{ distance: 4.7 }], 1e-9, [x, y]);
    }
  }
});

test('a wall of touching cubes has no gap at any whole pixel', async () => {
  const matrices = packed(900, (id) => [2 * (id % 30) - 29, 2 * Math.floor(id / 30) - 29, -1]);
  const picker = await standardPicker({ cubes: { matrices } });
  const pixels = [];
  for (let x = 0; x < 800; x += 4) for (let y = 0; y < 600; y += 4) pixels.push(x, y);
  for (const name of ['exact', 'aabb', 'triangles']) {
    picker.pickMany(pixels, { test: name }).distances.forEach((distance, index) => {
      const [x, y] = pixels.slice(2 * index, 2 * index + 2);
      const toWall = Math.hypot((x - 400) / 30, (y - 300) / 30, 10);
      assert.ok(Math.abs(distance - toWall) < 1e-9, `${name} at ${x}, ${y}: ${distance}`);
    });
  }
});
