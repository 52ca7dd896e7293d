// Random scene graphs under random edits, against three.js's Raycaster.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose } from '../library/support/expect.js';
import { drawnCrossings, raycasterAt, summary } from './support/reference.js';
import { VIEWPORT } from './support/stage.js';
import { NEWEST, OLDEST } from './support/versions.js';
import { randomWorld } from './support/world.js';

/** Posed vertices are in single precision, as on the GPU, and a grazing ray magnifies that. */
const TOLERANCE = 2e-3;

const keyOf = (hit) => `${hit.object.id}/${hit.instanceId ?? hit.batchId}`;
const firstOfEach = (hits) =>
  hits.filter((hit, i) => hits.findIndex((other) => keyOf(other) === keyOf(hit)) === i);

function compare(THREE, world, picker, context) {
  const { scene, camera, random } = world;
  const [x, y] = [random.between(150, 650), random.between(100, 500)];
  const raycaster = raycasterAt(THREE, camera, VIEWPORT, x, y);
  const expected = drawnCrossings(THREE, scene, raycaster);
  const agree = (name, got, wanted) =>
    assertClose([got].flat().map(summary), [wanted].flat().map(summary), TOLERANCE, [
      name,
      x,
      y,
      context,
    ]);

  agree('pick', picker.pick(x, y), expected[0]);
  agree('pickAll', picker.pickAll(x, y), firstOfEach(expected));
  agree('every', picker.pickAll(x, y, { every: true }), expected);
  assert.deepEqual(
    picker
      .pickRegion([x - 1e-6, y - 1e-6, x + 1e-6, y + 1e-6])
      .map(keyOf)
      .sort(),
    firstOfEach(expected).map(keyOf).sort(),
    `pickRegion ${context}`,
  );

  const plane = new THREE.Plane(new THREE.Vector3(...random.vector(1)), 1);
  const filter = (object, instanceId = 0) => (object.id + instanceId) % 3 !== 0;
  const accept = ({ faceIndex }) => faceIndex % 4 !== 0;
  const passes = (hit) =>
    plane.distanceToPoint(hit.point) >= 0 &&
    filter(hit.object, hit.instanceId ?? hit.batchId) &&
    accept(hit);
  agree('options', picker.pick(x, y, { clip: [plane], filter, accept }), expected.find(passes));

  const direction = new THREE.Vector3(...random.vector(1)).normalize();
  const origin = new THREE.Vector3(...random.vector(3)).addScaledVector(direction, -5);
  const free = new THREE.Raycaster(
    origin,
    direction,
    random.between(0, 4),
    random.choice([7, Infinity]),
  );
  free.layers.mask = 1 + random.below(3);
  agree('raycast', picker.raycast(free), drawnCrossings(THREE, scene, free)[0]);
  return expected[0];
}

for (const [{ THREE, createScenePicker, name }, seeds] of [
  [NEWEST, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]],
  [OLDEST, [11, 12, 13, 14]],
]) {
  test(`${name}: every query agrees with a Raycaster after each edit`, async () => {
    const kinds = new Set();
    let hits = 0;
    for (const seed of seeds) {
      const world = randomWorld(THREE, seed);
      let { camera } = world;
      const picker = await createScenePicker({ scene: world.scene, camera, viewport: VIEWPORT });
      for (let step = 0; step < 40; step++) {
        const edits = Array.from({ length: 1 + world.random.below(3) }, world.edit);
        // Half of the scenes are on a turntable, which stops now and then.
        if (seed % 2 === 0 && step % 10 < 7) world.scene.rotateY(0.1);
        if (camera === world.camera) picker.update();
        else picker.setCamera((camera = world.camera));
        for (let n = 0; n < 8; n++) {
          const hit = compare(THREE, world, picker, `seed ${seed}, step ${step}: ${edits}`);
          if (!hit) continue;
          hits++;
          kinds.add(hit.object.parent.isLOD ? 'LOD' : hit.object.constructor.name);
        }
      }
      picker.dispose();
    }
    assert.ok(hits > 50 * seeds.length, `only ${hits} hits`);
    assert.deepEqual([...kinds].sort(), [
      'BatchedMesh',
      'InstancedMesh',
      'LOD',
      'Mesh',
      'SkinnedMesh',
    ]);
  });
}
