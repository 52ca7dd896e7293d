/** What a diagnosis needs said in each language, and how its numbers are written. */
import type { Clue, Diagnosis, Fitted, Mistake, Next, RayError } from './types.ts';

export type Findings = Omit<Diagnosis, 'message'>;

export interface Phrases {
  right: string;
  /** One sentence for each mistake, with its numbers. */
  mistakes: Record<Mistake, (fitted: Fitted, findings: Findings) => string>;
  unknown: (error: RayError) => string;
  clues: Record<Clue, (fitted: Fitted) => string>;
  pixel: (x: number, y: number) => string;
  next: Record<Exclude<Next['action'], 'pixel'>, string>;
}

/** Three significant digits, or every whole one. */
export function short(value: number): string {
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

/** Whole pixels, but for an error of a pixel or so. */
export function pixels(value: number): string {
  return String(Number(Math.abs(value).toFixed(Math.abs(value) < 2 ? 1 : 0)));
}

export function point(vector: readonly number[], decimals = 2): string {
  return `(${vector.map((each) => Number(each.toFixed(decimals)) + 0).join(', ')})`;
}

/** The length that is furthest from 1. */
export function worstLength({ samples }: Findings): string {
  const lengths = samples.map(({ length }) => length);
  const worst = lengths.reduce((a, b) => (Math.abs(b - 1) > Math.abs(a - 1) ? b : a));
  return String(Number(worst.toPrecision(Math.abs(worst - 1) < 0.01 ? 6 : 3)));
}

/** The parts of an offset that show in whole pixels, each in the words for its sign. */
export function offsetParts(
  [x, y]: readonly number[],
  say: (amount: string, way: 'right' | 'left' | 'down' | 'up') => string,
): string[] {
  const isShown = (part: number) => Math.abs(part) >= Math.min(0.5, Math.hypot(x, y) / 3);
  return [
    ...(isShown(x) ? [say(pixels(x), x > 0 ? 'right' : 'left')] : []),
    ...(isShown(y) ? [say(pixels(y), y > 0 ? 'down' : 'up')] : []),
  ];
}
