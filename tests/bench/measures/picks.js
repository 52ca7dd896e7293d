// Picks in a scene that stands still.
import { DRIFT_FRAMES } from '../scenes/cubes.js';
import { PIXELS } from '../scenes/view.js';
import { least, rounds, SLICE, SlicedClock, time } from '../timing.js';

// In milliseconds. A contestant that would take longer over all the pixels gets a short pass.
const LONGEST_PASS = 400;
const SHORT_PASS = 150;
const WARM_UP = 120;
export const FEWEST_PICKS = 4;
const BATCH = 1000;

export const emptyAnswers = (count) => ({
  ids: new Float64Array(count),
  distances: new Float64Array(count),
});

/** Every answer is stored, so that no pick can be optimised away. */
export function store(contestant, hit, { ids, distances }, index) {
  ids[index] = hit ? contestant.idOf(hit) : -1;
  distances[index] = hit ? contestant.distanceOf(hit) : Infinity;
}

function pickInto(contestant, pick, pixels, answers, from, to) {
  for (let index = from; index < to; index++) {
    store(
      contestant,
      pick.call(contestant, pixels[2 * index], pixels[2 * index + 1]),
      answers,
      index,
    );
  }
}

export function answersOf(contestant, pixels, count, pick = contestant.pick) {
  const answers = emptyAnswers(count);
  pickInto(contestant, pick, pixels, answers, 0, count);
  return answers;
}

/** Roughly how many milliseconds a pick takes. */
export function estimatePick(contestant, pixels, pick = contestant.pick) {
  for (let count = 1; ; count *= 2) {
    const taken = least(rounds(() => answersOf(contestant, pixels, count, pick), 10, 2));
    if (taken > SLICE || 2 * count > PIXELS) return taken / count;
  }
}

/** Times the contestant's method `pick` over the scene's pixels. */
export function timePicks(contestant, { pixels }, pick) {
  // Earlier garbage is not the picks' to pay for.
  globalThis.gc?.();
  // A collection can discard compiled code, and a cold estimate would cost a contestant its pixels.
  rounds(() => answersOf(contestant, pixels, FEWEST_PICKS, pick), WARM_UP);
  const each = estimatePick(contestant, pixels, pick);
  const fewer = Math.max(FEWEST_PICKS, Math.floor(SHORT_PASS / each));
  const count = PIXELS * each <= LONGEST_PASS ? PIXELS : fewer;
  const answers = emptyAnswers(count);
  const clock = new SlicedClock(count, Math.ceil(SLICE / each), (from, to) =>
    pickInto(contestant, pick, pixels, answers, from, to),
  );
  return {
    lap() {
      clock.pass();
      // That pass has filled the caches again, unless every pick reads the whole scene.
      if (count > 1000) clock.pass();
    },
    finish: () => ({ milliseconds: clock.millisecondsEach, answers }),
  };
}

/** Starts again from the first frame, and returns the mean time of a frame's move and pick. */
async function liveThrough(contestant, scene) {
  const state = { ...scene, matrices: scene.writeFrame(0, scene.matrices.slice()) };
  contestant.dispose?.();
  await contestant.build(state);
  let total = 0;
  for (let frame = 1; frame <= DRIFT_FRAMES; frame++) {
    scene.writeFrame(frame, state.matrices);
    total += time(() => {
      contestant.moveAll(state);
      contestant.pick(scene.pixels[2 * frame], scene.pixels[2 * frame + 1]);
    });
  }
  return total / DRIFT_FRAMES;
}

export async function timePlainPicks(contestant, scene) {
  const drifts = scene.writeFrame && contestant.livesThroughDrift;
  const more = drifts ? { driftFrame: await liveThrough(contestant, scene) } : {};
  const { lap, finish } = timePicks(contestant, scene, contestant.pick);
  return { lap, finish: () => ({ ...finish(), more }) };
}

/** In slices, as single picks are timed, so that the two can be compared. */
export function timeBatches(contestant, { pixels }) {
  const answers = contestant.pickMany(pixels);
  const clock = new SlicedClock(PIXELS, BATCH, (from, to) =>
    contestant.pickMany(pixels.subarray(2 * from, 2 * to)),
  );
  return {
    lap: () => [clock.pass(), clock.pass()],
    finish: () => ({ milliseconds: clock.millisecondsEach, answers }),
  };
}
