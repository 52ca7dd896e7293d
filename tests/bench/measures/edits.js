// Adding and removing single cubes. Every lap makes the same edits on a new build, and each edit's
// best time counts: a stall of the library's comes back in every lap, and one of the machine's does not.
import { emptyAnswers, FEWEST_PICKS, store } from './picks.js';

// In milliseconds. A contestant that would take longer over all the edits gets a short lap.
const LONGEST_LAP = 15_000;
const SHORT_LAP = 500;

export function timeEdits(contestant, scene) {
  const { cubes, matrices, pixels } = scene.edits;
  const best = new Float64Array(cubes.length).fill(Infinity);
  const answers = emptyAnswers(cubes.length);
  let count;

  function timeEdit(edit) {
    const start = performance.now();
    if (edit % 2 === 0) contestant.add(cubes[edit], matrices);
    else contestant.remove(cubes[edit]);
    const hit = contestant.pick(pixels[2 * edit], pixels[2 * edit + 1]);
    const taken = performance.now() - start;
    store(contestant, hit, answers, edit);
    best[edit] = Math.min(best[edit], taken);
    return taken;
  }

  /** Returns how many edits it made. */
  function firstLap() {
    let total = 0;
    for (let made = 1; made <= cubes.length; made++) {
      total += timeEdit(made - 1);
      const isTooSlow = (total / made) * cubes.length > LONGEST_LAP;
      if (isTooSlow && total > SHORT_LAP && made >= FEWEST_PICKS) return made;
    }
    return cubes.length;
  }

  return {
    async lap() {
      if (count === undefined) return (count = firstLap());
      contestant.dispose?.();
      await contestant.build(scene);
      contestant.pick(pixels[0], pixels[1]);
      for (let edit = 0; edit < count; edit++) timeEdit(edit);
    },
    finish() {
      const times = best.subarray(0, count);
      return {
        milliseconds: times.reduce((sum, taken) => sum + taken) / count,
        more: { worstEdit: times.reduce((a, b) => Math.max(a, b)), edits: count },
        answers: { ids: answers.ids.slice(0, count), distances: answers.distances.slice(0, count) },
      };
    },
  };
}
