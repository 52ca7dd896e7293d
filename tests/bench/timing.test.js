import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SlicedClock } from './timing.js';

test("the clock covers every item, and keeps each slice's best pass", (t) => {
  let [now, pass] = [0, 0];
  t.mock.method(performance, 'now', () => now);
  const done = [];
  const clock = new SlicedClock(10, 4, (from, to) => {
    done.push([from, to]);
    // Each item takes 2 ms, and each pass is held up in another slice.
    now += 2 * (to - from) + (from === 4 * pass ? 100 : 0);
  });
  clock.pass();
  assert.deepEqual(done.flat(), [0, 4, 4, 8, 8, 10]);
  assert.equal(clock.millisecondsEach, 12);
  pass++;
  clock.pass();
  assert.equal(clock.millisecondsEach, 2);
});
