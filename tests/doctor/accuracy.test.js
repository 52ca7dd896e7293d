// The promises of docs/doctor.md, on fewer cases than measure.js takes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  describeTrial,
  runStrangers,
  runTrials,
  SETS,
  share,
  SHORTFALLS,
} from './support/trials.js';

function assertShare(trials, outcomes, least, most = 1) {
  const found = share(trials, ...outcomes);
  const failures = trials.filter(({ outcome }) => !['named', 'listed'].includes(outcome));
  const report = `${outcomes.join(' or ')}: ${found}\n${failures.map(describeTrial).join('\n')}`;
  assert.ok(found >= least && found <= most, report);
}

test('a right picker is called right, however it is written', async () => {
  assertShare(await runTrials(SETS.none, 40), ['named'], 1);
});

test('98% of single mistakes and 90% of pairs are named or listed, and under 1% misnamed', async () => {
  const [singles, pairs] = [await runTrials(SETS.single, 8), await runTrials(SETS.pair, 1)];
  const tried = (trials) => new Set(trials.map(({ truth }) => truth.join())).size;
  assert.equal(tried(singles), 14);
  assert.ok(tried(pairs) >= 88);
  assertShare(singles, ['named', 'listed'], 0.98);
  assertShare(pairs, ['named', 'listed'], 0.9);
  assertShare([...singles, ...pairs], ['wrong'], 0, 0.01);
});

test('a bug that has no name is unknown', async () => {
  assertShare(await runStrangers(2), ['named'], 1);
});

for (const [name, change] of Object.entries(SHORTFALLS)) {
  test(`with ${name}, it blames no right picker and seldom the wrong cause`, async () => {
    assertShare(await runTrials(SETS.none, 10, { change }), ['wrong'], 0, 0);
    assertShare(await runTrials(SETS.single, 2, { change }), ['wrong'], 0, 0.03);
  });
}
