/** three.js announces few changes, so they are found by comparing with what was there before. */

/** Values that are read again and again, in the same order. */
export class Snapshot {
  private readonly values: unknown[] = [];
  private count = 0;
  private isOther = false;

  read(value: unknown): void {
    this.isOther ||= this.values[this.count] !== value;
    this.values[this.count++] = value;
  }

  /** Ends a reading with these, and says whether it differs from the one before. */
  commit(last: readonly unknown[]): boolean {
    for (const value of last) this.read(value);
    const isOther = this.isOther || this.count !== this.values.length;
    if (isOther) this.values.length = this.count;
    this.count = 0;
    this.isOther = false;
    return isOther;
  }
}
