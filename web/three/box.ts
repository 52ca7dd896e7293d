/** Axis-aligned bounds. `Box3` moves a box by its eight corners, which is too slow for every bone. */
import { MAX_COORDINATE } from '../picker/checks.ts';

/** The lowest x, y and z, then the highest. */
export type Box = number[];

export const emptyBox = (): Box => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];

export const isEmpty = (box: Box): boolean =>
  !(box[0] <= box[3] && box[1] <= box[4] && box[2] <= box[5]);

export const middleOf = (box: Box): number[] => [0, 1, 2].map((i) => (box[i] + box[i + 3]) / 2);

export const padded = (box: Box, by: number): Box => box.map((n, i) => (i < 3 ? n - by : n + by));

/** The library refuses NaN and infinities. A GPU draws nothing of them. */
export function isDrawable(numbers: ArrayLike<number>, from = 0, to = numbers.length): boolean {
  for (let i = from; i < to; i++) if (!(Math.abs(numbers[i]) <= MAX_COORDINATE)) return false;
  return true;
}

export function addVertex(into: Box, positions: ArrayLike<number>, vertex: number): void {
  if (!isDrawable(positions, 3 * vertex, 3 * vertex + 3)) return;
  for (let axis = 0; axis < 3; axis++) {
    const value = positions[3 * vertex + axis];
    if (value < into[axis]) into[axis] = value;
    if (value > into[axis + 3]) into[axis + 3] = value;
  }
}

/**
 * Grows `into` round `box` under the matrix that starts at `m[at]` (Arvo's method), and returns it.
 * An empty box adds nothing, and nor does a matrix with NaN or an infinity.
 */
export function addBox(into: Box, box: Box, m: ArrayLike<number>, at = 0): Box {
  const halfX = (box[3] - box[0]) / 2;
  const halfY = (box[4] - box[1]) / 2;
  const halfZ = (box[5] - box[2]) / 2;
  const x = box[0] + halfX;
  const y = box[1] + halfY;
  const z = box[2] + halfZ;
  for (let axis = 0, i = at; axis < 3; axis++, i++) {
    const centre = m[i] * x + m[i + 4] * y + m[i + 8] * z + m[i + 12];
    const half = Math.abs(m[i]) * halfX + Math.abs(m[i + 4]) * halfY + Math.abs(m[i + 8]) * halfZ;
    if (!(Math.abs(centre) + half < Infinity)) break;
    if (centre - half < into[axis]) into[axis] = centre - half;
    if (centre + half > into[axis + 3]) into[axis + 3] = centre + half;
  }
  return into;
}

/** Nothing in the box is less far along `axis` than this. */
export function leastAlong(box: Box, { x, y, z }: { x: number; y: number; z: number }): number {
  return x * box[x < 0 ? 3 : 0] + y * box[y < 0 ? 4 : 1] + z * box[z < 0 ? 5 : 2];
}
