// A frame pays for what the pointer reaches. Work is counted, never timed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertClose } from '../library/support/expect.js';
import { DIST, ROOT } from '../support/paths.js';
import { count, SPIED } from './support/spy.js';
import { kit, T, VIEWPORT } from './support/stage.js';
import { OLDEST } from './support/versions.js';
import { randomWorld } from './support/world.js';

const { THREE, createScenePicker } = SPIED;
const { box, geometryOf, material, placed, plane, skinned, stage, translation } = kit(SPIED);

const times = (length, make) => Array.from({ length }, (_, i) => make(i));
const WHOLE = [0, 0, 800, 600];

/** Counts the readings of an object's material. */
function watched(object) {
  const reads = { count: 0 };
  object.material = new Proxy(object.material, { get: (own, key) => (reads.count++, own[key]) });
  return reads;
}

test('an update builds nothing, and a pick only what is in front at the pointer', async () => {
  const meshes = times(300, (i) => placed(box(), 3 * (i % 30), 0, -3 * Math.floor(i / 30)));
  const beside = watched(meshes[2]);
  let picker;
  assertClose(await count(async () => ({ picker } = await stage(meshes))), {
    built: 0,
    numbers: 0,
  });
  assert.ok((await count(picker.update)).calls < 5);
  assertClose(await count(() => picker.pick(400, 300)), { built: 1, meshes: 1 });
  assertClose(await count(() => picker.pick(400, 300)), { built: 0, numbers: 0, meshes: 0 });
  assertClose(await count(() => picker.pick(400, 10)), { built: 0 });
  assert.equal(beside.count, 0);
});

test('filter is asked before a tree is built or a material read', async () => {
  const [cloud, wall, button] = [new THREE.Points(box().geometry), box(3), box()];
  const { picker } = await stage([cloud, wall, button]);
  const reads = watched(wall);
  const filter = (object) => object === button;
  const work = await count(() => {
    picker.pick(400, 300, { filter, radius: 5 });
    picker.pickAll(400, 300, { filter });
    picker.pickRegion(WHOLE, { filter });
    picker.pickRegion(WHOLE, { filter, visible: true });
    picker.raycast(new THREE.Raycaster(new THREE.Vector3(0, 0, 9)), { filter });
  });
  assert.deepEqual([work.built, reads.count], [1, 0]);
});

test('a skin is posed only under the pointer, wherever its bones and its place take it', async () => {
  for (const far of [0, 6e6]) {
    const crowd = times(20, (i) => placed(skinned(), far + 10 * i, 0, 0));
    const { picker, camera, distance } = await stage(crowd);
    camera.position.x = far;
    const frames = (x) =>
      count(() => {
        for (let frame = 1; frame <= 5; frame++) {
          for (const mesh of crowd)
            mesh.translateY(0.01).skeleton.bones[0].position.set(4, 0, frame / 100);
          assert.equal(distance(x, 300) !== null, x === 520);
        }
      });
    assertClose(await frames(400), { built: 0, refitted: 0 });
    assertClose(await frames(520), { built: 1, refitted: 4 });
    assertClose(await count(() => (picker.update(), picker.pick(520, 300))), { refitted: 0 });
  }
});

test('instances under a turning root are sent once', async () => {
  const forest = new THREE.InstancedMesh(box().geometry, material(), 2000);
  for (let id = 0; id < 2000; id++) forest.setMatrixAt(id, translation(3 * id, 0, 0));
  const root = new THREE.Group().add(forest);
  const { distance } = await stage([root]);
  distance();
  assert.equal((await count(() => (root.rotateZ(0.1), distance()))).numbers, 0);
  forest.setMatrixAt(7, translation(0, 0, 2)).instanceMatrix.needsUpdate = true;
  assert.equal((await count(() => assert.equal(distance(), 7))).numbers, 0);
});

test('what changes how a mesh is drawn keeps its tree', async () => {
  const meshes = times(50, (i) => box(-i));
  for (const mesh of meshes)
    Object.assign(mesh, { geometry: meshes[0].geometry, material: meshes[0].material });
  const { distance, scene } = await stage(meshes);
  distance();
  for (const change of [
    () => (meshes[0].material.visible = false),
    () => (meshes[0].material.visible = true),
    () => (meshes[0].material.side = THREE.BackSide),
    () => (meshes[0].material.clippingPlanes = [plane(0, 0, -1, 0)]),
    () => (scene.visible = false),
    () => (scene.visible = true),
    () => scene.remove(meshes[0]),
  ]) {
    const { built, numbers, calls } = await count(() => (change(), distance()));
    assert.ok(built + numbers === 0 && calls < 30, `${change}: ${calls} calls`);
  }
});

/** Each makes a scene of some size, and gives a frame whose work must not grow with that. */
const CLIFFS = {
  async 'meshes that share their positions'(size) {
    const { position } = geometryOf(
      times(size, (i) => T.map((n, at) => (at % 3 ? n : n + 3 * i))).flat(),
    ).attributes;
    const part = (i) =>
      new THREE.BufferGeometry()
        .setAttribute('position', position)
        .setIndex([3 * i, 3 * i + 1, 3 * i + 2]);
    const { distance, picker } = await stage(times(size, (i) => new THREE.Mesh(part(i))));
    picker.pick(0, 0);
    return () => assert.equal(distance(490, 300), 10.44);
  },
  async 'sprites, with a radius and a moving camera'(size) {
    const { camera, picker, distance } = await stage(
      times(size, (i) => placed(new THREE.Sprite(), 3 * i, 0, 0)),
    );
    picker.pick(0, 0);
    return () => (camera.translateZ(1).rotateZ(0.1), assert.ok(distance(416, 300, { radius: 5 })));
  },
  async 'one instance of a batch of geometries'(size) {
    const batch = new THREE.BatchedMesh(size, 3 * size, 0, material());
    for (let i = 0; i < size; i++)
      batch.setMatrixAt(
        batch.addInstance(batch.addGeometry(geometryOf(T))),
        translation(3 * i, 0, 0),
      );
    const { distance } = await stage([batch]);
    distance();
    return () => (batch.setMatrixAt(5, translation(0, 0, 1)), assert.equal(distance(), 9));
  },
};
for (const [name, make] of Object.entries(CLIFFS)) {
  test(`ten times the scene is no more work: ${name}`, async () => {
    const small = await count(await make(100));
    assert.deepEqual(await count(await make(1000)), small);
  });
}

test('a region over boxes with a plane each costs the same for each box', async () => {
  const cut = (i) =>
    box(0, { side: THREE.DoubleSide, clippingPlanes: [plane(0, 0, -1, i / 1000)] });
  async function callsForEach(size) {
    const { picker } = await stage(times(size, cut));
    return (await count(() => assert.equal(picker.pickRegion(WHOLE).length, size))).calls / size;
  }
  assert.ok((await callsForEach(300)) <= (await callsForEach(30)));
});

test('what is visible takes a whole pick only at the pixels that need one', async () => {
  const square = (size, settings) =>
    new THREE.Mesh(new THREE.PlaneGeometry(size, size), material(settings));
  const [floor, carpet] = [
    square(30, { polygonOffset: true, polygonOffsetUnits: 1 }),
    square(9).rotateZ(0.1),
  ];
  const gizmo = placed(square(0.2, { depthTest: false }), 6, 0, -1);
  const leaf = placed(square(5, { alphaTest: 0.5 }), -6, 0, 1).rotateZ(0.2);
  const { picker } = await stage([floor.rotateZ(0.3), carpet, gizmo, leaf]);
  let selected;
  const { calls } = await count(() => (selected = picker.pickRegion(WHOLE, { visible: true })));
  assert.equal(selected.length, 4);
  assert.ok(calls < 1000, `${calls} calls for 480,000 pixels`);
});

test('a hit is of the scene at the last update, though it has turned since', async () => {
  const { picker, scene } = await stage([box()]);
  scene.rotateY(Math.PI).translateZ(1).updateMatrixWorld();
  assertClose(picker.pick(400, 300), { distance: 9, normal: { x: 0, y: 0, z: 1 } }, 1e-12);
});

test('whatever leaves the scene is freed', async () => {
  for (const seed of [1, 2, 3]) {
    const { scene, camera, edit } = randomWorld(THREE, seed, { thin: true, instanceMorphs: true });
    scene.add(new THREE.Sprite(), new THREE.AxesHelper(), Object.assign(box(), { raycast() {} }));
    const { built, freed, meshes } = await count(async () => {
      const picker = await createScenePicker({ scene, camera, viewport: VIEWPORT });
      for (let step = 0; step < 100; step++) {
        picker.pickRegion(WHOLE);
        edit();
        picker.update();
      }
      scene.clear();
      picker.update();
    });
    assert.ok(built > 20);
    assert.deepEqual([freed, meshes], [built, 0]);
  }
});

test('no prototype, geometry or material is changed', async () => {
  const classes = Object.values(THREE).filter((value) => value?.prototype);
  const prototypes = () =>
    classes.map(({ prototype }) => Object.getOwnPropertyDescriptors(prototype));
  const { scene, camera } = randomWorld(THREE, 1);
  scene.add(box(), new THREE.AxesHelper(), new THREE.Points(new THREE.BoxGeometry()));
  const contents = () => {
    const found = [];
    scene.traverse((object) => {
      const { geometry, material } = object;
      found.push(Object.keys(object), structuredClone({ ...geometry }), JSON.stringify(material));
    });
    return found;
  };
  const before = [prototypes(), contents()];
  const picker = await createScenePicker({ scene, camera, viewport: VIEWPORT });
  assert.ok(picker.pickAll(400, 300, { radius: 300 }).length > 0);
  assert.ok(picker.pickRegion([0, 0, 800, 600]).length > 0);
  picker.dispose();
  assert.deepEqual([prototypes(), contents()], before);
});

test('the entry imports three.js and the library, and the oldest version is the one promised', () => {
  for (const suffix of ['.js', '.development.js']) {
    const code = readFileSync(join(DIST, `three${suffix}`), 'utf8');
    const imports = new Set(Array.from(code.matchAll(/from"([^"]+)"/g), ([, name]) => name));
    assert.deepEqual(imports, new Set(['three', `./raypick${suffix}`]));
    assert.ok(!code.includes('WebAssembly'));
  }
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  assert.equal(manifest.peerDependencies.three, `>=0.${OLDEST.THREE.REVISION}.0`);
  assert.equal(manifest.peerDependenciesMeta.three.optional, true);
});
