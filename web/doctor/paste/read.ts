/** Reads a viewport, a camera and some rays, as programs in any language print them. */
import type { Camera, Viewport } from '../../picker/types.ts';
import { fieldsOf, type Field } from './fields.ts';
import { NOTES, PROBLEMS } from './messages.ts';
import { samplesOf, type PastedSample } from './rays.ts';
import {
  cleanLines,
  mayHaveDecimalCommas,
  spreadsheetNegativeIn,
  withDecimalPoints,
  withLeadingMinus,
} from './tokens.ts';
import { BOXES, PasteError, type Box, type Note, type Paste } from './types.ts';
import { cameraOf, tidy, viewportOf } from './view.ts';

export const MAX_CHARACTERS = 20_000;

export interface Understood {
  viewport: Viewport;
  camera: Camera;
  /** With y counted from the top. */
  samples: PastedSample[];
  notes: Note[];
}

type Lines = Record<Box, string[]>;

/** A pixel's y as counted from the viewport's other edge. */
export function mirrored(y: number, viewport: Viewport): number {
  return tidy(2 * (viewport.y ?? 0) + viewport.height - y);
}

/** A long run of numbers under a strange word is a log's prefix; a short one is something else. */
function isUnused({ role, box, isUnknown, numbers }: Field): boolean {
  if (role === 'left' || role === 'top') return box !== 'viewport';
  if (role === 'near' || role === 'far') return numbers.length >= 3;
  return role === 'unused' || role === 'unusedMatrix' || (isUnknown && numbers.length < 5);
}

function understand(lines: Lines, paste: Paste, decimalCommas: Box[]): Understood {
  const pointed = (box: Box) =>
    decimalCommas.includes(box) ? lines[box].map(withDecimalPoints) : lines[box];
  const all = BOXES.flatMap((box) => fieldsOf(pointed(box).map(withLeadingMinus), box));
  const fields = all.filter((field) => !isUnused(field));
  const broken = fields.find(({ role, box, numbers }) => {
    const mayBeFar = role ? role === 'far' : box === 'camera';
    return numbers.some((number) => (mayBeFar ? Number.isNaN(number) : !Number.isFinite(number)));
  });
  if (broken) throw new PasteError(broken, PROBLEMS.notFinite);

  const notes: Note[] = [];
  const negative = spreadsheetNegativeIn(BOXES.flatMap(pointed));
  if (negative) notes.push(NOTES.negative(negative));
  const viewport = viewportOf(fields);
  const camera = cameraOf(fields, paste, notes);
  const samples = samplesOf(fields).map((sample) =>
    paste.pixels === 'top' ? sample : { ...sample, y: mirrored(sample.y, viewport) },
  );

  const { x: left = 0, y: top = 0, width, height } = viewport;
  const outside = samples.filter(
    ({ x, y }) => x < left || x > left + width || y < top || y > top + height,
  );
  if (outside.length > 0) notes.push(NOTES.outside(outside.length));
  const unused = all.filter(isUnused).map(({ words, numbers }) => {
    return `${words.slice(-30)} ${numbers.slice(0, 3).join(', ')}${numbers.length > 3 ? '…' : ''}`;
  });
  if (unused.length > 0) notes.push(NOTES.unused([...new Set(unused)].slice(0, 5)));
  return { viewport, camera, samples, notes };
}

function linesOf(paste: Paste, box: Box): string[] {
  if (paste[box].length > MAX_CHARACTERS) {
    throw new PasteError({ box }, PROBLEMS.tooLong(MAX_CHARACTERS));
  }
  const lines = cleanLines(paste[box]);
  const thousands = box === 'viewport' && /(?<![\d,.])[1-9],\d{3}(?![\d,])/.exec(lines.join(' '));
  if (thousands) throw new PasteError({ box }, PROBLEMS.thousands(thousands[0]));
  return lines;
}

/** Throws a `PasteError`, which names the box, the line and the remedy. */
export function readPaste(paste: Paste): Understood {
  const lines = Object.fromEntries(BOXES.map((box) => [box, linesOf(paste, box)])) as Lines;

  // Each box with a comma between digits is read both ways, those with decimal commas first.
  const doubtful = BOXES.filter((box) => mayHaveDecimalCommas(lines[box]));
  const choices = doubtful.reduce<Box[][]>(
    (sofar, box) => sofar.flatMap((boxes) => [[...boxes, box], boxes]),
    [[]],
  );
  const readings: { understood: Understood; isDecimal: boolean }[] = [];
  const errors: PasteError[] = [];
  for (const boxes of choices) {
    try {
      readings.push({ understood: understand(lines, paste, boxes), isDecimal: boxes.length > 0 });
    } catch (error) {
      if (!(error instanceof PasteError)) throw error;
      errors.push(error);
    }
  }

  if (readings.length === 0) throw furthest(errors, lines);
  const { understood, isDecimal } = readings[paste.comma === 'decimal' ? 0 : readings.length - 1];
  if (readings.length > 1) understood.notes.unshift(NOTES.eitherComma(paste.comma === 'decimal'));
  else if (isDecimal) understood.notes.unshift(NOTES.decimalComma);
  return understood;
}

/** The fault in the reading that got furthest, which is likeliest to be the one that was meant. */
function furthest(errors: PasteError[], lines: Lines): PasteError {
  const progress = ({ place }: PasteError) =>
    BOXES.indexOf(place.box) * (MAX_CHARACTERS + 1) + (place.line ?? MAX_CHARACTERS);
  const error = errors.reduce((best, each) => (progress(each) > progress(best) ? each : best));
  const { box, line = 0 } = error.place;
  const text = lines[box][line - 1] ?? '';
  const hasComma = /(?<![\d.])\d+,\d+(?![\d.])/.test(text) && /\d,?[\s;]+-?\d/.test(text);
  return hasComma ? new PasteError(error.place, PROBLEMS.commas(error.text)) : error;
}
