// The recipe for three.js meshes picks what is drawn: on cases worked by hand, and on a real model.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { BUNNY, randomPose } from './support/bunny.js';
import { assertClose, standardPicker } from './support/expect.js';
import { seededRandom } from './support/random.js';
import { importRecipes } from './support/recipes.js';
import { compose } from './support/vectors.js';

const { addMesh, cameraOf, placementOf, positionsOf } = await importRecipes(
  'three.js',
  'three.js meshes',
);

const camera = new THREE.PerspectiveCamera(90, 4 / 3, 0.1, 100).translateZ(10);
const triangleAt = (z) => [-1, -1, z, 1, -1, z, 0, 1, z];
const reversedAt = (z) => [0, 1, z, 1, -1, z, -1, -1, z];
const triples = (numbers) => new THREE.Float32BufferAttribute(numbers, 3);
const geometryOf = (...triangles) =>
  new THREE.BufferGeometry().setAttribute('position', triples(triangles.flat()));
const box = (size, side) =>
  new THREE.Mesh(new THREE.BoxGeometry(size, size, size), new THREE.MeshBasicMaterial({ side }));

async function pickerOf(...meshes) {
  const picker = await standardPicker({ camera: cameraOf(camera), cubes: [] });
  for (const mesh of meshes) {
    mesh.updateMatrixWorld();
    addMesh(picker, mesh);
  }
  return picker;
}

const centreOf = async (...meshes) => (await pickerOf(...meshes)).pick(400, 300)?.distance;

test('a face that the material culls is not hit, also under a mirror', async () => {
  const mesh = new THREE.Mesh(geometryOf(triangleAt(0), reversedAt(2)));
  assertClose(await centreOf(mesh), 10);
  mesh.scale.x = -1;
  assertClose(await centreOf(mesh), 10);
  assertClose(await centreOf(box(4, THREE.BackSide)), 12);
  assertClose(await centreOf(box(4, THREE.DoubleSide)), 8);
});

test('what a clipping plane cuts away is not hit', async () => {
  const picker = await pickerOf(box(2, THREE.FrontSide), box(2, THREE.FrontSide).translateZ(-2));
  const clip = [new THREE.Plane(new THREE.Vector3(0, 0, -1), 0)];
  assertClose(picker.pick(400, 300, { clip }), { id: 1, distance: 11 });
});

test('only the draw range is hit, and only what is visible', async () => {
  const mesh = new THREE.Mesh(geometryOf(triangleAt(0), triangleAt(2)));
  for (const [start, count, distance] of [
    [0, 3, 10],
    [0, 5, 10],
    [3, Infinity, 8],
    [0, 0, undefined],
  ]) {
    mesh.geometry.setDrawRange(start, count);
    assertClose(await centreOf(mesh), distance, 1e-9, [start, count]);
  }
  const inHidden = box(2, THREE.FrontSide);
  Object.assign(new THREE.Group().add(inHidden), { visible: false });
  assert.equal(await centreOf(inHidden), undefined);
});

test('a morph target or a bone moves what is hit', async () => {
  const morphing = geometryOf(triangleAt(0));
  morphing.morphAttributes.position = [triples(triangleAt(0).map((x, k) => (k % 3 ? x : x + 4)))];
  const morphed = new THREE.Mesh(morphing);

  const bone = new THREE.Bone();
  const skinned = new THREE.SkinnedMesh(geometryOf(triangleAt(0))).add(bone);
  const weights = new THREE.Float32BufferAttribute(Array(3).fill([1, 0, 0, 0]).flat(), 4);
  skinned.geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(12, 4));
  skinned.geometry.setAttribute('skinWeight', weights);
  skinned.bind(new THREE.Skeleton([bone]));

  const moves = [
    [morphed, () => (morphed.morphTargetInfluences[0] = 1)],
    [skinned, () => (bone.position.x = 4)],
  ];
  for (const [mesh, move] of moves) {
    const picker = await pickerOf(mesh);
    assert.equal(picker.pick(520, 300), null);
    move();
    mesh.updateMatrixWorld();
    picker.updateGeometry(0, { positions: positionsOf(mesh) });
    for (const each of [picker, await pickerOf(mesh)]) {
      assertClose([each.pick(520, 300), each.pick(400, 300)], [{ distance: 10.77 }, null], 5e-4);
    }
  }
});

test('interleaved and quantised positions are read', async () => {
  const padded = Int16Array.from(
    triangleAt(1).flatMap((x, k) => (k % 3 ? [32767 * x] : [99, 32767 * x])),
  );
  const position = new THREE.InterleavedBufferAttribute(
    new THREE.InterleavedBuffer(padded, 4),
    3,
    1,
    true,
  );
  assertClose(await centreOf(new THREE.Mesh(geometryOf().setAttribute('position', position))), 9);
});

function place(object, random, mirrored) {
  const { position, rotation, scale } = randomPose(random, mirrored);
  object.position.fromArray(position);
  object.quaternion.fromArray(rotation);
  object.scale.fromArray(scale);
  return object;
}

/** Three bunnies in a chain, one for each side, and three more as instances. */
function warren(random) {
  const geometry = geometryOf([...BUNNY.positions]).setIndex([...BUNNY.indices]);
  // A hierarchy shears, and three.js's bounding spheres do not hold a sheared mesh.
  geometry.boundingSphere = new THREE.Sphere(undefined, 20);
  const meshes = [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide].map(
    (side) => new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ side })),
  );
  const instanced = new THREE.InstancedMesh(geometry, meshes[0].material, 3);
  instanced.instanceMatrix.array.set([0, 1, 2].flatMap(() => compose(randomPose(random, 0))));
  instanced.boundingSphere = new THREE.Sphere(undefined, 99);
  const scene = new THREE.Scene().add(instanced, meshes[0].add(meshes[1].add(meshes[2])));
  scene.updateMatrixWorld();
  return { scene, meshes: [...meshes, instanced] };
}

test('1,000 picks on the Stanford bunny, shared, instanced and moving, are what Raycaster gives', async () => {
  const random = seededRandom(13);
  const { scene, meshes } = warren(random);
  const view = new THREE.PerspectiveCamera(40, 4 / 3, 0.1, 100).translateZ(30);
  const picker = await standardPicker({ camera: cameraOf(view), cubes: [] });
  const { geometry } = addMesh(picker, meshes[0]);
  for (const mesh of meshes.slice(1)) addMesh(picker, mesh, geometry);

  const raycaster = new THREE.Raycaster();
  const tally = [0, 0, 0, 0];
  for (let round = 0; round < 20; round++) {
    for (const mesh of meshes) place(mesh, random);
    scene.updateMatrixWorld();
    meshes.forEach((mesh, id) => picker.updateMesh(id, placementOf(mesh)));
    const matrix = new THREE.Matrix4().fromArray(Float32Array.from(compose(randomPose(random, 0))));
    meshes[3].setMatrixAt(round % 3, matrix);
    picker.updateInstance(3, round % 3, { matrix });

    for (let shot = 0; shot < 50; shot++) {
      const [x, y] = [random.between(200, 600), random.between(100, 500)];
      raycaster.setFromCamera(new THREE.Vector2(x / 400 - 1, 1 - y / 300), view);
      const expected = raycaster.intersectObject(scene).map((hit) => ({
        id: meshes.indexOf(hit.object),
        instance: hit.instanceId ?? 0,
        triangle: hit.faceIndex,
        distance: hit.distance,
        point: hit.point.toArray(),
        weights: hit.barycoord.toArray(),
      }));
      assertClose(picker.pickAll(x, y, { every: true }), expected, 1e-7, { round, x, y });
      assertClose(picker.pick(x, y), expected[0] ?? null, 1e-7, { round, x, y });
      if (expected[0]) tally[expected[0].id]++;
    }
  }
  assert.ok(Math.min(...tally) > 15, `hits on each mesh: ${tally}`);
});
