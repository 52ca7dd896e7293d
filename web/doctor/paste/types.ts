/** What the reader of pasted numbers takes and gives. */
import type { Language } from '../../host/settings.ts';
import type { DepthRange } from '../../picker/types.ts';

export type Both = Record<Language, string>;

export const BOXES = ['viewport', 'camera', 'rays'] as const;
export type Box = (typeof BOXES)[number];

/** What the numbers cannot say for themselves. */
export interface Conventions {
  handedness: 'left' | 'right';
  depth: DepthRange;
  /** The edge from which a pixel's y is counted. */
  pixels: 'top' | 'bottom';
  /** Whether a matrix that could be read either way is printed by columns or by rows. */
  layout: 'columns' | 'rows';
  /** What a comma between digits is, if it could be either. */
  comma: 'decimal' | 'separator';
}

export type Paste = Record<Box, string> & Conventions;

export interface Place {
  box: Box;
  /** From 1. */
  line?: number;
}

/** Something about the reading that the user should check. */
export interface Note {
  text: Both;
  /** The other reading, where there are two. */
  otherwise?: { label: Both; change: Partial<Conventions> };
}

/** Why the numbers could not be read. */
export class PasteError extends Error {
  readonly place: Place;
  readonly text: Both;

  constructor({ box, line }: Place, text: Both) {
    super(`${box}${line ? `, line ${line}` : ''}: ${text.en}`);
    this.place = { box, line };
    this.text = text;
  }
}
