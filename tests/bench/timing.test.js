import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RepeatedClock, SlicedClock } from './timing.js';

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

test('repeated work counts by its mean when it is quick, and by its best lap', (t) => {
  let [now, step, slowdown] = [0, 0, 2];
  t.mock.method(performance, 'now', () => now);
  // Three steps in four take 1/64 ms, and the fourth 5/64.
  const clock = new RepeatedClock(() => (now += (slowdown * (step++ % 4 ? 1 : 5)) / 64));
  clock.lap();
  assert.equal(clock.milliseconds, 4 / 64);
  for (slowdown of [1, 3]) clock.lap();
  assert.equal(clock.milliseconds, 2 / 64);
});
