// Real models from @webxr-input-profiles/assets, against a Raycaster just as three.js ships it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assertClose } from '../library/support/expect.js';
import { seededRandom } from '../library/support/random.js';
import { raycasterAt, summary } from './support/reference.js';
import { VIEWPORT } from './support/stage.js';
import { NEWEST } from './support/versions.js';

const { THREE, createScenePicker, folder } = NEWEST;
const { GLTFLoader } = await import(
  pathToFileURL(join(folder, 'examples/jsm/loaders/GLTFLoader.js'))
);

async function loadModel(profile) {
  const path = `node_modules/@webxr-input-profiles/assets/dist/profiles/${profile}/left.glb`;
  const { buffer } = new Uint8Array(readFileSync(new URL(path, import.meta.url)));
  // Node decodes no images.
  const blank = () => ({ name: 'blank', loadTexture: async () => new THREE.Texture() });
  return (await new GLTFLoader().register(blank).parseAsync(buffer, '')).scene;
}

for (const [profile, title, isMovable] of [
  ['meta-quest-touch-plus', 'a controller whose buttons move', (object) => object.isMesh],
  ['generic-hand', 'a skinned hand whose joints turn', (object) => object.isBone],
]) {
  test(title, async () => {
    const scene = await loadModel(profile);
    const movable = [];
    scene.traverse((object) => isMovable(object) && movable.push(object));
    assert.ok(movable.length >= 5);
    const { center, radius } = new THREE.Box3()
      .setFromObject(scene)
      .getBoundingSphere(new THREE.Sphere());
    const camera = new THREE.PerspectiveCamera(30, 4 / 3, 0.01, 10);
    const picker = await createScenePicker({ scene, camera, viewport: VIEWPORT });

    const random = seededRandom(1);
    let hits = 0;
    for (let pose = 0; pose < 8; pose++) {
      camera.position
        .fromArray(random.vector(1))
        .setLength(3 * radius)
        .add(center);
      camera.lookAt(center);
      for (const object of movable)
        object.rotateX(random.between(-0.1, 0.1)).translateY(radius / 200);
      picker.update();
      scene.traverse((object) => object.isSkinnedMesh && object.computeBoundingSphere());
      scene.traverse((object) => object.isSkinnedMesh && object.computeBoundingBox());
      for (let n = 0; n < 60; n++) {
        const [x, y] = [random.between(250, 550), random.between(150, 450)];
        const [expected] = raycasterAt(THREE, camera, VIEWPORT, x, y).intersectObject(scene);
        const got = picker.pick(x, y);
        assertClose(summary(got), summary(expected), 1e-3, [pose, x, y]);
        assertClose(got?.distance, expected?.distance, 1e-6);
        if (expected) hits++;
      }
    }
    assert.ok(hits > 150, `only ${hits} hits`);
  });
}
