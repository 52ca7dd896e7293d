/** Checks what `diagnose()` is given, and works out how much of each number is rounding. */
import * as check from '../picker/checks.ts';
import { readVector } from '../picker/view-checks.ts';
import type { CameraDescription, CameraMatrices, Vec2, Vec3 } from '../wasm/common.ts';
import type { GivenCamera, Sample } from '../wasm/doctor.ts';
import { errorOf, formatOf, looksRounded, orLike, type Format } from './digits.ts';

export const MAX_SAMPLES = 10_000;

/** What whole numbers are taken to have been printed with, when no other number tells. */
const USUAL: Format = { decimals: 4 };

export interface CheckedRay {
  pixel: Vec2;
  origin: Vec3 | undefined;
  direction: Vec3;
}

function vector(value: unknown, name: string): Vec3 {
  const isNamed = typeof value === 'object' && value !== null && 'x' in value;
  const { x, y, z } = (isNamed ? value : {}) as check.Fields;
  if (!isNamed) return readVector(value, name);
  return Object.entries({ x, y, z }).map(([key, n]) =>
    check.coordinate(n, `${name}.${key}`),
  ) as Vec3;
}

/** A ray may be another library's, with keys of its own. */
export function readRay(value: unknown, name: string, pixel: Vec2): CheckedRay {
  if (typeof value !== 'object' || value === null || check.isList(value)) {
    throw check.wrongType(name, 'an object with { origin, direction }', value);
  }
  const given = value as check.Fields;
  const direction = vector(given.direction, `${name}.direction`);
  if (Math.hypot(...direction) < 1e-100) {
    throw new RangeError(
      `${name}.direction is zero, so it points nowhere. If it is only short, give more digits.`,
    );
  }
  const origin = given.origin == null ? undefined : vector(given.origin, `${name}.origin`);
  return { pixel, origin, direction };
}

export function readSamples(value: unknown): CheckedRay[] {
  const accepted = `an array of 1 to ${MAX_SAMPLES.toLocaleString('en')} of { x, y, origin, direction }`;
  if (!Array.isArray(value)) throw check.wrongType('samples', accepted, value);
  if (value.length === 0 || value.length > MAX_SAMPLES) {
    throw check.outOfRange('samples', accepted, value);
  }
  return Array.from(value, (each: unknown, i) => {
    const name = check.element('samples', i);
    const sample = check.fields(each, name, ['x', 'y', 'origin', 'direction']);
    const pixel = (['x', 'y'] as const).map((key) =>
      check.coordinate(sample[key], `${name}.${key}`),
    );
    return readRay(sample, name, pixel as Vec2);
  });
}

/** The rays with their errors, and the format in which the rest was probably printed. */
export function withErrors(rays: CheckedRay[]): { samples: Sample[]; format: Format } {
  const origins = formatOf(rays.flatMap(({ origin }) => origin ?? []));
  const own = orLike(formatOf(rays.flatMap(({ direction }) => direction)), origins);
  const format = own.decimals > 0 ? own : USUAL;
  const pixels = formatOf(rays.flatMap(({ pixel }) => pixel));
  const samples = rays.map(({ pixel, origin, direction }) => ({
    pixel,
    origin,
    direction,
    pixelError: pixels.decimals > 0 ? errorOf(pixel, pixels) : 0,
    originError: origin ? errorOf(origin, orLike(origins, format)) : 0,
    directionError: errorOf(direction, format),
  }));
  return { samples, format };
}

export function asGiven(camera: CameraDescription | CameraMatrices): GivenCamera {
  return 'view' in camera
    ? { description: undefined, matrices: camera }
    : { description: camera, matrices: undefined };
}

/** A copy of `numbers` for each of them that `isPrinted`, with that one changed by its error. */
function nudged<T extends number[]>(
  numbers: T,
  format: Format,
  isPrinted: (number: number, index: number) => boolean = () => true,
): T[] {
  return numbers.flatMap((number, i) => {
    const copy = numbers.map((each, j) => (j === i ? each + errorOf([each], format) : each));
    return isPrinted(number, i) ? [copy as T] : [];
  });
}

function misprintedMatrix<T extends number[][]>(columns: T, usual: Format): T[] {
  const numbers = (columns as number[][]).flat();
  const own = formatOf(numbers);
  const format = looksRounded(numbers) || own.decimals > usual.decimals ? own : usual;
  // These come from the matrix's shape, but for the one that places a projection's near plane.
  const isPrinted = (number: number, index: number) => index === 14 || ![0, 1, -1].includes(number);
  const rows = columns[0].length;
  return nudged(numbers, orLike(format, usual), isPrinted).map(
    (copy) => columns.map((_, i) => copy.slice(i * rows, (i + 1) * rows)) as T,
  );
}

/** The camera once for each of its numbers, with that number out by as much as rounding allows. */
export function misprintsOf(
  camera: CameraDescription | CameraMatrices,
  usual: Format,
): GivenCamera[] {
  if ('view' in camera) {
    return [
      ...misprintedMatrix(camera.view, usual).map((view) => ({ ...camera, view })),
      ...misprintedMatrix(camera.projection, usual).map((projection) => ({
        ...camera,
        projection,
      })),
    ].map(asGiven);
  }
  const printedLike = (...numbers: number[]) => orLike(formatOf(numbers), usual);
  const places = printedLike(...camera.position, ...camera.target);
  const lens = camera.orthographicHeight > 0 ? 'orthographicHeight' : 'fov';
  const isSlanted = (number: number) => !Number.isInteger(number);
  return [
    ...nudged(camera.position, places).map((position) => ({ position })),
    ...nudged(camera.target, places).map((target) => ({ target })),
    ...nudged(camera.up, printedLike(...camera.up), isSlanted).map((up) => ({ up })),
    ...nudged([camera[lens]], printedLike(camera[lens])).map(([size]) => ({ [lens]: size })),
  ].map((change) => asGiven({ ...camera, ...change }));
}
