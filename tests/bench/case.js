// Runs the contestants on one scene, and compares their answers. Only one works at a time, and they
// take turns, so a spell in which the machine is slow falls on all of them.
import { compareResults } from './compare.js';
import { MEASURES } from './measures/index.js';
import { makeScene, SCENES } from './scenes/index.js';

/** A build is repeated, unless it takes longer than this many milliseconds. */
const LONGEST_REPEATED = 500;

/** A second build in one process would find its memory already mapped, which a user's does not. */
async function buildAfresh(start, job, scene) {
  const trial = await start(job, scene);
  try {
    return await trial.build();
  } finally {
    await trial.close?.();
  }
}

async function measureAll({ contestants, measures, laps, ...job }, scene, start) {
  const [trials, results, answers, failures] = [{}, {}, {}, {}];
  /** One that fails drops out, and the others go on. */
  async function inTurn(step) {
    for (const name of contestants.filter((each) => !(each in failures))) {
      try {
        await step(name, { ...job, contestant: name });
      } catch (error) {
        failures[name] = error.message;
      }
    }
  }
  const wanted = SCENES[job.scene].measures.filter((name) =>
    measures.includes(MEASURES[name].option),
  );
  try {
    await inTurn(async (name, own) => {
      trials[name] = await start(own, scene);
      results[name] = await trials[name].build();
      answers[name] = {};
    });
    for (const measure of ['pick', ...wanted]) {
      for (let lap = 0; lap < laps; lap++) await inTurn((name) => trials[name].lap(measure));
      await inTurn(async (name) => {
        const result = await trials[name].finish(measure);
        Object.assign(results[name], result?.figures);
        answers[name][measure] = result?.answers;
      });
    }
    for (let builds = 1; measures.includes('ready') && builds < laps / 2; builds++) {
      await inTurn(async (name, own) => {
        if (results[name].ready > LONGEST_REPEATED) return;
        const { ready } = await buildAfresh(start, own, scene);
        results[name].ready = Math.min(results[name].ready, ready);
      });
    }
    return { results, answers, failures };
  } finally {
    await Promise.all(Object.values(trials).map((trial) => trial.close?.()));
  }
}

/** `start(job, scene)` gives a Trial, or a stand-in for one that lives in another process. */
export async function runCase(each, start) {
  const scene = makeScene(each.scene, each.count);
  const { results, answers, failures } = await measureAll(each, scene, start);
  const { problems, ...agreement } = compareResults(scene, answers);
  const ids = Object.values(answers)[0]?.pick?.ids ?? [];
  return {
    scene: each.scene,
    count: each.count,
    measures: each.measures,
    laps: each.laps,
    hitShare: ids.filter((id) => id >= 0).length / ids.length,
    results,
    ...agreement,
    problems: [...Object.entries(failures).map((pair) => pair.join(' failed: ')), ...problems],
  };
}
