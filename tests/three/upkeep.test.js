// What update() asks of the library, counted call by call, and what it leaves alone.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assertClose } from '../library/support/expect.js';
import { DIST, ROOT } from '../support/paths.js';
import { kit, VIEWPORT } from './support/stage.js';
import { FOLDERS, load, OLDEST } from './support/versions.js';
import { randomWorld } from './support/world.js';

const SPY = `data:text/javascript,${encodeURIComponent(`
  import * as library from '${pathToFileURL(join(DIST, 'raypick.js'))}';
  export const calls = [];
  export async function createPicker(options) {
    const methods = Object.entries(await library.createPicker(options));
    return Object.fromEntries(
      methods.map(([name, method]) => [name, (...given) => (calls.push(name), method(...given))]),
    );
  }`)}`;
const { calls } = await import(SPY);
const version = await load(FOLDERS.newest, SPY);
const { THREE, createScenePicker } = version;
const { box, material, plane, stage, translation } = kit(version);

/** How often each call is made while `work` runs. */
async function count(work) {
  calls.length = 0;
  await work();
  const counts = {};
  for (const name of calls) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

test('an update asks for no more than what changed', async () => {
  const first = box(0, { clippingPlanes: [plane(0, 0, 1, 5)] });
  const meshes = Array.from({ length: 50 }, () => first.clone());
  const forest = new THREE.InstancedMesh(first.geometry, first.material, 1000);
  const batch = new THREE.BatchedMesh(100, 24, 36, material());
  batch.addGeometry(first.geometry);
  for (let i = 0; i < 100; i++) batch.addInstance(0);
  const { picker, scene, camera } = await stage([]);
  const after = (edit) => count(() => (edit(), picker.update()));

  assert.deepEqual(await after(() => scene.add(...meshes, forest, batch)), {
    addGeometry: 2,
    addMesh: 52,
  });
  assert.deepEqual(await after(() => {}), {});
  assert.deepEqual(await after(() => camera.translateX(1)), { setCamera: 1 });
  assert.deepEqual(await after(() => meshes[3].translateX(1)), { updateMesh: 1 });
  assert.deepEqual(await after(() => batch.translateX(1)), { updateMesh: 1 });
  assert.deepEqual(await after(() => scene.rotateY(1).translateZ(3)), { setCamera: 1 });
  // The forest outweighs the rest, which are moved the other way.
  assert.deepEqual(await after(() => forest.translateX(1)), { setCamera: 1, updateMesh: 51 });
  assert.deepEqual(await after(() => scene.scale.setScalar(2)), { updateMesh: 52 });
  assert.deepEqual(await after(() => (meshes[4].visible = false)), { updateMesh: 1 });
  assert.deepEqual(await after(() => (meshes[4].visible = true)), { updateMesh: 1 });
  assert.deepEqual(await after(() => meshes[4].add(meshes[5])), {});
  assert.deepEqual(await after(() => first.material.clippingPlanes[0].constant++), {});
  assert.deepEqual(await after(() => (meshes[6].material = material())), {});
  assert.deepEqual(await after(() => first.geometry.translate(1, 0, 0)), { updateGeometry: 1 });
  assert.deepEqual(await after(() => (first.geometry.index.needsUpdate = true)), {
    updateGeometry: 1,
  });
  assert.deepEqual(await after(() => batch.setVisibleAt(7, false)), { updateInstance: 1 });
  assert.deepEqual(await after(() => batch.setMatrixAt(8, translation(1, 0, 0))), {
    updateInstance: 1,
  });
  const moveTrees = (trees) => () => {
    for (let id = 0; id < trees; id++) forest.setMatrixAt(id, translation(trees, id, 0));
    forest.instanceMatrix.needsUpdate = true;
  };
  assert.deepEqual(await after(moveTrees(3)), { updateInstance: 3 });
  assert.deepEqual(await after(moveTrees(1000)), { updateMesh: 1 });
});

test('a query searches only for the sets of planes that are in its way', async () => {
  // Each is cut at another depth, so that the inside of its far face shows.
  const cut = (x, i) =>
    box(0, { side: THREE.DoubleSide, clippingPlanes: [plane(0, 0, -1, i / 100)] }).translateX(x);
  const meshes = Array.from({ length: 40 }, (_, i) => cut(3 * i, i));
  const { picker } = await stage(meshes);
  const down = new THREE.Raycaster(new THREE.Vector3(30, 0, 10), new THREE.Vector3(0, 0, -1));
  const QUERIES = [
    [() => picker.pick(400, 300).distance, 11, { pickAll: 1, pick: 1 }],
    [() => picker.pickAll(400, 300).length, 1, { pickAll: 2 }],
    [() => picker.pick(400, 255, { radius: 20 }).object, meshes[0], { pickAll: 1, pick: 1 }],
    [() => picker.raycast(down).object, meshes[10], { pickRayAll: 1, pickRay: 1 }],
    [() => picker.pickRegion([380, 290, 500, 310]).length, 2, { setCamera: 1, pickRegion: 3 }],
  ];
  for (const [ask, answer, searches] of QUERIES) {
    assert.deepEqual(await count(() => assert.equal(ask(), answer)), searches);
  }
});

/** Twenty, along the x axis, each turned a radian more than the last by the method `rotate`. */
function rowOfBoxes(rotate) {
  const row = new THREE.Group();
  for (let i = 0; i < 20; i++) {
    const part = box().translateX(3 * i);
    row.add(part[rotate](i));
  }
  return row;
}

test('a turntable that turns for long moves only what is not on it, and stays exact', async () => {
  const table = rowOfBoxes('rotateZ');
  const [floor, rotor, hidden] = [box(-20), table.children[10], table.children[0]];
  const { picker, distance } = await stage([table, floor]);
  hidden.visible = false;
  const counts = await count(() => {
    for (let step = 1; step <= 1000; step++) {
      table.rotation.z = step / 10;
      table.position.z = step / 1000;
      rotor.rotation.x = step;
      picker.update();
    }
  });
  assert.deepEqual(counts, { setCamera: 1000, updateMesh: 1 + 2 * 1000 });
  assertClose(picker.pick(400, 300), { distance: 29, point: { x: 0, y: 0, z: -19 } }, 1e-12);
  hidden.visible = true;
  assert.equal(distance(), 8);
});

/** Twenty boxes that have been turning about the z axis, where the first of them stands. */
async function turntable() {
  const table = rowOfBoxes('rotateY');
  const staged = await stage([table]);
  const turn = () => (table.rotateZ(0.3), staged.picker.update());
  for (let step = 0; step < 3; step++) turn();
  return { ...staged, table, turn };
}

test('a turntable costs nothing at its very centre, and nothing once it has stopped', async () => {
  const { picker, table, turn, distance } = await turntable();
  assert.deepEqual(await count(() => Array.from({ length: 50 }, turn)), { setCamera: 50 });
  assert.deepEqual(await count(() => (picker.update(), picker.update())), {});
  table.children[0].position.z = 1;
  assert.deepEqual(await count(picker.update), { updateMesh: 1 });
  assert.equal(distance(), 8);
});

test('whichever part breaks away from a turning table, the rest are not moved', async () => {
  const BREAKS = {
    'steps aside': (part) => part.translateZ(-5),
    'is flung far': (part) => part.translateZ(-1e9),
    shrinks: (part) => part.scale.setScalar(0),
    'gets NaN': (part) => part.translateZ(NaN),
    'is hidden and moved': (part) => (part.translateZ(-5).visible = false),
    'leaves and moves on': (part) => part.removeFromParent().translateZ(-5).updateMatrixWorld(),
    'is projected': (part) => ((part.matrixAutoUpdate = false), (part.matrix.elements[11] = 0.01)),
    'gets a w': (part) => ((part.matrixAutoUpdate = false), (part.matrix.elements[15] = 1.01)),
  };
  for (const [name, breakAway] of Object.entries(BREAKS)) {
    for (let i = 1; i < 20; i++) {
      const { table, turn, distance } = await turntable();
      breakAway(table.children[i]);
      const { updateMesh = 0 } = await count(() => (turn(), turn()));
      assert.ok(updateMesh <= 2, `part ${i} ${name}`);
      assert.equal(distance(), 9, `part ${i} ${name}`);
    }
  }
});

test('a hit is of the scene at the last update, though the table has turned since', async () => {
  const { picker, table } = await turntable();
  table.rotateY(Math.PI).updateMatrixWorld();
  assertClose(picker.pick(400, 300), { distance: 9, normal: { x: 0, y: 0, z: 1 } }, 1e-12);
});

test('a character that moves as a whole is not skinned again', async () => {
  const world = randomWorld(THREE, 1);
  const picker = await createScenePicker({ scene: world.scene, camera: world.camera });
  const skinned = world.scene.getObjectByProperty('isSkinnedMesh', true);
  skinned.translateX(1).rotateY(1);
  assert.equal((await count(picker.update)).updateGeometry, undefined);
  skinned.skeleton.bones[1].rotateY(1e-6);
  assert.equal((await count(picker.update)).updateGeometry, 1);
});

test('whatever leaves the scene is freed', async () => {
  for (const seed of [1, 2, 3]) {
    const { scene, camera, edit } = randomWorld(THREE, seed);
    scene.add(new THREE.Sprite(), new THREE.AxesHelper(), Object.assign(box(), { raycast() {} }));
    const counts = await count(async () => {
      const picker = await createScenePicker({ scene, camera, viewport: VIEWPORT });
      for (let step = 0; step < 150; step++) {
        picker.pickRegion([0, 0, 10, 10]);
        edit();
        picker.update();
      }
      scene.clear();
      picker.update();
    });
    assert.ok(counts.addGeometry > 20);
    assert.deepEqual(
      [counts.removeGeometry, counts.removeMesh],
      [counts.addGeometry, counts.addMesh],
    );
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
