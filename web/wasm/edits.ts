/**
 * Making a picker and changing its scene.
 *
 * Matrices and poses cross in the staging area, in pieces if there are many. Vertices and indices
 * are written straight into a draft, which the next edit takes over.
 */
import type { Affine, CameraDescription, Handle, Primitive, Side } from './common.ts';
import type { Uint, Viewport } from './common.ts';

/** src/pick/objects/status.h says what each means, and what its number is. */
export enum Status {
  ok,
  outOfMemory,
  tooMany,
  tooManyInstances,
  unknownId,
  inUse,
  wrongCount,
  badIndex,
  badPosition,
  badMatrix,
  tooFar,
  noPose,
}

export interface Result {
  readonly status: Status;
  readonly number: Uint;
}

export const STAGING_BYTES = 32_768;
export const MAX_CUBES = 4_000_000;
export const MAX_TRIANGLES = 4_000_000;
export const MAX_INSTANCES = 4_000_000;
export const MAX_IDS = 1_000_000;

/** Where each part of a pose lies among its numbers. A part that starts with NaN stays as it is. */
export enum PoseLayout {
  position = 0,
  rotation = 3,
  scale = 7,
  pickable = 10,
  size = 11,
}

export enum CameraFault {
  none,
  view,
  projection,
}

export enum Sizing {
  pixels,
  attenuated,
  world,
}

export interface Packing {
  size: number;
  shared: Affine | undefined;
  allowsSpare: boolean;
}

/** The draft's matrices, if there are any, go with these. */
export interface MeshSettings {
  matrix: Affine | undefined;
  count: Uint | undefined;
  side: Side | undefined;
  pickable: boolean | undefined;
  size: number | undefined;
}

/** A call that returns a handle or an address returns 0 when memory runs out. */
export interface EditCalls {
  stagingAddress(): Uint;
  discardDrafts(): void;
  createPicker(): Handle<'Picker'>;
  destroyPicker(picker: Handle<'Picker'>): void;
  setViewport(picker: Handle<'Picker'>, viewport: Viewport): void;
  describeCamera(picker: Handle<'Picker'>, description: CameraDescription): boolean;
  /** Takes two staged matrices: the view and the projection. */
  setCameraMatrices(picker: Handle<'Picker'>, nearDepth: number, farDepth: number): CameraFault;

  cubesOf(picker: Handle<'Picker'>): Handle<'Cubes'>;
  /** One more than the highest id. */
  cubeIdLimit(cubes: Handle<'Cubes'>): Uint;
  hasCube(cubes: Handle<'Cubes'>, id: Uint): boolean;
  allowsSpareMatrices(cubes: Handle<'Cubes'>): boolean;
  beginCubes(count: Uint, isDouble: boolean, packing: Packing): Handle<'Cubes'>;
  setPoses(cubes: Handle<'Cubes'>, first: Uint, count: Uint): Status;
  checkMatrices(cubes: Handle<'Cubes'>, first: Uint, count: Uint, isDouble: boolean): Status;
  setMatrices(cubes: Handle<'Cubes'>, first: Uint, count: Uint, isDouble: boolean): Status;
  /** The cube that one of those two last refused. They return no `Result`, as a record is slow. */
  refusedCube(): Uint;
  commitCubes(picker: Handle<'Picker'>): void;
  refitCubes(cubes: Handle<'Cubes'>): void;
  /** These two take one staged matrix or pose. */
  moveCube(cubes: Handle<'Cubes'>, id: Uint, isMatrix: boolean): Status;
  addCube(cubes: Handle<'Cubes'>, isMatrix: boolean): Result;
  removeCube(cubes: Handle<'Cubes'>, id: Uint): void;
  setPickable(cubes: Handle<'Cubes'>, id: Uint, pickable: boolean): void;

  /** These four come in this order. */
  reserveIndices(count: Uint): Uint;
  /** Checks how many vertices are given, for this geometry or else for the draft's indices. */
  beginPositions(
    picker: Handle<'Picker'>,
    geometry: Uint | undefined,
    primitive: Primitive,
    vertices: Uint,
  ): Result;
  /** Which of them are to be sent, if not all. */
  keptVertices(): Uint32Array | undefined;
  reservePositions(vertices: Uint, isDouble: boolean): Uint;
  /** Whether the picker stays within its limit if this mesh, or a new one, has so many in use. */
  hasRoomForInstances(picker: Handle<'Picker'>, mesh: Uint | undefined, count: Uint): boolean;
  reserveInstances(count: Uint, isDouble: boolean): boolean;
  setInstances(first: Uint, count: Uint, isDouble: boolean): Status;
  addGeometry(picker: Handle<'Picker'>): Result;
  updateGeometry(picker: Handle<'Picker'>, id: Uint): Result;
  removeGeometry(picker: Handle<'Picker'>, id: Uint): Result;
  /** Without a geometry, it takes the draft's primitives. */
  addMesh(picker: Handle<'Picker'>, geometry: Uint | undefined, settings: MeshSettings): Result;
  updateMesh(picker: Handle<'Picker'>, id: Uint, settings: MeshSettings): Result;
  /** For raypick/three. src/pick/objects/style.h says what these mean. */
  styleMesh(
    picker: Handle<'Picker'>,
    id: Uint,
    side: Side,
    size: number,
    sizing: Sizing,
    order: Uint,
    factor: number,
    units: number,
    hasHoles: boolean,
  ): Status;
  /**
   * Takes one staged matrix, which it checks. `flushMeshes()` must come before the next query.
   * If it returns false nothing has changed, and `updateMesh()` has the last word.
   */
  moveMesh(picker: Handle<'Picker'>, id: Uint): boolean;
  flushMeshes(picker: Handle<'Picker'>): void;
  /** Takes one staged matrix. */
  updateInstance(
    picker: Handle<'Picker'>,
    id: Uint,
    instance: Uint,
    hasMatrix: boolean,
    pickable: boolean | undefined,
  ): Result;
  removeMesh(picker: Handle<'Picker'>, id: Uint): Result;
  /** Undefined if there is no such mesh. */
  instanceCount(picker: Handle<'Picker'>, id: Uint): Uint | undefined;
}
