/** Not public: what raypick/three says of a renderer, under one key of a mesh or of a query. */
import type { Sizing } from '../wasm/edits.ts';
import type { Hit } from './types.ts';

export const DRAWN = /* @__PURE__ */ Symbol.for('raypick.drawn');

/** src/pick/objects/style.h says what these mean. */
export interface DrawnMesh {
  [DRAWN]?: { sizing: Sizing; order: number };
}

/** `Query::take_over`, for a region with `visible`. */
export type TakeOver = (x: number, y: number, tied: Hit | undefined) => boolean;

export interface DrawnQuery {
  [DRAWN]?: TakeOver;
}
