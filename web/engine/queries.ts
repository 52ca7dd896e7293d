// The library's queries as a view asks them: under its rules, and with its one mesh called the
// ship. The picker checks all input, so anything odd is passed on for it to refuse.

import type { ExplainOptions, Explanation, Picker } from '../picker/types.ts';
import { Kind, Test } from '../wasm/common.ts';
import type * as Wire from '../wasm/view.ts';
import type { Rules, ViewHit, ViewKind } from './types.ts';

type Options = ExplainOptions<ViewKind>;
type Kinded = { kind: string; hiddenBy?: Kinded };

const kindOf = (kind: string): ViewKind => (kind === 'cube' ? 'cube' : 'ship');

/** Results are fresh objects, so they can be renamed in place. */
function rename(result: Kinded | null): void {
  if (!result) return;
  result.kind = kindOf(result.kind);
  rename(result.hiddenBy ?? null);
}

export function readRules({ test, only, wholePixels }: Wire.Rules): Rules {
  return {
    test: Test[test] as Rules['test'],
    only: only ? { kind: kindOf(Kind[only.kind]), id: only.id } : null,
    wholePixels,
  };
}

/** The same keys as `pick()` gives. */
export function readHit(hit: Wire.MarkedHit | undefined): ViewHit | null {
  if (!hit) return null;
  const { object, distance, point, normal, triangle } = hit;
  const kind = kindOf(Kind[object.kind]);
  return { kind, id: object.id, distance, point, normal, ...(kind !== 'cube' && { triangle }) };
}

export class Queries {
  readonly #picker: Picker;
  readonly rules: Rules;

  constructor(picker: Picker, rules: Rules) {
    this.#picker = picker;
    this.rules = rules;
  }

  pick(x: number, y: number, options?: Options): ViewHit | null {
    const hit = this.#picker.pick(this.#aim(x), this.#aim(y), this.#options(options));
    rename(hit);
    return hit as ViewHit | null;
  }

  pickAll(x: number, y: number, options?: Options): ViewHit[] {
    const hits = this.#picker.pickAll(this.#aim(x), this.#aim(y), this.#options(options));
    hits.forEach(rename);
    return hits as ViewHit[];
  }

  pickRect(x0: number, y0: number, x1: number, y1: number, options?: Options): Uint32Array {
    return this.#picker.pickRect(x0, y0, x1, y1, this.#options(options));
  }

  explain(x: number, y: number, options?: Options): Explanation<ViewKind> {
    const explanation = this.#picker.explain(this.#aim(x), this.#aim(y), this.#options(options));
    explanation.tests.forEach(rename);
    rename(explanation.hit);
    return explanation as Explanation<ViewKind>;
  }

  /**
   * As `explain`, with no report on an object that the rules leave untested. A pixel that was
   * inferred from a ray, and not `clicked`, is not rounded.
   */
  working(x: number, y: number, clicked: boolean): Explanation<ViewKind> {
    const { only, wholePixels } = this.rules;
    if (wholePixels && !clicked) {
      return new Queries(this.#picker, { ...this.rules, wholePixels: false }).working(x, y, false);
    }
    const working = this.explain(x, y);
    if (!only) return working;
    // The one that is tested may be too far from the ray to have made the list.
    const exists = only.id < working.search.cubes;
    return { ...working, tests: exists ? this.explain(x, y, { id: only.id }).tests : [] };
  }

  #aim(value: number): number {
    return this.rules.wholePixels && typeof value === 'number' ? Math.floor(value) : value;
  }

  #options(given: Options = {}): ExplainOptions {
    if (typeof given !== 'object' || given === null || Array.isArray(given)) return given as never;
    const { test, only } = this.rules;
    const options = { ...given } as ExplainOptions;
    if (given.test === undefined) options.test = test;

    const { filter } = given;
    if (typeof filter === 'function' || (only && filter === undefined)) {
      options.filter = (id, kind, ...rest) =>
        (!only || (kindOf(kind) === only.kind && id === only.id)) &&
        (!filter || filter(id, kindOf(kind), ...rest));
    }
    return options;
  }
}
