/** pickMany(): many pixels in one call. */
import * as check from './checks.ts';
import { type Core, hadMemory } from './core.ts';
import type { Hit, Picks } from './types.ts';

/** A longer batch goes in pieces, so that the wasm's memory does not grow with it. */
const MOST_AT_ONCE = 32768;

export function readPixels(value: unknown): Float32Array | Float64Array {
  const list = check.list(value, 'xy');
  if (list.length % 2 !== 0) throw check.outOfRange('xy', 'pairs of x and y', list);
  const xy = check.floats(list, 'xy', list.length);
  for (let i = 0; i < xy.length; i++) {
    if (xy[i] - xy[i] !== 0) check.finite(xy[i], check.element('xy', i));
  }
  return xy;
}

function emptyPicks(count: number): Picks {
  return { ids: new Int32Array(count), distances: new Float64Array(count) };
}

/** A batch with a filter goes pixel by pixel, since the filter may start a batch of its own. */
export function pickEach(
  xy: Float32Array | Float64Array,
  pick: (x: number, y: number) => Hit | null,
): Picks {
  const picks = emptyPicks(xy.length / 2);
  for (let i = 0; i < picks.ids.length; i++) {
    const hit = pick(xy[2 * i], xy[2 * i + 1]);
    picks.ids[i] = hit?.id ?? -1;
    picks.distances[i] = hit?.distance ?? Infinity;
  }
  return picks;
}

export function pickBatch(
  core: Core,
  picker: number,
  xy: Float32Array | Float64Array,
  flags: number,
): Picks {
  const total = xy.length / 2;
  const picks = emptyPicks(total);
  for (let first = 0; first < total; first += MOST_AT_ONCE) {
    const count = Math.min(MOST_AT_ONCE, total - first);
    hadMemory(core.wasm.beginBatch(count));
    core.results.set(xy.subarray(2 * first, 2 * (first + count)));
    core.wasm.pickMany(picker, flags);
    const { results } = core;
    picks.distances.set(results.subarray(2 * count, 3 * count), first);
    picks.ids.set(new Int32Array(core.memory, results.byteOffset + 24 * count, count), first);
  }
  return picks;
}
