/** The demo's pick: the library's, under a view's mode and test. src/app/selection.cpp agrees. */
import type { Kind, Picker, PickOptions } from '../picker/types.ts';
import type { ViewHit, ViewKind, ViewOptions } from './types.ts';

const viewKind = (kind: Kind): ViewKind => (kind === 'mesh' ? 'ship' : kind);

/** Whatever is malformed passes through untouched, for the picker to name in its error. */
export function pickUnder(
  { mode, test }: ViewOptions,
  picker: Picker,
  x: number,
  y: number,
  given: PickOptions<ViewKind> = {},
): ViewHit | null {
  const classic = mode === 'classic';
  const whole = (value: number) => (classic && Number.isFinite(value) ? Math.floor(value) : value);

  let options = given as PickOptions;
  if (Object.prototype.toString.call(given) === '[object Object]') {
    const { filter, test: named = classic ? 'inner-sphere' : test } = given;
    options = { ...options, test: named };
    if (typeof filter === 'function' || (classic && filter === undefined)) {
      options.filter = (id, kind) =>
        classic && (id !== 0 || kind !== 'cube') ? false : !filter || filter(id, viewKind(kind));
    }
  }
  const hit = picker.pick(whole(x), whole(y), options);
  return hit && { ...hit, kind: viewKind(hit.kind) };
}
