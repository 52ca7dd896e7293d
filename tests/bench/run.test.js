// A run survives a step that fails, and can be finished later.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { planCases } from './plan.js';
import { stepsLeft, stepsOf, stepTitle, takeSteps } from './run.js';
import { sampleRun } from './sample-run.js';

test('steps replace their own figures, and only those that went wrong are left to do', async () => {
  const [run, fresh] = [sampleRun(1), sampleRun(2)];
  assert.deepEqual(stepsLeft(run), []);
  const steps = stepsOf(['page', 'node'], planCases({ scenes: ['forest', 'cloth', 'editor'] }));
  const recorded = [];
  const measure = async ({ scene }) => {
    if (!scene || scene === 'forest') throw new Error('Out of order.');
    const result = fresh.cases.find((each) => each.scene === scene);
    return scene === 'cloth' ? { ...result, problems: ['a disagreement'] } : result;
  };
  const problems = await takeSteps(run, steps, measure, (step) => recorded.push(step));

  assert.deepEqual(recorded, steps);
  assert.equal(problems.length, 3);
  assert.deepEqual(stepsLeft(run).map(stepTitle), [
    'Forest, 5,000 trees',
    'Cloth, 100,000 triangles',
    'page',
  ]);
  const picks = (scene) =>
    run.cases.filter((each) => each.scene === scene).map(({ results }) => results.raypick.pick);
  assert.deepEqual([picks('editor'), picks('lasso'), picks('forest')], [[2], [1], []]);
});
