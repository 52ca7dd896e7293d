// Ways to time work on a machine that is doing other things too.

/** The milliseconds of work that are timed at once. */
export const SLICE = 1;
const LAP = 70;

/** Milliseconds. */
export function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The times of rounds that fill `budget` milliseconds, and of at least `least` rounds. */
export function rounds(work, budget, least = 1) {
  const times = [];
  const end = performance.now() + budget;
  while (times.length < least || performance.now() < end) times.push(time(work));
  return times;
}

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
export const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);

/**
 * Times a pass over `count` items in slices, and keeps each slice's best. Noise only ever adds
 * time, and slices of one duration have one chance of escaping it. Whole passes would favour a fast
 * contestant, whose passes are short.
 */
export class SlicedClock {
  /** `work(from, to)` does the items in that range. */
  constructor(count, perSlice, work) {
    Object.assign(this, { count, perSlice, work });
    this.best = new Float64Array(Math.ceil(count / perSlice)).fill(Infinity);
  }

  pass() {
    const { best, count, perSlice, work } = this;
    for (let slice = 0; slice < best.length; slice++) {
      const from = slice * perSlice;
      const taken = time(() => work(from, Math.min(from + perSlice, count)));
      best[slice] = Math.min(best[slice], taken);
    }
  }

  get millisecondsEach() {
    return this.best.reduce((sum, taken) => sum + taken) / this.count;
  }
}

/** Times one piece of work again and again. The figure is the median round of the best lap. */
export class RepeatedClock {
  milliseconds = Infinity;
  #perRound = 1;

  constructor(work) {
    this.work = work;
  }

  lap() {
    const repeats = this.#perRound;
    const round = () => {
      for (let done = 0; done < repeats; done++) this.work();
    };
    const each = median(rounds(round, LAP)) / repeats;
    // Single steps of quick work differ, and their median is not their mean: that lap only calibrates.
    const isCalibration = repeats === 1 && each < SLICE / 2;
    this.#perRound = Math.ceil(SLICE / Math.max(each, SLICE / 1000));
    if (isCalibration) this.lap();
    else this.milliseconds = Math.min(this.milliseconds, each);
  }
}
