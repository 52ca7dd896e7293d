// three.js as an outside oracle: given its own matrices, the same id, point and normal.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { assertClose, standardPicker, VIEWPORT } from './support/expect.js';
import { seededRandom } from './support/random.js';

const { width, height } = VIEWPORT;
const vector = (numbers) => new THREE.Vector3(...numbers);

function randomCamera(random) {
  const [near, far] = [random.choice([0.1, 4, 10]), random.choice([15, 1000])];
  const half = random.between(3, 7);
  const camera = random.chance(0.3)
    ? new THREE.OrthographicCamera(-half, 1.5 * half, half, -0.7 * half, near, far)
    : new THREE.PerspectiveCamera(random.between(25, 80), width / height, near, far);
  if (random.chance(0.3)) camera.setViewOffset(900, 700, random.between(0, 99), 30, width, height);
  camera.zoom = random.between(0.8, 1.5);
  camera.coordinateSystem = random.choice([
    THREE.WebGLCoordinateSystem,
    THREE.WebGPUCoordinateSystem,
  ]);
  camera._reversedDepth = random.chance(0.2);
  camera.position.copy(vector(random.vector(random.choice([4, 14]))));
  camera.up.copy(vector(random.vector(1))).normalize();
  camera.lookAt(...random.vector(2));
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  return camera;
}

function depthRangeOf({ reversedDepth, coordinateSystem }) {
  if (reversedDepth) return '1..0';
  return coordinateSystem === THREE.WebGLCoordinateSystem ? '-1..1' : '0..1';
}

function place(object, random, reach, least, most) {
  object.position.copy(vector(random.vector(reach)));
  object.quaternion.set(...random.quaternion());
  object.scale.set(...[0, 1, 2].map(() => random.between(least, most)));
  if (random.chance(0.2)) object.scale.x *= -1;
  object.updateMatrixWorld();
  return object;
}

function randomObjects(random) {
  const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  const cubes = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, 40);
  for (let id = 0; id < 40; id++) {
    cubes.setMatrixAt(id, place(new THREE.Object3D(), random, 6, 0.5, 4).matrix);
  }
  cubes.count = 30;
  // Bounding spheres do not hold a sheared box, so three.js would miss some of its corners.
  cubes.geometry.boundingSphere = new THREE.Sphere(undefined, 1.3);
  cubes.boundingSphere = new THREE.Sphere(undefined, 99);
  const torus = new THREE.Mesh(new THREE.TorusGeometry(2, 0.7, 5, 8), material);
  return [place(cubes, random, 1, 0.8, 1.2), place(torus, random, 4, 0.7, 1.5)];
}

/** Its nearest hit between the camera's planes, which a Raycaster does not apply by itself. */
function theirPick(raycaster, camera, objects, x, y) {
  raycaster.setFromCamera(new THREE.Vector2((2 * x) / width - 1, 1 - (2 * y) / height), camera);
  const depthOf = (point) => -point.clone().applyMatrix4(camera.matrixWorldInverse).z;
  const hit = raycaster
    .intersectObjects(objects)
    .find(({ point }) => depthOf(point) >= camera.near && depthOf(point) <= camera.far);
  if (!hit) return null;

  const toWorld = new THREE.Matrix4();
  if (hit.object.isInstancedMesh) hit.object.getMatrixAt(hit.instanceId, toWorld);
  toWorld.premultiply(hit.object.matrixWorld);
  const normal = hit.face.normal
    .clone()
    .applyNormalMatrix(new THREE.Matrix3().getNormalMatrix(toWorld));
  const common = { distance: hit.distance, point: hit.point.toArray() };
  if (hit.object.isInstancedMesh)
    return { kind: 'cube', id: hit.instanceId, ...common, normal: normal.toArray() };
  return { kind: 'mesh', triangle: hit.faceIndex, ...common, normal: normal.toArray() };
}

test('120,000 picks on random scenes and cameras', async () => {
  const random = seededRandom(11);
  const raycaster = new THREE.Raycaster();
  const tally = { cube: 0, mesh: 0, miss: 0 };
  for (let scene = 0; scene < 240; scene++) {
    const camera = randomCamera(random);
    const [cubes, torus] = randomObjects(random);
    const picker = await standardPicker({
      camera: {
        view: camera.matrixWorldInverse.elements,
        projection: camera.projectionMatrix.elements,
        depthRange: depthRangeOf(camera),
      },
      cubes: {
        matrices: cubes.instanceMatrix.array,
        size: 1,
        count: cubes.count,
        matrix: cubes.matrixWorld.elements,
      },
    });
    picker.addMesh({
      positions: torus.geometry.attributes.position.array,
      indices: torus.geometry.index.array,
      matrix: torus.matrixWorld.elements,
    });
    for (let shot = 0; shot < 500; shot++) {
      const [x, y] = [random.between(0, width), random.between(0, height)];
      const expected = theirPick(raycaster, camera, [cubes, torus], x, y);
      assertClose(picker.pick(x, y), expected, 1e-7, { scene, x, y });
      tally[expected?.kind ?? 'miss']++;
    }
    picker.dispose();
  }
  assert.ok(tally.cube > 30_000 && tally.mesh > 3000 && tally.miss > 10_000, JSON.stringify(tally));
});
