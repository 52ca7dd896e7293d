/** What the figures ask of src/lesson. src/bindings/lesson.cpp is the other side. */
import type { Affine, Handle, Ray, Test, Uint, Vec2, Vec3, Vec4 } from './common.ts';

export enum Mistake {
  'no-y-flip',
  'device-pixels',
  'no-projection',
  'view-not-inverted',
  'direction-as-point',
  'not-normalised',
  'z-flipped',
  overwrite,
  'viewport-offset',
  'stale-size',
  'stale-camera',
  'no-w-divide',
  transposed,
  'not-orthographic',
  none,
}

/** A broken picker. Each amount is read by its own mistake alone. */
export interface Bug {
  mistake: Mistake;
  test: Test;
  pixelRatio: number;
  /** Added to the pixel. */
  offset: Vec2;
  staleSize: Vec2 | undefined;
  /** The inverse of an old view matrix. */
  stalePose: Affine | undefined;
}

export interface CubeFound {
  readonly id: Uint;
  readonly distance: number;
}

export interface BrokenAnswer {
  readonly ray: Ray;
  readonly hit: CubeFound | undefined;
  /** Of the direction, before anything normalises it. */
  readonly length: number;
  /** From the right ray, in degrees. */
  readonly angle: number;
  /** From the right ray's origin. */
  readonly offset: number;
}

export interface Coverage {
  readonly cube: Vec2[];
  /** The outline of the pixels that the test hits. */
  readonly claimed: Vec2[];
  /** The share of the cube's pixels that the test misses. */
  readonly missed: number;
  /** The share of the test's hits that are not on the cube. */
  readonly falseHits: number;
}

export interface TriangleCrossing {
  readonly distance: number;
  readonly weights: Vec3;
}

export interface TwoPoints {
  /** Both as the matrix leaves them, before the divide by w. */
  readonly near: Vec4;
  readonly far: Vec4;
  readonly start: Vec3;
  readonly end: Vec3;
  /** Zero if the two points are one. */
  readonly direction: Vec3;
}

/** What a drag remembers from the press: the hit, the plane's normal, and the object's position. */
export interface Grip {
  point: Vec3;
  normal: Vec3;
  position: Vec3;
}

export interface Dragged {
  /** The numerator and the denominator of `distance`. */
  readonly gap: number;
  readonly approach: number;
  readonly distance: number;
  readonly point: Vec3;
  /** Where the object goes, if the ray meets the plane within reach. */
  readonly position: Vec3 | undefined;
}

export interface LessonCalls {
  /** 16 numbers, laid out as in WebGL. */
  worldFromView(picker: Handle<'Picker'>): Float64Array;
  /** 16 numbers for each cube. */
  cubeMatrices(picker: Handle<'Picker'>): Float64Array;
  pointAtDepth(picker: Handle<'Picker'>, pixel: Vec2, depth: number): Vec3;
  pixelSeenOnWindow(
    picker: Handle<'Picker'>,
    onlooker: Handle<'Picker'>,
    onlookerPixel: Vec2,
  ): Vec2 | undefined;
  brokenPick(bug: Bug, picker: Handle<'Picker'>, pixel: Vec2): BrokenAnswer;
  footprint(bug: Bug, picker: Handle<'Picker'>, id: Uint): Vec2[];
  measureCoverage(picker: Handle<'Picker'>, test: Test): Coverage;
  crossOneTriangle(
    picker: Handle<'Picker'>,
    pixel: Vec2,
    corners: Vec3[],
  ): TriangleCrossing | undefined;
  unprojectPixel(picker: Handle<'Picker'>, pixel: Vec2, divide: boolean): TwoPoints;
  dragToPixel(picker: Handle<'Picker'>, pixel: Vec2, grip: Grip, reach: number): Dragged;
}
