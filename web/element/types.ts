// The element's public types: the library's, with the ship in place of meshes.

import type { Hit } from '../picker/types.ts';

export type ElementKind = 'cube' | 'ship';
export type ElementHit = Hit<ElementKind>;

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
  /** It has become ready: at first, and again after each failure. Does not bubble. */
  load: Event;
  /** An attribute was refused, or loading or drawing failed. Does not bubble. */
  error: CustomEvent<{ error: Error }>;
}
