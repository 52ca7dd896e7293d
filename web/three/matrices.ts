/** Tests of matrices, by their elements. An update makes them for every mesh. */
import { MAX_COORDINATE } from '../picker/checks.ts';
import { isDrawable } from './snapshot.ts';

type Elements = readonly number[];

/** A matrix that only turns and moves. */
export interface Rigid {
  readonly elements: Elements;
  /** The size of the translations that it was worked out from, whose rounding it carries. */
  readonly reach: number;
}

/** The second is the 16 numbers from `at` on. */
export function sameMatrix(a: Elements, b: Elements, at = 0): boolean {
  for (let i = 0, j = at; i < 16; i += 4, j += 4) {
    if (a[i] !== b[j] || a[i + 1] !== b[j + 1] || a[i + 2] !== b[j + 2] || a[i + 3] !== b[j + 3])
      return false;
  }
  return true;
}

/** `isDrawable()` is slow on these, for the many kinds of list that it has to allow for. */
export function isDrawableMatrix(m: Elements): boolean {
  let size = 0;
  for (let i = 0; i < 16; i += 4)
    size += Math.abs(m[i]) + Math.abs(m[i + 1]) + Math.abs(m[i + 2]) + Math.abs(m[i + 3]);
  return size <= MAX_COORDINATE || isDrawable(m, 0, 16);
}

/** Whether it scales all directions alike, to within 1%, and not by 0. */
export function isSimilarity(m: Elements): boolean {
  const dot = (a: number, b: number) => m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
  const scale = dot(0, 0);
  const stretch = Math.abs(dot(4, 4) - scale) + Math.abs(dot(8, 8) - scale);
  const shear = Math.abs(dot(0, 4)) + Math.abs(dot(4, 8)) + Math.abs(dot(8, 0));
  return stretch + shear < 0.01 * scale;
}

/** The size of its translation. */
export const reachOf = (m: Elements) => Math.abs(m[12]) + Math.abs(m[13]) + Math.abs(m[14]);

/**
 * Whether `b` is affine and `rigid` × `b` is the 16 numbers of `c` from `at` on, to within rounding.
 * NaN and infinities fail. The columns are written out: V8 takes half as long again over a loop, and
 * longer still over calls.
 */
export function isProduct(rigid: Rigid, b: Elements, c: Elements, at = 0): boolean {
  const a = rigid.elements;
  // What a few products of matrices may be off by, relative to their entries.
  const rounding = 2 ** -44;

  let x = b[0];
  let y = b[1];
  let z = b[2];
  let error =
    Math.abs(a[0] * x + a[4] * y + a[8] * z - c[at]) +
    Math.abs(a[1] * x + a[5] * y + a[9] * z - c[at + 1]) +
    Math.abs(a[2] * x + a[6] * y + a[10] * z - c[at + 2]);
  if (!(error - rounding * (Math.abs(x) + Math.abs(y) + Math.abs(z)) <= 0)) return false;

  x = b[4];
  y = b[5];
  z = b[6];
  error =
    Math.abs(a[0] * x + a[4] * y + a[8] * z - c[at + 4]) +
    Math.abs(a[1] * x + a[5] * y + a[9] * z - c[at + 5]) +
    Math.abs(a[2] * x + a[6] * y + a[10] * z - c[at + 6]);
  if (!(error - rounding * (Math.abs(x) + Math.abs(y) + Math.abs(z)) <= 0)) return false;

  x = b[8];
  y = b[9];
  z = b[10];
  error =
    Math.abs(a[0] * x + a[4] * y + a[8] * z - c[at + 8]) +
    Math.abs(a[1] * x + a[5] * y + a[9] * z - c[at + 9]) +
    Math.abs(a[2] * x + a[6] * y + a[10] * z - c[at + 10]);
  if (!(error - rounding * (Math.abs(x) + Math.abs(y) + Math.abs(z)) <= 0)) return false;

  x = b[12];
  y = b[13];
  z = b[14];
  error =
    Math.abs(a[0] * x + a[4] * y + a[8] * z + a[12] - c[at + 12]) +
    Math.abs(a[1] * x + a[5] * y + a[9] * z + a[13] - c[at + 13]) +
    Math.abs(a[2] * x + a[6] * y + a[10] * z + a[14] - c[at + 14]);
  if (!(error - 2 * rounding * (Math.abs(x) + Math.abs(y) + Math.abs(z) + rigid.reach) <= 0))
    return false;

  x = b[3];
  y = b[7];
  z = b[11];
  const w = b[15] - 1;
  return x * x + y * y + z * z + w * w <= rounding * rounding;
}
