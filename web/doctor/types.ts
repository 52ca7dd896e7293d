/** The public types of the doctor: what goes in and what comes out. */
import type { Camera, Numbers, Vec2, Vec3, Viewport, WasmSource } from '../picker/types.ts';

export type Mistake =
  | 'no-y-flip'
  | 'device-pixels'
  | 'no-projection'
  | 'view-not-inverted'
  | 'direction-as-point'
  | 'not-normalised'
  | 'z-flipped'
  | 'overwrite'
  | 'viewport-offset'
  | 'stale-size'
  | 'stale-camera'
  | 'no-w-divide'
  | 'transposed'
  | 'not-orthographic';

/** What the rays have in common, when no known mistake explains them. */
export type Clue =
  'mirrored' | 'reversed' | 'swapped' | 'uncentred' | 'field-of-view' | 'late-start' | 'drift';

export type Vector = Numbers | { x: number; y: number; z: number };

/** A ray in the world, as your picker gave it. */
export interface GivenRay {
  origin?: Vector | null | undefined;
  direction: Vector;
}

/** A pixel, counted as the viewport is, and its ray with the digits that you printed. */
export interface Sample extends GivenRay {
  x: number;
  y: number;
}

interface Picture {
  /** What the picture was drawn with, whatever your picker believes. */
  viewport: Viewport;
  camera?: Camera | undefined;
  /** Where `doctor.wasm` is, if not beside the script. */
  wasm?: WasmSource | undefined;
}

/** A picture, and either some of your picker's rays or the picker itself. */
export type DiagnoseOptions = Picture &
  (
    | { samples: readonly Sample[]; rayAt?: undefined }
    | {
        rayAt: (x: number, y: number) => GivenRay | null | Promise<GivenRay | null>;
        samples?: undefined;
      }
  );

/** The numbers of the mistakes that were found. */
export interface Fitted {
  /** `device-pixels`: the size that is divided by, over the size that the pixels are counted in. */
  pixelRatio?: number;
  /** `viewport-offset`: how far right of and below the picker's corner the viewport starts. */
  offset?: Vec2;
  /** `stale-size`: the width and height used, unless only their ratio is. */
  size?: { width: number; height: number };
  /** `stale-size`: the aspect used in the projection, if that is stale. */
  aspect?: number;
  /** `stale-camera`: where it stood, if elsewhere. */
  position?: Vec3;
  /** `stale-camera`: which way it looked, and how many degrees it has turned since, if any. */
  direction?: Vec3;
  turn?: number;
  /** The clue `field-of-view`: how many times too wide the rays spread, across and up. */
  spread?: Vec2;
}

/** What to try, so that the alternatives can be told apart. */
export type Next = { text: string } & (
  | { action: 'pixel'; x: number; y: number }
  | { action: 'origin' | 'digits' | 'move' | 'turn' | 'resize' | 'read' }
);

export interface RayError {
  /** From the right direction, in degrees. */
  angle: number;
  /** From the nearest place where the ray may start, in world units. 0 without an origin. */
  distance: number;
}

/** One sample beside the right ray. */
export interface Reading extends RayError {
  x: number;
  y: number;
  right: { origin: Vec3; direction: Vec3 };
  /** Of your direction. */
  length: number;
}

export interface Diagnosis {
  verdict: 'right' | 'mistaken' | 'ambiguous' | 'unknown';
  /** Empty unless the verdict is `'mistaken'`. */
  mistakes: Mistake[];
  /** Empty unless the verdict is `'ambiguous'`. The empty list among them stands for "right". */
  alternatives: Mistake[][];
  /** `null` unless the verdict is `'ambiguous'`. */
  next: Next | null;
  /** `null` unless the verdict is `'unknown'`, and often then too. */
  clue: Clue | null;
  fitted: Fitted;
  /** With the verdict `'right'`: mistakes that this camera would hide at every pixel. */
  untested: Mistake[];
  samples: Reading[];
  /** The largest among the samples. */
  error: RayError;
  /** The largest angle, in degrees, that was put down to rounding. */
  tolerance: number;
  /** All this in English. */
  message: string;
}
