/** Described cubes as numbers: position, rotation, scale, and 1 for a cube that is pickable. */
import * as check from './checks.ts';

export const POSE_SIZE = 11;

const CUBE_KEYS = ['position', 'rotation', 'scale', 'pickable'];
const UNMOVED = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1];

function namesFor(cube: string) {
  return {
    cube,
    position: `${cube}.position`,
    rotation: `${cube}.rotation`,
    scale: `${cube}.scale`,
    pickable: `${cube}.pickable`,
  };
}

type Names = ReturnType<typeof namesFor>;

export const CHANGE_NAMES = namesFor('changes');

/** Writes the parts that `cube` has over the pose at `at`. */
export function mergePose(cube: check.Fields, names: Names, out: Float64Array, at: number): void {
  const { position, rotation, scale, pickable } = cube;
  if (position !== undefined) check.vector(position, names.position, 3, out, at);
  if (rotation !== undefined) {
    check.vector(rotation, names.rotation, 4, out, at + 3);
    if (out[at + 3] === 0 && out[at + 4] === 0 && out[at + 5] === 0 && out[at + 6] === 0) {
      throw new RangeError(
        `${names.rotation} must be a quaternion that is not zero, but is [0, 0, 0, 0]. ` +
          'No rotation is [0, 0, 0, 1].',
      );
    }
  }
  if (typeof scale === 'number') {
    out[at + 7] = out[at + 8] = out[at + 9] = check.coordinate(scale, names.scale);
  } else if (scale !== undefined) {
    if (!check.isList(scale)) throw check.wrongType(names.scale, 'a number or three', scale);
    check.vector(scale, names.scale, 3, out, at + 7);
  }
  if (pickable !== undefined) out[at + 10] = Number(check.flag(pickable, names.pickable));
}

function readPose(value: unknown, names: Names, out: Float64Array, at: number): void {
  const cube = check.fields(value, names.cube, CUBE_KEYS);
  if (cube.position === undefined) {
    throw check.wrongType(names.position, 'an array of 3 numbers', undefined);
  }
  for (let i = 0; i < POSE_SIZE; i++) out[at + i] = UNMOVED[i];
  mergePose(cube, names, out, at);
}

export function readPoses(cubes: readonly unknown[]): Float64Array {
  const count = cubes.length;
  const poses = new Float64Array(count * POSE_SIZE);
  const nameless = namesFor('cubes[…]');
  for (let id = 0; id < count; id++) {
    try {
      readPose(cubes[id], nameless, poses, id * POSE_SIZE);
    } catch (error) {
      // Only a cube that fails pays for its names.
      readPose(cubes[id], namesFor(check.element('cubes', id)), poses, id * POSE_SIZE);
      throw error;
    }
  }
  return poses;
}
