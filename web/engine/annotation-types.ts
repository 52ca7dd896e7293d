/** Things that a figure draws over the scene. Points are in world space, sizes in CSS pixels. */
import type { Test } from '../picker/types.ts';

export type Point = readonly [x: number, y: number, z: number];

/** The colours of the scenery, then one for each quantity. `hit` is the bright gold of shapes. */
export type ColorName =
  | 'background'
  | 'ink'
  | 'cube'
  | 'spinner'
  | 'ship'
  | 'pixel'
  | 'centred'
  | 'view'
  | 'ray'
  | 'hit'
  | 'normal'
  | 'wrong';

interface Styled {
  /** A theme colour, which follows light and dark, or sRGB from 0 to 1. `'ink'` by default. */
  color?: ColorName | readonly [r: number, g: number, b: number];
  /** 0 to 1. */
  opacity?: number;
  /** How the parts behind solid things look. `'faint'` by default. */
  behind?: 'faint' | 'hidden' | 'shown';
}

interface Stroked extends Styled {
  /** 2 for a line, 1.25 for the others. Zero draws no outline. */
  width?: number;
  dashed?: boolean;
}

interface Filled extends Stroked {
  /** Opacity of the inside, 0 to 1. */
  fill?: number;
}

export type Annotation =
  /** `arrow` puts a head on `to`. */
  | (Stroked & { type: 'line'; from: Point; to: Point; arrow?: boolean })
  | (Styled & {
      type: 'dot';
      at: Point;
      /** 4.5 by default. */
      radius?: number;
      shape?: 'disc' | 'ring' | 'cross' | 'diamond';
    })
  /** Convex, with three corners or more. */
  | (Filled & { type: 'polygon'; points: readonly Point[] })
  /** Aligned with the world's axes. */
  | (Filled & { type: 'box'; min: Point; max: Point })
  /** The cube from −1 to 1 under 16 numbers, laid out as in WebGL. */
  | (Filled & { type: 'box'; matrix: ArrayLike<number> })
  /** Translucent, with a crisp outline. */
  | (Styled & { type: 'sphere'; center: Point; radius: number })
  /** What `test` tests for cube `id`. It follows the cube. */
  | (Styled & { type: 'volume'; id: number; test: Test })
  /** Repaints cube `id`; an opacity below 1 makes it a ghost. Meant for a few hundred at most. */
  | (Styled & { type: 'tint'; id: number })
  /** Makes every cube that has no tint a ghost. */
  | { type: 'ghosts'; opacity: number };
