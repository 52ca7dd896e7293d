// Pickers that are dropped without dispose() do not use up the memory, with no help from the test.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { at, packed, standardPicker } from './support/expect.js';

// A quarter of the real 2 GiB, so that it is reached in a quarter of the time.
setFlagsFromString('--wasm-max-mem-pages=8192');

test('105 pickers, each a fourteenth of all the memory, are made and dropped in one task', async () => {
  const kept = await standardPicker({ cubes: [at(0, 0, 1)] });
  const matrices = packed(250_000, (id) => [3 * (id % 500), 3 * Math.floor(id / 500), 0]);
  for (let made = 0; made < 105; made++) {
    const picker = await standardPicker({ cubes: { matrices } });
    assert.equal(picker.pick(400, 300).distance, 9);
  }
  assert.equal(kept.pick(400, 300).distance, 8);
  kept.updateCube(0, { position: [0, 0, 2] });
  assert.equal(kept.pick(400, 300).distance, 7);
});
