import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseOptions, UsageError } from './options.js';
import { losses } from './report/report.js';
import { targetRows } from './report/targets.js';

const results = {
  raypick: { pickUs: 1, batchUs: 0.9, readyMs: 50, moveAllMs: 5, wasmBytes: 2e8 },
  three: { pickUs: 9000, readyMs: 20, moveAllMs: 9 },
  rapier: { pickUs: 5.99, readyMs: 400, moveAllMs: 20 },
  embree: { pickUs: 0.4, readyMs: 1 },
};
const run = { cases: [{ scene: 'uniform', count: 1_000_000, results }] };

test('targets are judged against the right rival, and a near miss is a miss', () => {
  assert.deepEqual(
    targetRows(run).map(([, measured, , , verdict]) => [measured, verdict]),
    [
      ['5.9×', '**must missed**'],
      ['4.0×', 'must met, aim missed'],
      ['8.0×', 'aim met'],
      ['2.25×', '**must missed**'],
      ['200 B', 'must met, aim missed'],
    ],
  );
});

test('every loss is listed, also to a peer without a tree', () => {
  const rows = [
    { measure: 'Hover', cubes: 30, raypick: 3, three: 2 },
    { measure: 'Hover', cubes: 300, raypick: 3, three: 4 },
    { measure: 'Hover', cubes: 3000, raypick: 8, three: 2 },
  ];
  assert.deepEqual(losses({ ...run, page: { rows } }), [
    ['Ready', 'three.js Raycaster', '2.5× (Uniform field, 1,000,000 cubes)'],
    ['Hover', 'three.js', '1.5× (30 cubes), 4.0× (3,000 cubes)'],
  ]);
});

test('options narrow the run, and raypick stays the reference', () => {
  const { cases, parts } = parseOptions(
    '--scenes Grid --sizes 30,1.5k,1e6 --contestants rapier,raypick'.split(' '),
  );
  assert.deepEqual(parts, ['node']);
  assert.deepEqual(
    cases.map(({ count }) => count),
    [30, 1500, 1_000_000],
  );
  assert.deepEqual(cases[0].contestants, ['raypick', 'rapier']);
});

test('bad options are refused', () => {
  for (const line of ['--scenes x', '--sizes 0', '--sizes 5m', '--sizes 30 --write', '--fast']) {
    assert.throws(() => parseOptions(line.split(' ')), UsageError, line);
  }
});
