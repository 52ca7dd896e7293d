// Runs the contestants on one scene, and compares their answers. Only one works at a time, and they
// take turns, so a spell in which the machine is slow falls on all of them.
import { compareResults } from './compare.js';
import { CONTESTANTS } from './contestants/index.js';
import { makeScene } from './scenes.js';

const LAPS = 5;
/** A build that has a target is repeated, unless it takes longer than this many milliseconds. */
const LONGEST_REPEATED = 3000;
const BUILDS = 3;

/** A second build in one process would find its memory already mapped, which a user's does not. */
async function buildAfresh(start, job, scene) {
  const trial = await start(job, scene);
  try {
    return await trial.build();
  } finally {
    await trial.close?.();
  }
}

async function measureAll({ contestants, ...job }, scene, start, progress) {
  const [trials, readyMs, results] = [{}, {}, {}];
  const isRebuilt = (name) =>
    CONTESTANTS[name].tree &&
    job.measures.includes('ready') &&
    job.count >= 100_000 &&
    readyMs[name] < LONGEST_REPEATED;
  try {
    for (const contestant of contestants) {
      trials[contestant] = await start({ ...job, contestant }, scene);
      readyMs[contestant] = await trials[contestant].build();
      progress.built?.(contestant, readyMs[contestant]);
    }
    for (let lap = 1; lap <= LAPS; lap++) {
      for (const contestant of contestants) await trials[contestant].lap();
      for (const contestant of lap < BUILDS ? contestants.filter(isRebuilt) : []) {
        const again = await buildAfresh(start, { ...job, contestant }, scene);
        readyMs[contestant] = Math.min(readyMs[contestant], again);
      }
      progress.lapped?.(lap, LAPS);
    }
    for (const name of contestants) {
      results[name] = { ...(await trials[name].finish()), readyMs: readyMs[name] };
      progress.finished?.(name, results[name]);
    }
    return results;
  } finally {
    await Promise.all(Object.values(trials).map((trial) => trial.close?.()));
  }
}

/** `start(job, scene)` gives a Trial, or a stand-in for one that lives in another process. */
export async function runCase(each, start, progress = {}) {
  const scene = makeScene(each.scene, each.count);
  const results = await measureAll(each, scene, start, progress);
  const agreement = compareResults(scene, results);
  const { ids } = Object.values(results)[0].answers.still;
  const hitShare = ids.filter((id) => id >= 0).length / ids.length;
  for (const result of Object.values(results)) {
    result.selected = result.selected?.length;
    delete result.answers;
  }
  return { scene: each.scene, count: each.count, hitShare, results, ...agreement };
}
