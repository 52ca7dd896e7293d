/** Not public: what raypick/three and the library tell each other of a renderer, under one key. */
import type { Side } from '../wasm/common.ts';
import type { Sizing } from '../wasm/edits.ts';
import type { Hit } from './types.ts';

export const DRAWN = /* @__PURE__ */ Symbol.for('raypick.drawn');

/** For `updateMesh`, beside a `matrix`. Nothing checks it. */
export interface DrawnMesh {
  [DRAWN]?: [
    Side,
    size: number,
    Sizing,
    order: number,
    factor: number,
    units: number,
    hasHoles: boolean,
  ];
}

/** How much farther along the ray polygon offset puts it. */
export type DrawnHit = Hit & { [DRAWN]?: number };

/** `Query::take_over`, for a region with `visible`. */
export type TakeOver = (x: number, y: number, tied: Hit | undefined) => boolean;

export interface DrawnQuery {
  [DRAWN]?: TakeOver;
}
