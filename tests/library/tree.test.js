// Picks stay cheap however the cubes got where they are. Work is counted, never timed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CAMERA, packed, standardPicker } from './support/expect.js';
import { seededRandom } from './support/random.js';

const COUNT = 10_000;
const REACH = 80;
const camera = { ...CAMERA, position: [0, 0, 2 * REACH], fov: 60, far: 1000 };

/** The boxes and cubes that a pick tests, on average, and what it finds. */
function survey(picker) {
  const random = seededRandom(1);
  const picks = Array.from({ length: 200 }, () =>
    picker.explain(random.between(200, 600), random.between(100, 500), { id: 0 }),
  );
  const work = picks.reduce((sum, { search }) => sum + search.boxTests + search.cubeTests, 0);
  return { work: work / picks.length, hits: picks.map(({ hit }) => hit) };
}

const matrixAt = (position) => packed(1, () => position);
const drift = (positions, speeds) =>
  positions.forEach((position, id) => {
    for (let k = 0; k < 3; k++) {
      if (Math.abs(position[k] + speeds[id][k]) > REACH) speeds[id][k] *= -1;
      position[k] += speeds[id][k];
    }
  });

const HISTORIES = {
  'each cube jumps twenty times': (picker, positions, random) => {
    for (let move = 0; move < 20 * COUNT; move++) {
      const id = move % COUNT;
      positions[id] = random.vector(REACH);
      picker.updateCube(id, { matrix: matrixAt(positions[id]) });
    }
  },
  'each cube drifts, one at a time': (picker, positions, random) => {
    const speeds = positions.map(() => random.vector(2));
    for (let frame = 0; frame < 40; frame++) {
      drift(positions, speeds);
      positions.forEach((position, id) => picker.updateCube(id, { matrix: matrixAt(position) }));
      picker.pick(400, 300);
    }
  },
  'all drift together for 300 frames': (picker, positions, random) => {
    const speeds = positions.map(() => random.vector(0.5));
    for (let frame = 0; frame < 300; frame++) {
      drift(positions, speeds);
      picker.updateCubes(packed(COUNT, (id) => positions[id]));
      picker.pick(400, 300);
    }
  },
  'all start hidden, and appear one at a time': (picker, positions) => {
    picker.setCubes({ matrices: new Float32Array(16 * COUNT) });
    positions.forEach((position, id) => picker.updateCube(id, { matrix: matrixAt(position) }));
  },
  'all start in a heap, and scatter at once': (picker, positions) => {
    picker.setCubes({ matrices: packed(COUNT, () => [0, 0, 0]) });
    picker.updateCubes(packed(COUNT, (id) => positions[id]));
  },
  'all come from a billion units away, one at a time': (picker, positions) => {
    const far = (id) => positions[id].map((value) => value + 1e9);
    picker.setCubes({ matrices: packed(COUNT, far, Float64Array) });
    positions.forEach((position, id) => picker.updateCube(id, { matrix: matrixAt(position) }));
  },
};

for (const [name, live] of Object.entries(HISTORIES)) {
  test(`${name}: the answers of a new tree, for at most three times its work`, async () => {
    const random = seededRandom(2);
    const positions = Array.from({ length: COUNT }, () => random.vector(REACH));
    const build = () =>
      standardPicker({ camera, cubes: { matrices: packed(COUNT, (id) => positions[id]) } });
    const picker = await build();
    live(picker, positions, random);
    const [worn, fresh] = [survey(picker), survey(await build())];
    assert.deepEqual(worn.hits, fresh.hits);
    assert.ok(fresh.work < COUNT / 40, `a new tree makes ${fresh.work} tests`);
    assert.ok(worn.work < 3 * fresh.work, `${worn.work} tests against ${fresh.work}`);
  });
}
