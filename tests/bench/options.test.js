import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DIST } from '../support/paths.js';
import { parseOptions, UsageError } from './options.js';

const parse = (line, ...more) => parseOptions([...line.split(' '), ...more]);

test('options narrow the run, and raypick stays the reference', () => {
  const { cases, parts } = parse('--scenes Grid --sizes 30,1.5k,1e6 --contestants rapier,raypick');
  assert.deepEqual(parts, ['node']);
  assert.deepEqual(
    cases.map(({ count }) => count),
    [30, 1500, 1_000_000],
  );
  assert.deepEqual(cases[0].contestants, ['raypick', 'rapier']);
});

test('a contestant is left out of the scenes that it cannot hold', () => {
  const { cases } = parse('--scenes forest,editor --contestants raypick,embree');
  assert.deepEqual(
    cases.map(({ contestants }) => contestants),
    [['raypick', 'embree'], ['raypick']],
  );
});

test('a baseline replaces the peers, at every measure', () => {
  const [each] = parse('--scenes grid --baseline', DIST).cases;
  assert.deepEqual(each.contestants, ['raypick', 'baseline']);
  for (const measure of ['ready', 'options', 'move']) assert.ok(each.measures.includes(measure));
});

test('bad options are refused, by name', () => {
  for (const line of [
    '--scenes x',
    '--sizes 0',
    '--sizes 5m',
    '--write --sizes 30',
    '--from run.json --contestants raypick',
    '--contestants rapier --scenes forest',
    '--baseline nowhere',
    '--laps 0',
    '--fast',
  ]) {
    const isNamed = (error) =>
      error instanceof UsageError && error.message.includes(line.split(' ')[0]);
    assert.throws(() => parse(line), isNamed, line);
  }
});
