// Times one contestant on one scene. It runs in Node and in a browser alike.
import { HEIGHT, makeScene, nudged, PIXELS, WIDTH } from './scenes.js';

/** The middle quarter of the screen on each axis. */
export const RECTANGLE = [(3 * WIDTH) / 8, (3 * HEIGHT) / 8, (5 * WIDTH) / 8, (5 * HEIGHT) / 8];
/** How many of the pixels are picked again to check that a move took effect. */
const CHECKED_AFTER_MOVE = 2000;
const CHECKED_SINGLY = 4;

/** The cubes that are moved one at a time for the check: those under the first few pixels. */
export const movedSingly = ({ ids }) => ids.slice(0, CHECKED_SINGLY).filter((id) => id >= 0);

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The median milliseconds of rounds that fill `budget`, and of at least `least` rounds. */
function medianTime(work, budget, least = 5) {
  const times = [];
  const end = performance.now() + budget;
  while (times.length < least || performance.now() < end)
    times.push(time(() => work(times.length)));
  return median(times);
}

/** Stores each answer, so that no pick can be optimised away. */
function pickInto(contestant, pixels, { ids, distances }) {
  for (let index = 0; index < ids.length; index++) {
    const hit = contestant.pick(pixels[2 * index], pixels[2 * index + 1]);
    ids[index] = hit ? contestant.idOf(hit) : -1;
    distances[index] = hit ? contestant.distanceOf(hit) : Infinity;
  }
}

const emptyAnswers = (count) => ({
  ids: new Int32Array(count),
  distances: new Float64Array(count),
});

function answersOf(contestant, pixels, count) {
  const answers = emptyAnswers(count);
  pickInto(contestant, pixels, answers);
  return answers;
}

/** Runs everything on a small scene first, so that the compilers have done their work. */
async function warmUp(Contestant, name, count) {
  const scene = makeScene(name, Math.min(count, 5000));
  for (let round = 0; round < 3; round++) {
    const contestant = new Contestant();
    await contestant.build(scene);
    medianTime(() => answersOf(contestant, scene.pixels, 50), 40, 1);
    if (scene.matrices) contestant.moveAll(scene.matrices);
    contestant.pick(WIDTH / 2, HEIGHT / 2);
    contestant.dispose?.();
  }
}

/** All the pixels, or for a slow contestant as many as it picks in a quarter of a second. */
function affordablePicks(contestant, pixels) {
  for (let count = 4; count < PIXELS; count *= 2) {
    if (time(() => answersOf(contestant, pixels, count)) > 250) return count;
  }
  return PIXELS;
}

function measurePicks(contestant, { pixels }, result) {
  const count = affordablePicks(contestant, pixels);
  const answers = emptyAnswers(count);
  pickInto(contestant, pixels, answers);
  const least = count < PIXELS ? 3 : 5;
  result.picks = count;
  result.pickUs =
    (1000 * medianTime(() => pickInto(contestant, pixels, answers), 500, least)) / count;
  result.answers.still = answers;
}

function measureBatch(contestant, { pixels }, result) {
  const batch = () => (result.answers.batch = contestant.pickMany(pixels));
  medianTime(batch, 100, 2);
  result.batchUs = (1000 * medianTime(batch, 500)) / PIXELS;
}

function measureRectangle(contestant, result) {
  result.rectangleUs =
    1000 * medianTime(() => (result.selected = contestant.pickRect(...RECTANGLE)), 200);
}

/** A prime stride visits the cubes out of order. Each lap moves them there or back. */
const singleMove = (step, count) => ({
  id: (step * 7919) % count,
  frame: Math.floor(step / count) % 2,
});

/** A move is timed together with the next pick, because a library may put its work off until then. */
function measureMoves(contestant, { matrices, pixels, count }, result) {
  const frames = [nudged(matrices), matrices];
  const checked = Math.min(result.picks, CHECKED_AFTER_MOVE);
  let step = 0;
  const pickNext = () => {
    const at = 2 * (step++ % PIXELS);
    result.hitsWhileMoving += contestant.pick(pixels[at], pixels[at + 1]) ? 1 : 0;
  };
  const moveOne = () => {
    const { id, frame } = singleMove(step, count);
    contestant.moveOne(id, frames[frame]);
    pickNext();
  };
  result.hitsWhileMoving = 0;
  for (const id of movedSingly(result.answers.still)) contestant.moveOne(id, frames[0]);
  result.answers.movedSingly = answersOf(contestant, pixels, CHECKED_SINGLY);

  const perRound = Math.max(1, Math.min(200, Math.floor(5 / medianTime(moveOne, 50, 1))));
  const moveSome = () => {
    for (let move = 0; move < perRound; move++) moveOne();
  };
  result.moveOneUs = (1000 * medianTime(moveSome, 300, 3)) / perRound;

  let frame = 0;
  const moveAll = () => {
    contestant.moveAll(frames[frame++ % 2]);
    pickNext();
  };
  result.moveAllMs = medianTime(moveAll, 600, 3);
  if (frame % 2 === 0) moveAll();
  result.answers.moved = answersOf(contestant, pixels, checked);
}

/**
 * `measures` lists what to take besides the time until ready: pick, batch, rect, move.
 * `memory`, if given, returns the bytes in use: { wasm, resident, peakResident }.
 */
export async function measure(Contestant, { scene: name, count, measures }, memory) {
  await warmUp(Contestant, name, count);
  const scene = makeScene(name, count);
  const contestant = new Contestant();
  const result = { answers: {} };
  globalThis.gc?.();
  const before = memory?.();

  const start = performance.now();
  await contestant.build(scene);
  contestant.pick(WIDTH / 2, HEIGHT / 2);
  result.readyMs = performance.now() - start;
  if (memory) result.residentBytes = memory().peakResident - before.resident;
  if (measures.length === 0) return result;

  if (scene.writeFrame) await contestant.liveThrough?.(scene);
  measurePicks(contestant, scene, result);
  if (scene.matrices) {
    if (measures.includes('batch') && contestant.pickMany) measureBatch(contestant, scene, result);
    if (measures.includes('rect') && contestant.pickRect) measureRectangle(contestant, result);
    if (measures.includes('move')) measureMoves(contestant, scene, result);
  }
  result.wasmBytes = memory?.().wasm;
  return result;
}
