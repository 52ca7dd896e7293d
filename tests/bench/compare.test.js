// The benchmark's check of the answers has to pass right ones and fail wrong ones.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compose } from '../library/support/vectors.js';
import { runCase } from './case.js';
import { compareAnswers, compareResults } from './compare.js';
import Raypick from './contestants/raypick.js';
import { Trial } from './trial.js';

// The middle pixel looks down -z from 10, through cube 0 at distance 9 and cube 1 at 14.
const sceneWith = (frontX) => ({
  camera: { z: 10, far: 100 },
  pixels: Float64Array.of(640, 360),
  matrices: Float64Array.from(
    [
      [frontX, 0, 0],
      [0, 0, -5],
      [9, 0, 0],
    ].flatMap((position) => compose({ position })),
  ),
});
const answer = (id, distance) => ({ ids: [id], distances: [distance] });
const problems = (scene, a, b) => compareAnswers(scene, answer(...a), answer(...b)).problems;

test('equal answers agree, to single precision', () => {
  assert.deepEqual(problems(sceneWith(0), [0, 9], [0, 9.000001]), []);
  assert.deepEqual(problems(sceneWith(5), [1, 14], [1, 14]), []);
});

for (const [fault, wrong] of Object.entries({
  'a miss': [-1, Infinity],
  'the cube behind': [1, 14],
  'a cube off the ray': [2, 9],
  'a cube that does not exist': [3, 9],
  'too short a distance': [0, 8.99],
  'the far face': [0, 11],
  'NaN for a distance': [0, NaN],
})) {
  test(`${fault} is a disagreement, whichever side gives it`, () => {
    assert.equal(problems(sceneWith(0), [0, 9], wrong).length, 1);
    assert.equal(problems(sceneWith(0), wrong, [0, 9]).length, 1);
  });
}

test('a ray may fall either side of an edge only if it grazes it', () => {
  assert.deepEqual(problems(sceneWith(1.00001), [0, 9], [1, 14]), []);
  assert.equal(problems(sceneWith(1.001), [0, 9], [1, 14]).length, 1);
  assert.equal(problems(sceneWith(0.999), [0, 9], [1, 14]).length, 1);
});

test('one that leaks may give the far face, but only after a way in by an edge', () => {
  // Turned by 45°, the cube has an edge towards the eye and another at the back.
  const rotation = [0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)];
  const count = (x, far, quirks) => {
    const matrices = Float64Array.from(compose({ position: [x, 0, 0], rotation }));
    const [near, leaked] = [answer(0, 10 - Math.SQRT2 + x), answer(0, far)];
    return compareAnswers({ ...sceneWith(0), matrices }, near, leaked, quirks).problems.length;
  };
  assert.equal(count(0, 10 + Math.SQRT2, { leaks: true }), 0);
  assert.equal(count(0, 10 + Math.SQRT2, {}), 1);
  assert.equal(count(0, 10, { leaks: true }), 1);
  assert.equal(count(0.1, 9.9 + Math.SQRT2, { leaks: true }), 1);
});

test('a wrong triangle is a disagreement', () => {
  const positions = Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0, 2, 1, 0);
  const mesh = { positions, indices: [0, 1, 2, 1, 3, 2] };
  const scene = { ...sceneWith(0), matrices: undefined, mesh };
  assert.deepEqual(problems(scene, [0, 10], [0, 10]), []);
  assert.equal(problems(scene, [0, 10], [1, 10]).length, 1);
});

test('a rectangle that lacks a cube picked inside it is a disagreement', () => {
  const check = (selected) =>
    compareResults(sceneWith(0), { raypick: { answers: { still: answer(0, 9) }, selected } });
  assert.deepEqual(check([0, 1]).problems, []);
  assert.deepEqual(check([1]).problems, ["raypick's rectangle lacks cube 0"]);
});

test('a run catches a contestant that skips its moves, and no other', async () => {
  class Lazy extends Raypick {
    moveAll() {}
  }
  const standIns = { raypick: Raypick, three: Raypick, rapier: Lazy };
  const { problems } = await runCase(
    { scene: 'uniform', count: 300, measures: ['move'], contestants: Object.keys(standIns) },
    (job) => new Trial(standIns[job.contestant], job),
  );
  assert.ok(problems.length > 0);
  for (const problem of problems) assert.match(problem, /^raypick and rapier \(moved\)/);
});
