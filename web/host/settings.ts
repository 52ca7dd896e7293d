// The values that the element's attributes can take.

import type { Test } from '../picker/types.ts';

export const MAX_CUBES = 100_000;
export const MAX_SEED = 0xffff_ffff;

export const MODES = ['explore', 'classic'] as const;
export const TESTS = ['exact', 'sphere', 'inner-sphere', 'aabb', 'triangles'] as const;
export const CONTROLS = ['card', 'test', 'working', 'toolbar', 'pads', 'floor', 'camera'] as const;
export const THEMES = ['auto', 'light', 'dark'] as const;
export const FIGURES = [
  'ray',
  'viewport',
  'projection',
  'view',
  'sphere',
  'error',
  'slabs',
  'triangles',
  'nearest',
  'tree',
  'unproject',
  'drag',
] as const;
export const MISTAKES = [
  'no-y-flip',
  'device-pixels',
  'no-projection',
  'view-not-inverted',
  'direction-as-point',
  'not-normalised',
  'z-flipped',
  'overwrite',
  'viewport-offset',
  'stale-size',
  'stale-camera',
  'no-w-divide',
  'transposed',
  'not-orthographic',
] as const;

export type Mode = (typeof MODES)[number];
export type { Test };
export type Control = (typeof CONTROLS)[number];
export type FigureName = (typeof FIGURES)[number];
export type Mistake = (typeof MISTAKES)[number];
export type Language = 'en' | 'zh';

export interface Settings {
  cubes: number;
  seed: number;
  mode: Mode;
  test: Test;
  lang: Language;
  paused: boolean;
  figure: FigureName | null;
  mistake: Mistake | null;
  /** The attributes that the author wrote, so that a figure can have defaults of its own. */
  given: ReadonlySet<string>;
}
