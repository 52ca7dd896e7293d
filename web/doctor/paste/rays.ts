/** Makes samples of the fields that hold pixels and rays. */
import type { Field } from './fields.ts';
import { PROBLEMS, ROLE_NAMES } from './messages.ts';
import { PasteError } from './types.ts';

export interface PastedSample {
  x: number;
  y: number;
  origin?: number[];
  direction: number[];
}

const PARTS = ['pixel', 'origin', 'direction'] as const;
type Part = (typeof PARTS)[number];
type Piece = Field & { role: Part };

const isPart = (role: unknown): role is Part => PARTS.includes(role as Part);
const isRow = ({ numbers }: Field) => numbers.length === 5 || numbers.length === 8;
const piece = (field: Field, role: Part, numbers: number[]): Piece => ({ ...field, role, numbers });

function piecesOfRow(field: Field, row: number[]): Piece[] {
  const origin = row.length === 8 ? [piece(field, 'origin', row.slice(2, 5))] : [];
  return [
    piece(field, 'pixel', row.slice(0, 2)),
    ...origin,
    piece(field, 'direction', row.slice(-3)),
  ];
}

/** Numbers whose lines say nothing. 40 are five long rows or eight short: unit directions tell. */
function piecesOfStream(fields: Field[]): Piece[] {
  const numbers = fields.flatMap((field) => field.numbers);
  const readings = [5, 8]
    .filter((size) => numbers.length % size === 0)
    .map((size) =>
      Array.from({ length: numbers.length / size }, (_, i) =>
        numbers.slice(i * size, (i + 1) * size),
      ),
    );
  const isUnit = (row: number[]) => Math.abs(Math.hypot(...row.slice(-3)) - 1) < 0.1;
  const likely = readings.length > 1 ? readings.filter((rows) => rows.every(isUnit)) : readings;
  if (likely.length !== 1) throw new PasteError(fields[0], PROBLEMS.bareRays(numbers));
  return likely[0].flatMap((row) => piecesOfRow(fields[0], row));
}

function piecesOf(field: Field, following: Field | undefined): Piece[] {
  const { role, numbers } = field;
  const isVector = (each?: Field) => each?.numbers.length === 3 || each?.numbers.length === 4;
  if (isRow(field)) return piecesOfRow(field, numbers);
  if (isPart(role)) {
    // Unity gives a pixel a z of 0, and GLM gives a vector a w.
    const size = role === 'pixel' ? 2 : 3;
    const spare = numbers.slice(size);
    const fits = numbers.length >= size && ['', '0', size === 3 ? '1' : ''].includes(spare.join());
    if (!fits) throw new PasteError(field, PROBLEMS.count(ROLE_NAMES[role], size, numbers));
    return [piece(field, role, numbers.slice(0, size))];
  }
  if (numbers.length === 2) return [piece(field, 'pixel', numbers)];
  if (numbers.length === 6 && field.component === undefined) {
    return [
      piece(field, 'origin', numbers.slice(0, 3)),
      piece(field, 'direction', numbers.slice(3)),
    ];
  }
  if (!isVector(field)) throw new PasteError(field, PROBLEMS.bareRays(numbers));
  const isOrigin = following?.role === 'direction' || (!following?.role && isVector(following));
  return piecesOf({ ...field, role: isOrigin ? 'origin' : 'direction' }, undefined);
}

function sampleOf(pieces: Piece[]): PastedSample {
  const [pixel, origin, direction] = PARTS.map((role) => pieces.find((p) => p.role === role));
  if (!pixel) throw new PasteError(pieces[0], PROBLEMS.incomplete(ROLE_NAMES.pixel));
  if (!direction) throw new PasteError(pieces[0], PROBLEMS.incomplete(ROLE_NAMES.direction));
  if (direction.numbers.every((n) => n === 0)) {
    throw new PasteError(direction, PROBLEMS.zeroDirection);
  }
  const [x, y] = pixel.numbers;
  return { x, y, ...(origin && { origin: origin.numbers }), direction: direction.numbers };
}

export function samplesOf(all: Field[]): PastedSample[] {
  const fields = all.filter(({ role, box }) => (role ? isPart(role) : box === 'rays'));
  if (fields.length === 0) throw new PasteError({ box: 'rays' }, PROBLEMS.noRays);
  const isStream =
    fields.every(({ role }) => !role) &&
    (fields.every(({ numbers }) => numbers.length === 1) ||
      (fields.length === 1 && fields[0].numbers.length > 8));
  const pieces = isStream
    ? piecesOfStream(fields)
    : fields.flatMap((field, i) => piecesOf(field, fields.at(i + 1)));

  // A sample ends where one of its parts comes round again.
  const groups: Piece[][] = [[]];
  for (const each of pieces) {
    if (groups[groups.length - 1].some(({ role }) => role === each.role)) groups.push([]);
    groups[groups.length - 1].push(each);
  }
  return groups.map(sampleOf);
}
