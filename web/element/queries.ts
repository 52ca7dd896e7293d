// The library's queries as the element asks them: under its test and mode, and with its one mesh
// called the ship. The picker checks all input, so anything odd is passed on for it to refuse.

import type { ExplainOptions, Explanation } from '../picker/types.ts';
import type { Answerer } from '../host/figure-host.ts';
import type { ElementHit, ElementKind } from './types.ts';
import type { Test } from '../host/settings.ts';

type Options = ExplainOptions<ElementKind>;
type Kinded = { kind: string; hiddenBy?: Kinded };

const kindOf = (kind: string): ElementKind => (kind === 'cube' ? 'cube' : 'ship');

/** Results are fresh objects, so they can be renamed in place. */
function rename(result: Kinded | null): void {
  if (!result) return;
  result.kind = kindOf(result.kind);
  rename(result.hiddenBy ?? null);
}

export class Queries {
  readonly #source: Answerer;
  readonly #test: Test;
  readonly #classic: boolean;

  constructor(source: Answerer, test: Test) {
    this.#source = source;
    this.#classic = source.view?.options.mode === 'classic';
    this.#test = this.#classic ? 'inner-sphere' : test;
  }

  pick(x: number, y: number, options?: Options): ElementHit | null {
    const hit = this.#source.picker.pick(this.#pixel(x), this.#pixel(y), this.#options(options));
    rename(hit);
    return hit as ElementHit | null;
  }

  pickAll(x: number, y: number, options?: Options): ElementHit[] {
    const { picker } = this.#source;
    const hits = picker.pickAll(this.#pixel(x), this.#pixel(y), this.#options(options));
    hits.forEach(rename);
    return hits as ElementHit[];
  }

  pickRect(x0: number, y0: number, x1: number, y1: number, options?: Options) {
    return this.#source.picker.pickRect(x0, y0, x1, y1, this.#options(options));
  }

  /** For the working panel: as the library words it, and at exactly this position. */
  working(x: number, y: number, options?: Options): Explanation {
    return this.#source.picker.explain(x, y, this.#options(options));
  }

  explain(x: number, y: number, options?: Options): Explanation<ElementKind> {
    const explanation = this.working(this.#pixel(x), this.#pixel(y), options);
    explanation.tests.forEach(rename);
    rename(explanation.hit);
    return explanation as Explanation<ElementKind>;
  }

  #pixel(value: number): number {
    return this.#classic && typeof value === 'number' ? Math.floor(value) : value;
  }

  #options(given: Options = {}): ExplainOptions {
    if (typeof given !== 'object' || given === null || Array.isArray(given)) return given as never;
    const options = { ...given } as ExplainOptions;
    if (given.test === undefined) options.test = this.#test;

    const { filter } = given;
    const classic = this.#classic;
    if (typeof filter === 'function' || (classic && filter === undefined)) {
      options.filter = (id, kind) =>
        (!classic || (kind === 'cube' && id === 0)) && (!filter || filter(id, kindOf(kind)));
    }
    return options;
  }
}
