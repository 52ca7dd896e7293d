// pickRegion's `visible` and `primitives`, against a pick at every pixel.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seededRandom } from '../library/support/random.js';
import { kit, T } from './support/stage.js';
import { NEWEST, OLDEST } from './support/versions.js';
import { randomWorld } from './support/world.js';

const viewport = { width: 48, height: 36 };
const keyOf = ({ object, instanceId, batchId }) => `${object.id}/${instanceId ?? batchId}`;

/** A diamond, whose edges pass no pixel's centre. */
const LASSO = [24, 0.5, 41.5, 18, 24, 35.5, 6.5, 18];
const isInLasso = (x, y) => Math.abs(x - 24) + Math.abs(y - 18) < 17.5;

function assertVisible(picker, options, context) {
  const expected = new Set();
  for (let y = 0.5; y < viewport.height; y++) {
    for (let x = 0.5; x < viewport.width; x++) {
      const hit = isInLasso(x, y) && picker.pick(x, y, options);
      if (hit) expected.add(`${keyOf(hit)}/${hit.faceIndex ?? hit.index}`);
    }
  }
  const selected = picker.pickRegion(LASSO, { ...options, visible: true, primitives: true });
  const got = selected.flatMap((item) => Array.from(item.primitives, (n) => `${keyOf(item)}/${n}`));
  assert.deepEqual(got.toSorted(), [...expected].sort(), context);
  assert.deepEqual(
    picker.pickRegion(LASSO, { ...options, visible: true }).map(keyOf),
    selected.map(keyOf),
  );
  return got.length;
}

for (const [{ THREE, createScenePicker, name }, seeds] of [
  [NEWEST, [1, 2, 3, 4]],
  [OLDEST, [5, 6]],
]) {
  test(`${name}: what is visible in random scenes`, async () => {
    let seen = 0;
    for (const seed of seeds) {
      const world = randomWorld(THREE, seed, { thin: seed % 2 === 0 });
      const picker = await createScenePicker({
        scene: world.scene,
        camera: world.camera,
        viewport,
      });
      world.scene.traverse(({ material }) => material?.size > 1 && (material.size = 3));
      for (const options of [
        {},
        { filter: (object, id = 0) => (object.id + id) % 3, clip: [[1, 1, 0, 2]] },
        { accept: ({ faceIndex }) => faceIndex % 2 },
      ]) {
        const edits = Array.from({ length: 6 }, world.edit);
        picker.setCamera(world.camera);
        seen += assertVisible(picker, options, `seed ${seed}: ${edits}`);
      }
    }
    assert.ok(seen > 30 * seeds.length, `only ${seen}`);
  });
}

const { THREE } = NEWEST;
const { box, geometryOf, material, placed, plane, stage, translation } = kit(NEWEST);

/** Opaque on the left. */
const HALF_OPEN = new THREE.DataTexture(new Uint8Array([0, 0, 0, 255, 0, 0, 0, 0]), 2, 1);

const quad = (size) => new THREE.PlaneGeometry(size, size).toNonIndexed();

/** Each makes an object of things that overlap in the plane z = 0, at the given places. */
const OVERLAPPING = {
  triangles(places) {
    const corners = places.map(([x, y]) => quad(5).translate(x, y, 0).attributes.position.array);
    return new THREE.Mesh(geometryOf(corners.flatMap((each) => [...each])), material());
  },
  instances(places) {
    const mesh = new THREE.InstancedMesh(quad(5), material({ side: THREE.BackSide }), 4);
    const mirrored = (id) => new THREE.Vector3(id % 3 ? -1 : 1, 1, 1);
    places.forEach(([x, y], id) => mesh.setMatrixAt(id, translation(x, y, 0).scale(mirrored(id))));
    return mesh;
  },
  batch(places) {
    const mesh = new THREE.BatchedMesh(4, 12, 0, material());
    const ids = [4, 5].map((size) => mesh.addGeometry(quad(size)));
    for (const [i, [x, y]] of places.entries())
      mesh.setMatrixAt(mesh.addInstance(ids[i % 2]), translation(x, y, 0));
    return mesh;
  },
  points: (places) =>
    new THREE.Points(
      geometryOf(places.flatMap(([x, y]) => [x, y, 0])).setIndex([2, 0, 3, 1]),
      new THREE.PointsMaterial({ size: 9, sizeAttenuation: false }),
    ),
  strip: (places) =>
    new THREE.Line(
      geometryOf(places.flatMap(([x, y]) => [x, y, 0])),
      new THREE.LineBasicMaterial({ linewidth: 4 }),
    ),
};

test('what is visible is what pick gives where depths are the same, or all but', async () => {
  const { between, below, choice, chance } = seededRandom(1);
  let seen = 0;
  for (let round = 0; round < 60; round++) {
    const names = Array.from({ length: 1 + below(3) }, () => choice(Object.keys(OVERLAPPING)));
    // On a grid, edges pass through the centres of pixels.
    const at = () => (round % 2 ? between(-1.5, 1.5) : below(3) - 1);
    const objects = names.map((name) => {
      const object = OVERLAPPING[name](Array.from({ length: 4 }, () => [at(), at()]));
      object.renderOrder = choice([0, 0, 1]);
      if (chance(0.15)) object.material.depthFunc = THREE.LessDepth;
      if (chance(0.3)) Object.assign(object.material, { map: HALF_OPEN, alphaTest: 0.5 });
      return placed(object, 0, 0, choice([0, 0, 1e-9, 7e-7, 14e-7, -7e-7]));
    });
    const tilt = choice([0, 0, 0.7]);
    // Vertices that are turned in single precision leave their plane by a rounding error.
    for (const object of objects)
      (object.constructor === THREE.Mesh ? object.geometry : object).rotateX(tilt);
    const camera = chance(0.3)
      ? new THREE.OrthographicCamera(-8, 8, 6, -6)
      : new THREE.PerspectiveCamera(90, 4 / 3);
    const { picker } = await stage(objects, { viewport, camera });
    seen += assertVisible(picker, {}, `round ${round}: ${names}`);
    picker.dispose();
  }
  assert.ok(seen > 200, `only ${seen}`);
});

test('what is visible is what pick gives among edged solids under polygonOffset', async () => {
  const { between, choice, chance, vector } = seededRandom(2);
  let seen = 0;
  for (let round = 0; round < 30; round++) {
    const solids = Array.from({ length: 4 }, () => {
      const polygonOffsetFactor = choice([1, 1, 0, 4, -1]);
      const settings = { polygonOffsetFactor, polygonOffsetUnits: choice([1, 1, 0, 3000]) };
      const solid = box(0, { polygonOffset: chance(0.8), side: choice([0, 2]), ...settings }, 5);
      solid.rotation.set(...vector(choice([0, 3])));
      solid.scale.z = choice([1, 0.02]);
      // It is hidden, unless the offset is deep enough.
      const inner = box(0, {}, 5 - between(0, 0.5));
      inner.scale.x = 0.3;
      const edges = new THREE.LineSegments(new THREE.EdgesGeometry(solid.geometry));
      return placed(solid, ...vector(4)).add(edges, inner);
    });
    const camera = chance(0.3)
      ? new THREE.OrthographicCamera(-8, 8, 6, -6)
      : new THREE.PerspectiveCamera(90, 4 / 3, 0.01);
    const { picker } = await stage(solids, { viewport, camera });
    seen += assertVisible(picker, {}, `round ${round}`);
    picker.dispose();
  }
  assert.ok(seen > 500, `only ${seen}`);
});

test('of two quads of one mesh in one plane the later is picked, on its diagonal too', async () => {
  const corners = [8, 4].flatMap((size) => [...quad(size).attributes.position.array]);
  const { picker } = await stage([new THREE.Mesh(geometryOf(corners))]);
  const faceAt = ([x, y]) => picker.pick(400 + x, 300 - y).faceIndex;
  const pixels = [
    [0, 0],
    [30, 30],
    [-30, 30],
    [30, -30],
    [90, 90],
  ];
  assert.deepEqual(pixels.map(faceAt), [2, 2, 2, 3, 0]);
});

test('pickAll and a near miss name the primitive that pick leaves on top', async () => {
  const twice = (numbers) => geometryOf([...numbers, ...numbers]);
  const instanced = new THREE.InstancedMesh(twice(T), material(), 1);
  for (const object of [new THREE.Mesh(twice(T)), instanced, new THREE.Points(twice([0, 0, 0]))]) {
    const { picker } = await stage([object]);
    const hits = [picker.pick(400, 300), ...picker.pickAll(400, 300)];
    if (object.isPoints) hits[0] = picker.pick(400, 330, { radius: 20 });
    assert.deepEqual(
      hits.map((hit) => hit.faceIndex ?? hit.index),
      [1, 1],
      object.type,
    );
  }
});

test('what is visible has what only a threshold reaches, and each clipping of its own', async () => {
  const dot = placed(new THREE.Points(geometryOf([0, 0, 0])), 0, 11, 0);
  const cut = (z, ...planes) => box(z, { clippingPlanes: planes, side: THREE.DoubleSide }, 5);
  const hollow = cut(2, plane(1, 0, 0, 0), plane(0, 1, 0, 0));
  hollow.material.clipIntersection = true;
  const { picker } = await stage(
    [dot, cut(-3), cut(-9), cut(0, plane(-1, 0, 0, -6)).translateX(-6), hollow],
    {
      viewport,
    },
  );
  const before = assertVisible(picker, {});
  picker.params.Points.threshold = 3;
  assert.equal(assertVisible(picker, {}), before + 1);
});

test('what is visible follows the order of drawing, cut-outs and an own raycast', async () => {
  const square = (size, settings) =>
    new THREE.Mesh(new THREE.PlaneGeometry(size, size, 3, 3), material(settings));
  const ghost = Object.assign(new THREE.Object3D(), {
    raycast: ({ ray }, hits) => ray.direction.x > 0 && hits.push({ distance: 1, object: ghost }),
  });
  for (const [name, make] of Object.entries({
    coplanar: () => [square(9), square(5)],
    offset: () => [square(5, { polygonOffset: true, polygonOffsetUnits: -1 }), square(9)],
    gizmo: () => [square(9), box(-5, { depthTest: false })],
    'cut-out': () => [square(9, { map: HALF_OPEN, alphaTest: 0.5 }), box(-5)],
    'behind a small hole': () => [
      new THREE.Mesh(quad(16), material({ map: HALF_OPEN, alphaTest: 0.5 })),
      placed(box(), 3, -7, -2),
    ],
    wireframe: () => [square(9, { wireframe: true }), box(-5)],
    'switched off': () => [Object.assign(square(9), { raycast: null }), box(-5)],
    'does nothing': () => [Object.assign(square(9), { raycast() {} }), box(-5)],
  })) {
    const { picker } = await stage(make(), { viewport });
    for (const options of [{}, { radius: 2 }])
      assert.ok(assertVisible(picker, options, name) > 0, name);
  }
  // Its `raycast` answers far outside its geometry, as that of a text or a shader's shape does.
  const small = Object.assign(box(), {
    raycast: ({ ray }, hits) => ray.direction.x > 0 && hits.push({ distance: 1, object: small }),
  });
  for (const object of [ghost, placed(small, 0, 50, 0)]) {
    const { picker } = await stage([object, placed(box(), 5, 0, 0)], { viewport });
    assert.deepEqual(picker.pickRegion(LASSO, { visible: true }), [
      { object, instanceId: undefined },
    ]);
  }
});

test('primitives are numbered as faceIndex and index are, hidden or not', async () => {
  const row = [0, 3, 6].flatMap((x) => T.map((n, i) => (i % 3 ? n : n + x)));
  const mesh = new THREE.Mesh(geometryOf(row), [material(), material()]);
  mesh.geometry.addGroup(6, 3, 0);
  mesh.geometry.addGroup(0, 6, 1);
  const points = new THREE.Points(geometryOf(row).setIndex([8, 0, 5, 8]));
  const { picker } = await stage([
    box(5, {}, 9),
    mesh,
    points,
    new THREE.LineSegments(geometryOf(row)),
  ]);
  const selected = picker.pickRegion([450, 250, 650, 350], { primitives: true });
  assert.deepEqual(
    selected.slice(-3).map(({ primitives }) => primitives),
    [Uint32Array.of(1, 2), Uint32Array.of(5, 8), Uint32Array.of(2, 4, 6)],
  );
});

test('a box of six materials is contained, though some of its sides are culled or cut away', async () => {
  const mesh = box();
  mesh.material = Array.from({ length: 6 }, () => material());
  const { picker } = await stage([mesh]);
  const count = (right, clip) =>
    picker.pickRegion([300, 200, right, 400], { contained: true, clip }).length;
  assert.deepEqual([count(500), count(420), count(420, [[-1, 0, 0, 0]])], [1, 0, 1]);
});
