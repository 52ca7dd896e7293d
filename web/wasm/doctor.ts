/** The calls of doctor.wasm. src/bindings/doctor.cpp is the other side. */
import type { CameraDescription, CameraMatrices, Int, Ray } from './common.ts';
import type { Vec2, Vec3, Viewport } from './common.ts';
import type { Mistake } from './lesson.ts';

export enum Clue {
  mirrored,
  reversed,
  swapped,
  uncentred,
  'field-of-view',
  'late-start',
  drift,
}

export enum Verdict {
  right,
  mistaken,
  ambiguous,
  unknown,
}

export enum Action {
  pixel,
  origin,
  digits,
  move,
  turn,
  resize,
  read,
}

export enum Route {
  diagonal,
  'two-points',
  'eye-to-point',
}

export enum Singular {
  view,
  projection,
}

/** One of the two. */
export interface GivenCamera {
  description: CameraDescription | undefined;
  matrices: CameraMatrices | undefined;
}

export interface Sample {
  pixel: Vec2;
  origin: Vec3 | undefined;
  direction: Vec3;
  pixelError: number;
  originError: number;
  directionError: number;
}

export interface Finding {
  readonly mistakes: Mistake[];
  readonly clue: Clue | undefined;
  readonly route: Route;
  readonly swapsDepths: boolean;
  readonly pixelRatio: number | undefined;
  readonly offset: Vec2 | undefined;
  readonly size: Vec2 | undefined;
  readonly aspect: number | undefined;
  readonly position: Vec3 | undefined;
  readonly direction: Vec3 | undefined;
  readonly turn: number | undefined;
  readonly spread: Vec2 | undefined;
}

export interface Next {
  readonly action: Action;
  readonly pixel: Vec2;
}

export interface Reading {
  readonly right: Ray;
  readonly angle: number;
  readonly distance: number;
  readonly length: number;
}

export interface Face {
  readonly corners: Vec2[];
  readonly light: number;
}

export interface Target {
  readonly sample: Int;
  readonly drawn: Face[];
  readonly believed: Face[];
  readonly believedCentre: Vec2 | undefined;
  readonly landing: Vec2 | undefined;
  readonly beside: Face[];
  readonly rightRay: Vec2[];
  readonly givenRay: Vec2[];
}

export interface Picture {
  readonly targets: Target[];
  readonly view: Vec2[];
}

export interface Report {
  readonly verdict: Verdict;
  readonly findings: Finding[];
  readonly next: Next | undefined;
  readonly untested: Mistake[];
  readonly readings: Reading[];
  readonly tolerance: number;
  readonly picture: Picture | undefined;
}

export interface DoctorCalls {
  /** What is wrong with a camera, if anything. A description that fails has a singular view. */
  singularIn(camera: GivenCamera): Singular | undefined;
  matricesOf(camera: GivenCamera, viewport: Viewport): CameraMatrices | undefined;
  probePixels(viewport: Viewport): Vec2[];
  /** Undefined if `camera` is singular. */
  examine(
    viewport: Viewport,
    camera: GivenCamera,
    misprints: GivenCamera[],
    samples: Sample[],
    withPicture: boolean,
  ): Report | undefined;
}
