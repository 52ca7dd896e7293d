// The picker agrees with brute force, for each test and query, on any camera, under random edits.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertBatchMatches, assertClose, packed, standardPicker } from './support/expect.js';
import { depthOf, pixelOf } from './support/lens.js';
import { seededRandom } from './support/random.js';
import { TESTS } from './support/shapes.js';
import { property, underRandomEdits } from './support/world.js';

const TOLERANCE = 1e-7;

for (const [index, name] of TESTS.entries()) {
  const seed = 1000 * index;
  describe(`the ${name} test`, () => {
    test('pick and pickAll', () =>
      property(seed, {}, (world) => {
        const { picker, oracle } = world;
        const [pixel, options] = [world.pixel(-10), world.options(name)];
        const all = [...pixel, { ...options, every: world.random.chance(0.5) }];
        const expected = oracle.pickAll(...all);
        assertClose(picker.pickAll(...all), expected, TOLERANCE, all);
        assertClose(picker.pick(...pixel, options), expected[0] ?? null, TOLERANCE, all);
        return expected.length > 0;
      }));

    test('pickRay and pickRayAll', () =>
      property(seed + 100, {}, (world) => {
        const { picker, oracle, random } = world;
        const [ray, options] = [[random.vector(12), world.direction()], world.options(name)];
        const all = [...ray, { ...options, every: random.chance(0.5) }];
        const expected = oracle.pickRayAll(...all);
        assertClose(picker.pickRayAll(...all), expected, TOLERANCE, all);
        assertClose(picker.pickRay(...ray, options), expected[0] ?? null, TOLERANCE, all);
        return expected.length > 0;
      }));

    test('pickMany, with and without meshes', () =>
      property(seed + 200, { worlds: 3, edits: 20 }, (world) => {
        const [options, meshes] = [world.options(name), world.random.chance(0.5)];
        const pixels = Array.from({ length: world.random.below(20) }, () => world.pixel(-10));
        const hits = pixels.map((pixel) =>
          world.oracle.pickAll(...pixel, options).find(({ kind }) => meshes || kind === 'cube'),
        );
        const ids = hits.map((hit) => hit?.id ?? -1);
        const distances = hits.map((hit) => hit?.distance ?? Infinity);
        const picks = world.picker.pickMany(pixels.flat(), { ...options, meshes });
        assertClose(picks, { ids, distances }, TOLERANCE, options);
        assert.equal(Object.keys(picks).length, meshes ? 4 : 2);
        hits.forEach((hit, at) => {
          if (!hit || !meshes) return;
          const expected = [hit.kind === 'mesh' ? 1 : 0, hit.instance ?? 0];
          assert.deepEqual([picks.kinds[at], picks.instances[at]], expected);
        });
        return hits.some(Boolean);
      }));
  });
}

test('a deep tree: pick, pickAll, pickRect and pickRegion among 3,000 cubes', () =>
  property(6000, { worlds: 2, edits: 20, most: 3000, reach: 40 }, (world) => {
    const query = [...world.pixel(), world.options(world.random.choice(TESTS))];
    const expected = world.oracle.pickAll(...query);
    assertClose(world.picker.pickAll(...query), expected, 1e-6, query);
    assertClose(world.picker.pick(...query), expected[0] ?? null, 1e-6, query);
    if (world.random.chance(0.05)) {
      const corners = [...world.pixel(), ...world.pixel()];
      assert.deepEqual([...world.picker.pickRect(...corners)], world.oracle.pickRect(...corners));
      const region = world.region();
      assertClose(world.picker.pickRegion(region), world.oracle.pickRegion(region), 0, region);
    }
    return expected.length > 0;
  }));

test('a large batch gives exactly what single picks give', () =>
  underRandomEdits(7000, { worlds: 2, edits: 4, most: 3000, reach: 40 }, (world) => {
    const pixels = Array.from({ length: 3001 }, () => world.pixel(-5));
    assertBatchMatches(world.picker, pixels);
    assertBatchMatches(world.picker, pixels, { test: world.random.choice(TESTS) });
  }));

test('so does a batch that is sorted and taken in pieces', async () => {
  const random = seededRandom(7100);
  const picker = await standardPicker({
    viewport: { x: 30, y: -20, width: 700, height: 500 },
    cubes: { matrices: packed(40_000, () => random.vector(150)) },
  });
  for (let id = 0; id < 40_000; id += 3) picker.updateCube(id, { pickable: false });
  const anywhere = () => [random.between(0, 800), random.between(-50, 550)];
  for (const count of [1, 31, 33, 70_001]) {
    const pixels = Array.from({ length: count }, anywhere);
    assert.ok(assertBatchMatches(picker, pixels) >= Math.floor(count / 40));
  }
  assert.equal(assertBatchMatches(picker, Array(99).fill([-1e300, 1e300])), 0);
  picker.dispose();
});

test('rayAt and project, on every form of camera', () =>
  property(8000, { worlds: 40, most: 2 }, (world) => {
    const { picker, oracle, random } = world;
    const pixel = world.pixel(-50);
    const { origin, direction } = oracle.rayAt(...pixel);
    assertClose(picker.rayAt(...pixel), { origin, direction }, 1e-9, world.camera.input);

    const point = random.vector(15);
    const [x, y] = pixelOf(oracle.lens, oracle.viewport, point);
    const depth = depthOf(oracle.lens, point);
    const { x: left = 0, y: top = 0, width, height } = oracle.viewport;
    const isOnScreen = x > left && x < left + width && y > top && y < top + height;
    const visible = isOnScreen && depth > oracle.lens.near && depth < oracle.lens.far;
    const isInFront = oracle.lens.orthographic || depth > 0.01;
    assertClose(picker.project(point), isInFront ? { x, y, visible } : { visible }, 1e-5, point);
    return visible;
  }));
