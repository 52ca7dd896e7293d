// One contestant on one scene: `build`, then `lap` several times, then `finish`. It runs in Node
// and in a browser alike.
import { DRIFT_FRAMES, HEIGHT, makeScene, nudged, PIXELS, WIDTH } from './scenes.js';
import { least, median, rounds, SlicedClock, time } from './timing.js';

/** The middle quarter of the screen on each axis. */
export const RECTANGLE = [(3 * WIDTH) / 8, (3 * HEIGHT) / 8, (5 * WIDTH) / 8, (5 * HEIGHT) / 8];
/** How many of the pixels are picked again to check that a move took effect. */
const CHECKED_AFTER_MOVE = 2000;
const CHECKED_SINGLY = 4;

// In milliseconds.
const SLICE = 1;
const BATCH_LAP = 120;
/** A contestant that would take longer over all the pixels gets those of a short pass. */
const LONGEST_PASS = 700;
const SHORT_PASS = 200;

/** The cubes that are moved one at a time for the check: those under the first few pixels. */
export const movedSingly = ({ ids }) => ids.slice(0, CHECKED_SINGLY).filter((id) => id >= 0);

const emptyAnswers = (count) => ({
  ids: new Int32Array(count),
  distances: new Float64Array(count),
});

/** Stores each answer, so that no pick can be optimised away. */
function pickInto(contestant, pixels, { ids, distances }, from, to) {
  for (let index = from; index < to; index++) {
    const hit = contestant.pick(pixels[2 * index], pixels[2 * index + 1]);
    ids[index] = hit ? contestant.idOf(hit) : -1;
    distances[index] = hit ? contestant.distanceOf(hit) : Infinity;
  }
}

function answersOf(contestant, pixels, count) {
  const answers = emptyAnswers(count);
  pickInto(contestant, pixels, answers, 0, count);
  return answers;
}

/** Runs everything on a small scene first, so that the compilers have done their work. */
async function warmUp(Contestant, name, count) {
  const scene = makeScene(name, Math.min(count, 5000));
  for (let round = 0; round < 3; round++) {
    const contestant = new Contestant();
    await contestant.build(scene);
    rounds(() => answersOf(contestant, scene.pixels, 20), 40);
    if (scene.matrices) contestant.moveAll(scene.matrices);
    contestant.pick(WIDTH / 2, HEIGHT / 2);
    contestant.dispose?.();
  }
}

/** Roughly how many milliseconds a pick takes. */
function estimatePick(contestant, pixels) {
  for (let count = 1; ; count *= 2) {
    const taken = least(rounds(() => answersOf(contestant, pixels, count), 20, 2));
    if (taken > SLICE || 2 * count > PIXELS) return taken / count;
  }
}

/** A move is timed together with the next pick, because a library may put its work off until then. */
function measureMoves(contestant, { matrices, pixels, count }, result) {
  const frames = [nudged(matrices), matrices];
  let step = 0;
  const pickNext = () => {
    const at = 2 * (step++ % PIXELS);
    result.hitsWhileMoving += contestant.pick(pixels[at], pixels[at + 1]) ? 1 : 0;
  };
  // A prime stride visits the cubes out of order. Each time round moves them there or back.
  const moveOne = () => {
    contestant.moveOne((step * 7919) % count, frames[Math.floor(step / count) % 2]);
    pickNext();
  };
  result.hitsWhileMoving = 0;
  contestant.prepareToMove?.();
  for (const id of movedSingly(result.answers.still)) contestant.moveOne(id, frames[0]);
  result.answers.movedSingly = answersOf(contestant, pixels, CHECKED_SINGLY);

  const perRound = Math.ceil(SLICE / Math.max(0.002, median(rounds(moveOne, 50))));
  const moveSome = () => {
    for (let move = 0; move < perRound; move++) moveOne();
  };
  result.moveOneUs = (1000 * median(rounds(moveSome, 200, 3))) / perRound;

  let frame = 0;
  const moveAll = () => {
    contestant.moveAll(frames[frame++ % 2]);
    pickNext();
  };
  // One that takes seconds is far from being the quickest, and is timed once.
  const first = time(moveAll);
  result.moveAllMs = first > 3000 ? first : least(rounds(moveAll, 500, 4));
  if (frame % 2 === 0) moveAll();
  result.answers.moved = answersOf(contestant, pixels, Math.min(result.picks, CHECKED_AFTER_MOVE));
}

/** Starts again from the first frame, and returns the mean time of a frame's move and pick. */
async function liveThrough(contestant, scene) {
  const matrices = scene.writeFrame(0, scene.matrices.slice());
  contestant.dispose?.();
  await contestant.build({ ...scene, matrices });
  let total = 0;
  for (let frame = 1; frame <= DRIFT_FRAMES; frame++) {
    scene.writeFrame(frame, matrices);
    total += time(() => {
      contestant.moveAll(matrices);
      contestant.pick(scene.pixels[2 * frame], scene.pixels[2 * frame + 1]);
    });
  }
  return total / DRIFT_FRAMES;
}

export class Trial {
  result = { answers: {} };

  /**
   * The job's `measures` may list batch, rect and move; a pick and the build are always timed.
   * `memory`, if given, returns the bytes in use: { wasm, resident, peakResident }.
   */
  constructor(Contestant, job, memory) {
    Object.assign(this, { Contestant, job, memory });
  }

  /** Returns the milliseconds until the first answer. */
  async build() {
    await warmUp(this.Contestant, this.job.scene, this.job.count);
    this.scene = makeScene(this.job.scene, this.job.count);
    this.contestant = new this.Contestant();
    globalThis.gc?.();
    const before = this.memory?.();

    const start = performance.now();
    await this.contestant.build(this.scene);
    this.contestant.pick(WIDTH / 2, HEIGHT / 2);
    const taken = performance.now() - start;
    if (before) this.result.residentBytes = this.memory().peakResident - before.resident;
    return taken;
  }

  async lap() {
    this.clock ??= await this.#prepareLaps();
    const { contestant, scene, result } = this;
    this.clock.pass();
    // That pass has filled the caches again, unless every pick reads the whole scene.
    if (result.picks > 1000) this.clock.pass();
    if (!this.#takes('batch', 'pickMany')) return;
    const batch = () => (result.answers.batch = contestant.pickMany(scene.pixels));
    const taken = (1000 * least(rounds(batch, BATCH_LAP, 2))) / PIXELS;
    result.batchUs = Math.min(result.batchUs ?? Infinity, taken);
  }

  /** Returns the figures, and the answers to check. */
  finish() {
    const { contestant, scene, result } = this;
    result.pickUs = 1000 * this.clock.millisecondsEach;
    if (this.#takes('rect', 'pickRect')) {
      const select = () => (result.selected = contestant.pickRect(...RECTANGLE));
      result.rectangleUs = 1000 * median(rounds(select, 200, 5));
    }
    if (this.#takes('move', 'moveAll')) measureMoves(contestant, scene, result);
    result.wasmBytes = this.memory?.().wasm;
    return result;
  }

  #takes(measure, method) {
    return this.scene.matrices && this.job.measures.includes(measure) && this.contestant[method];
  }

  async #prepareLaps() {
    const { contestant, scene, result } = this;
    if (scene.writeFrame && contestant.livesThroughDrift) {
      result.driftFrameMs = await liveThrough(contestant, scene);
    }
    // The build's garbage is not the picks' to pay for.
    globalThis.gc?.();
    const each = estimatePick(contestant, scene.pixels);
    const fewer = Math.max(CHECKED_SINGLY, Math.floor(SHORT_PASS / each));
    result.picks = PIXELS * each <= LONGEST_PASS ? PIXELS : fewer;
    const answers = (result.answers.still = emptyAnswers(result.picks));
    return new SlicedClock(result.picks, Math.ceil(SLICE / each), (from, to) =>
      pickInto(contestant, scene.pixels, answers, from, to),
    );
  }
}
