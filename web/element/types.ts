// The element's public types: the library's, with the ship in place of meshes.

import type { Explanation, Hit, PickOptions } from '../picker/types.ts';

export type ElementKind = 'cube' | 'ship';

type WithShip<T> = T extends { kind: infer Kind }
  ? Omit<T, 'kind'> & { kind: Kind extends 'mesh' ? 'ship' : Kind }
  : never;

export type ElementHit = WithShip<Hit>;

export type ElementPickOptions = Omit<PickOptions, 'filter'> & {
  /** Return false to pass over an object, so that the one behind it is found. */
  filter?: (id: number, kind: ElementKind) => boolean;
};

export type ElementExplanation = Omit<Explanation, 'hit' | 'tests'> & {
  hit: ElementHit | null;
  tests: WithShip<Explanation['tests'][number]>[];
};

/** The detail of `pick` and `hover`. Coordinates are CSS pixels from the drawn area's top left. */
export interface PickDetail {
  hit: ElementHit | null;
  x: number;
  y: number;
}

export interface RayPickEventMap extends Omit<HTMLElementEventMap, 'error'> {
  /** A click, a tap or Enter, whether it hit or missed. */
  pick: CustomEvent<PickDetail>;
  /** Another object, or none, is now under the pointer. */
  hover: CustomEvent<PickDetail>;
  /** An attribute was refused, or loading failed. Does not bubble. */
  error: CustomEvent<{ error: Error }>;
}
