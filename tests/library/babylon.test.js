// Babylon.js as an outside oracle: given its own matrices, the same id, point and normal.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  CreateBox,
  emptyScene,
  FreeCamera,
  Matrix,
  Quaternion,
  Vector3,
} from './support/babylon.js';
import { assertClose, isClose, standardPicker, VIEWPORT } from './support/expect.js';
import { seededRandom } from './support/random.js';
import { dot, inverseRows, subtract, times, unit } from './support/vectors.js';

const COUNT = 25;
const vector = (numbers) => new Vector3(...numbers);

function randomScene(random) {
  const scene = emptyScene(VIEWPORT);
  scene.useRightHandedSystem = random.chance(0.5);
  scene.getEngine().isNDCHalfZRange = random.chance(0.3);
  const camera = new FreeCamera('camera', vector(random.vector(random.choice([4, 14]))), scene);
  camera.setTarget(vector(random.vector(2)));
  Object.assign(camera, { fov: random.between(0.4, 1.4), minZ: random.choice([0.1, 1, 6]) });
  const lens = random.between(0, 1);
  if (lens < 0.3) {
    const [orthoRight, orthoTop] = [random.between(3, 7), random.between(3, 7)];
    Object.assign(camera, { orthoLeft: -5, orthoRight, orthoBottom: -4, orthoTop });
    camera.mode = FreeCamera.ORTHOGRAPHIC_CAMERA;
    if (random.chance(0.3))
      camera.oblique = { angle: random.between(0, 6), length: 0.4, offset: 0 };
  } else if (lens < 0.5) camera.maxZ = 0;

  const matrices = new Float32Array(16 * COUNT);
  for (let id = 0; id < COUNT; id++) {
    const scale = [random.choice([-1, 1, 1]), 1, 1].map((sign) => sign * random.between(0.5, 4));
    const rotation = new Quaternion(...random.quaternion());
    Matrix.Compose(vector(scale), rotation, vector(random.vector(6))).copyToArray(
      matrices,
      16 * id,
    );
  }
  const box = CreateBox('box', { size: 1 }, scene);
  box.thinInstanceSetBuffer('matrix', matrices, 16);
  box.thinInstanceEnablePicking = true;
  return { scene, camera, matrices };
}

/** Its hit, with the face's normal carried from the box's own space to the world. */
function theirHit(info, matrices) {
  if (!info.hit) return null;
  const id = info.thinInstanceIndex;
  const rows = inverseRows(matrices.subarray(16 * id, 16 * id + 16));
  const vertex = info.pickedMesh.getIndices()[3 * info.faceId];
  const local = info.pickedMesh.getVerticesData('normal').slice(3 * vertex, 3 * vertex + 3);
  const axis = local.findIndex((value) => value !== 0);
  return { id, point: info.pickedPoint.asArray(), normal: unit(times(rows[axis], local[axis])) };
}

/** Babylon.js widens each triangle by 0.001 of its edges. Whether a hit lies on that rim alone. */
function isOnRim({ id, point }, matrices) {
  const matrix = matrices.subarray(16 * id, 16 * id + 16);
  const offset = subtract(point, matrix.subarray(12));
  const level = Math.max(...inverseRows(matrix).map((row) => Math.abs(dot(row, offset))));
  return level > 0.5 + 1e-9 && level < 0.5021;
}

test('120,000 picks on random scenes and cameras', async () => {
  const random = seededRandom(12);
  const tally = { hit: 0, miss: 0, rim: 0 };
  for (let round = 0; round < 240; round++) {
    const { scene, camera, matrices } = randomScene(random);
    const picker = await standardPicker({
      camera: {
        view: camera.getViewMatrix().m,
        projection: camera.getProjectionMatrix().m,
        depthRange: scene.getEngine().isNDCHalfZRange ? '0..1' : '-1..1',
      },
      cubes: { matrices, size: 1 },
    });
    for (let shot = 0; shot < 500; shot++) {
      const [x, y] = [random.between(0, VIEWPORT.width), random.between(0, VIEWPORT.height)];
      const [ours, theirs] = [picker.pick(x, y), theirHit(scene.pick(x, y), matrices)];
      if (theirs && !isClose(ours, theirs, 1e-5) && isOnRim(theirs, matrices)) {
        tally.rim++;
        continue;
      }
      assertClose(ours, theirs, 1e-5, { round, x, y });
      tally[theirs ? 'hit' : 'miss']++;
    }
    picker.dispose();
    scene.getEngine().dispose();
  }
  assert.ok(tally.hit > 30_000 && tally.miss > 10_000 && tally.rim < 600, JSON.stringify(tally));
});
