import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertKept, plain } from './records.js';

const hit = { id: 3, point: [1, 2, 3], far: Infinity, ids: Int32Array.of(1), miss: null };
const then = plain({ names: { methods: ['pick', 'project'] }, values: { hit } });
const withHit = (changes) => ({ ...then, values: { hit: { ...hit, ...changes } } });

test('new names, new keys and rounding keep to a record', () => {
  assertKept(then, { ...withHit({}), names: { methods: ['more', 'project', 'pick'], new: [] } });
  assertKept(then, withHit({ more: 1, point: [1 + 1e-9, 2, 3] }));
});

test('a lost name or key, and another value, length or type, do not', () => {
  assert.throws(() => assertKept(then, { ...then, names: { methods: ['pick'] } }), /project/);
  for (const changes of [
    { id: undefined },
    { id: '3' },
    { point: [1.00001, 2, 3] },
    { point: [1, 2, 3, 4] },
    { far: 1e300 },
    { ids: Uint32Array.of(1) },
    { miss: {} },
  ]) {
    assert.throws(() => assertKept(then, withHit(changes)), RegExp(`/hit/${Object.keys(changes)}`));
  }
});
