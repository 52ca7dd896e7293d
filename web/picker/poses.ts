/** Described cubes as numbers, laid out as `PoseLayout` says. */
import { PoseLayout } from '../wasm/edits.ts';
import * as check from './checks.ts';
import { LOOKS, withOwnKeys } from './own-keys.ts';

const CUBE_KEYS = ['position', 'rotation', 'scale', 'matrix', 'pickable'];

const cubeFields = /* @__PURE__ */ withOwnKeys(CUBE_KEYS);
const changeFields = /* @__PURE__ */ withOwnKeys([...CUBE_KEYS, ...LOOKS]);

function namesFor(cube: string) {
  return {
    cube,
    position: `${cube}.position`,
    rotation: `${cube}.rotation`,
    scale: `${cube}.scale`,
    matrix: `${cube}.matrix`,
    pickable: `${cube}.pickable`,
  };
}

type Names = ReturnType<typeof namesFor>;

const CUBE_NAMES = /* @__PURE__ */ namesFor('cube');
const CHANGE_NAMES = /* @__PURE__ */ namesFor('changes');

/** What was given for one cube, besides the pose. */
export interface GivenCube {
  /** The first part of a pose that it has. */
  poseKey: string | undefined;
  matrix: Float64Array | undefined;
  pickable: boolean | undefined;
}

/** Writes the pose at `at`, with NaN for each part that is left out. */
function read(
  cube: check.Fields,
  names: Names,
  out: Float64Array,
  at: number,
  room?: Float64Array,
): GivenCube {
  const { position, rotation, scale, matrix, pickable } = cube;
  const turn = at + PoseLayout.rotation;
  const size = at + PoseLayout.scale;
  out[at + PoseLayout.position] = out[turn] = out[size] = NaN;
  if (position !== undefined)
    check.vector(position, names.position, 3, out, at + PoseLayout.position);
  if (rotation !== undefined) {
    check.vector(rotation, names.rotation, 4, out, turn);
    if (out[turn] === 0 && out[turn + 1] === 0 && out[turn + 2] === 0 && out[turn + 3] === 0) {
      throw new RangeError(
        `${names.rotation} must be a quaternion that is not zero, but is [0, 0, 0, 0]. ` +
          'No rotation is [0, 0, 0, 1].',
      );
    }
  }
  if (typeof scale === 'number') {
    out[size] = out[size + 1] = out[size + 2] = check.coordinate(scale, names.scale);
  } else if (scale !== undefined) {
    if (typeof scale !== 'object') throw check.wrongType(names.scale, 'a number or three', scale);
    check.vector(scale, names.scale, 3, out, size);
  }
  out[at + PoseLayout.pickable] = pickable === false ? 0 : 1;

  const poseKey =
    position !== undefined
      ? 'position'
      : rotation !== undefined
        ? 'rotation'
        : scale !== undefined
          ? 'scale'
          : undefined;
  if (poseKey && matrix !== undefined) {
    throw new TypeError(
      `${names.cube}.${poseKey} cannot go with ${names.matrix}: give one or the other.`,
    );
  }
  return {
    poseKey,
    matrix: matrix === undefined ? undefined : check.matrix(matrix, names.matrix, room),
    pickable: pickable === undefined ? undefined : check.flag(pickable, names.pickable),
  };
}

function readWhole(value: unknown, names: Names, out: Float64Array, at: number): GivenCube {
  const cube = cubeFields(value, names.cube);
  if (cube.position === undefined && cube.matrix === undefined) {
    throw check.wrongType(names.position, 'an array of 3 numbers', undefined);
  }
  return read(cube, names, out, at);
}

export function readCube(value: unknown, pose: Float64Array): GivenCube {
  return readWhole(value, CUBE_NAMES, pose, 0);
}

/** A matrix is written to `room`. */
export function readChanges(value: unknown, pose: Float64Array, room: Float64Array): GivenCube {
  return read(changeFields(value, 'changes'), CHANGE_NAMES, pose, 0, room);
}

/** Every cube's pose, and by id the matrices of those that were given one. */
export function readCubes(cubes: readonly unknown[]): {
  poses: Float64Array;
  matrices: Map<number, Float64Array>;
} {
  const count = cubes.length;
  const poses = new Float64Array(count * PoseLayout.size);
  const matrices = new Map<number, Float64Array>();
  for (let id = 0; id < count; id++) {
    try {
      const { matrix } = readWhole(cubes[id], CUBE_NAMES, poses, id * PoseLayout.size);
      if (matrix) matrices.set(id, matrix);
    } catch (error) {
      // Only a cube that fails pays for its names.
      readWhole(cubes[id], namesFor(check.element('cubes', id)), poses, id * PoseLayout.size);
      throw error;
    }
  }
  return { poses, matrices };
}
