// What passes between the page and its sandbox.

export interface Job {
  code: string;
  pixels: [number, number][];
  viewport: object;
  camera: object;
  /** In milliseconds. */
  limit: number;
}

/** The reader's code can forge any of these, so they are checked like any other input. */
export type Outcome =
  | { kind: 'rays'; rays: unknown }
  | { kind: 'error'; message: string; line: number }
  | { kind: 'missing' | 'looped' | 'blocked' };
