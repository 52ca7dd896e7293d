/** Matrices as a renderer holds them, for cubes and for instances: 16 numbers each. */
import * as check from './checks.ts';

const REMEDY = 'Split the scene between pickers.';

/** Checks the list's length, and returns how many matrices it holds. */
export function countMatrices(list: check.List, name: string, each: string, most: number): number {
  check.limit(Math.floor(list.length / 16), most, name, `${each}s`, REMEDY);
  if (list.length % 16 !== 0) throw check.outOfRange(name, `16 numbers for each ${each}`, list);
  return list.length / 16;
}

export function limitCount(count: number, name: string, each: string, most: number): void {
  check.limit(count, most, name, `${each}s`, REMEDY);
}

export function readCount(value: unknown, name: string, capacity: number): number {
  return check.index(value, name, capacity + 1, 'how many of the matrices are in use');
}

export function tooMany(what: string, most: number): RangeError {
  return new RangeError(`A picker holds at most ${most.toLocaleString('en')} ${what}. ${REMEDY}`);
}

export function tooFar(name: string, what: string): RangeError {
  return new RangeError(`${name} must keep the ${what} within 1e15, but moves it past that.`);
}

/** Throws the reason why C++ refused the matrix at `index`. */
export function refuseMatrix(list: check.List, name: string, each: string, index: number): never {
  const note = ` (${each} ${String(index)})`;
  check.affine(list, name, 16 * index, note);
  throw tooFar(name + note, each);
}
