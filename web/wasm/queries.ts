/**
 * The picker's queries. Their arguments have been checked for type and range.
 *
 * Two things cross in shared memory, because a record would cost more than the work itself: the hit
 * that a query leaves, and the pixels of a batch or a region.
 */
import type { Handle, Ray, Side, Test, Uint, Vec2, Vec3 } from './common.ts';

export const MAX_CLIP_PLANES = 64;
export const MAX_REGION_POINTS = 100_000;

/** Where each part of a hit lies among its numbers. What a hit does not have is −1. */
export enum HitLayout {
  id = 0,
  distance = 1,
  triangle = 2,
  instance = 3,
  offset = 4,
  point = 5,
  normal = 8,
  weights = 11,
  primitive = 14,
  depthOffset = 15,
  size = 16,
}

export interface QueryOptions {
  test: Test;
  side: Side;
  radius: number;
  threshold: number;
  near: number;
  far: number;
  every: boolean;
  contained: boolean;
  visible: boolean;
  primitives: boolean;
  cubesOnly: boolean;
  hasFilter: boolean;
  hasAccept: boolean;
  hasTakeOver: boolean;
  /** They are in the staging area, with four numbers each. */
  planeCount: Uint;
}

export interface Projected {
  readonly pixel: Vec2;
  readonly visible: boolean;
}

export interface Selection {
  readonly cubes: Uint32Array;
  /** Three numbers for each, of which the last two are its id and its instance. */
  readonly meshes: Uint32Array;
  /** Those of each mesh in turn, and where those of each end. */
  readonly primitives: Uint32Array;
  readonly ends: Uint32Array;
}

/**
 * A query that answers `undefined` has run out of memory. None takes a record or a vector: a filter
 * may make the same call again, and Emscripten 3.1.6's embind would then free that argument twice.
 */
export interface QueryCalls {
  hitAddress(): Uint;
  /** For the queries that follow, unless they say that they have none. */
  setQueryOptions(options: QueryOptions): void;
  /** Room for the next batch's or region's pixels. Returns their address, or 0. */
  reservePixels(count: Uint): Uint;

  /** These two leave their hit at `hitAddress()`. */
  pick(picker: Handle<'Picker'>, x: number, y: number, hasOptions: boolean): boolean;
  pickRay(
    picker: Handle<'Picker'>,
    x: number,
    y: number,
    z: number,
    dx: number,
    dy: number,
    dz: number,
    hasOptions: boolean,
  ): boolean;

  /** These two give their hits one after another, each as `HitLayout` has it. */
  pickAll(picker: Handle<'Picker'>, x: number, y: number): Float64Array | undefined;
  pickRayAll(
    picker: Handle<'Picker'>,
    x: number,
    y: number,
    z: number,
    dx: number,
    dy: number,
    dz: number,
  ): Float64Array | undefined;
  pickRegion(picker: Handle<'Picker'>): Selection | undefined;
  rayAt(picker: Handle<'Picker'>, x: number, y: number): Ray;
  project(picker: Handle<'Picker'>, point: Vec3): Projected;
}
