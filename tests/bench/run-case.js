// Runs the contestants on one scene, one after another, and compares their answers.
import { fork } from 'node:child_process';
import { compareResults } from './compare.js';
import { runEmbree } from './contestants/embree.js';
import { CONTESTANTS } from './contestants/index.js';
import { median } from './measure.js';
import { makeScene } from './scenes.js';

/** Builds are repeated, each in a new process, up to this many times or milliseconds. */
const MOST_BUILDS = 5;
const BUILD_BUDGET = 4000;

export function runInNode(job) {
  return new Promise((resolve, reject) => {
    const child = fork(new URL('child.js', import.meta.url), [JSON.stringify(job)], {
      execArgv: ['--expose-gc', '--max-old-space-size=8192'],
      serialization: 'advanced',
    });
    let result;
    child.on('message', (message) => (result = message));
    child.on('error', reject);
    child.on('close', (code, signal) => {
      if (result) resolve(result);
      else reject(new Error(`${job.contestant} ended with ${signal ?? `status ${code}`}`));
    });
  });
}

async function runContestant(job, scene, run) {
  const { native, tree } = CONTESTANTS[job.contestant];
  if (native) return runEmbree(scene);
  const result = await run(job);
  if (!tree || !job.measures.includes('ready') || job.count < 100_000) return result;
  // A second build in one process would find its memory already mapped, which a user's does not.
  const builds = [result.readyMs];
  while (builds.length < MOST_BUILDS && (builds.length + 2) * builds[0] < BUILD_BUDGET) {
    for (let pair = 0; pair < 2; pair++) builds.push((await run({ ...job, measures: [] })).readyMs);
  }
  return { ...result, readyMs: median(builds) };
}

/** `run` measures one JavaScript contestant; `onResult` hears of each as it finishes. */
export async function runCase({ scene: name, count, measures, contestants }, run, onResult) {
  const scene = makeScene(name, count);
  const results = {};
  for (const contestant of contestants) {
    const job = { contestant, scene: name, count, measures };
    results[contestant] = await runContestant(job, scene, run);
    onResult(contestant, results[contestant]);
  }
  const agreement = compareResults(scene, results);
  const { ids } = Object.values(results)[0].answers.still;
  const hitShare = ids.filter((id) => id >= 0).length / ids.length;
  for (const result of Object.values(results)) {
    result.selected = result.selected?.length;
    delete result.answers;
  }
  return { scene: name, count, hitShare, results, ...agreement };
}
