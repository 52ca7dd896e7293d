/** three.js announces few changes, so they are found by comparing with what was there before. */
import { MAX_COORDINATE } from '../picker/checks.ts';

/** A list of values that is read again and again, in the same order. It allocates only on a change. */
export class Snapshot {
  private readonly values: unknown[] = [];
  private length = 0;
  private differs = true;

  add(value: unknown): void {
    const at = this.length++;
    if (at < this.values.length && this.values[at] === value) return;
    this.values[at] = value;
    this.differs = true;
  }

  addAll(values: ArrayLike<unknown>): void {
    for (let i = 0; i < values.length; i++) this.add(values[i]);
  }

  /** Ends a reading, and says whether it differs from the one before. */
  commit(): boolean {
    const changed = this.differs || this.length !== this.values.length;
    if (changed) this.values.length = this.length;
    this.length = 0;
    this.differs = false;
    return changed;
  }
}

/** The library refuses NaN and infinities. A GPU draws nothing of them. */
export function isDrawable(numbers: ArrayLike<number>, from: number, to: number): boolean {
  for (let i = from; i < to; i++) if (!(Math.abs(numbers[i]) <= MAX_COORDINATE)) return false;
  return true;
}
