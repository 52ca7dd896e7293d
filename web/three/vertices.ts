/** A `BufferGeometry` at rest as of its last change: its numbers and bounds, for all that draw it. */
import type { BufferGeometry, InstancedBufferGeometry, TypedArray } from 'three';
import { isCurrent, numbersOf, read, type Reading } from './attributes.ts';
import { addVertex, emptyBox, type Box } from './box.ts';

/** From `start` up to `end`. These count elements: indices, or vertices where there are none. */
export interface Range {
  start: number;
  end: number;
}

/** The addons' wide lines draw one instance of a quad for each segment. */
export const isWide = (geometry: object): boolean => 'isLineSegmentsGeometry' in geometry;

/** What a start and a count leave of a range. */
const within = (range: Range, { start, count }: { start: number; count: number }): Range => ({
  start: Math.trunc(Math.max(start, range.start)),
  end: Math.trunc(Math.min(start + count, range.end)),
});

export class Vertices {
  /** The elements that are drawn. */
  readonly range: Range;

  readonly isWide: boolean;
  /** The positions and the indices, or the two ends of a wide line's segments. */
  private readonly first: Reading;
  private readonly second: Reading;
  private readonly start: number;
  private readonly count: number;
  private segments: Float32Array | undefined;
  private boxes: Map<number, { end: number; box: Box }> | undefined;

  constructor(readonly geometry: BufferGeometry) {
    const { attributes, index, drawRange, instanceCount } = geometry as InstancedBufferGeometry;
    const wide = (this.isWide = isWide(geometry));
    const first = (this.first = read(wide ? attributes.instanceStart : attributes.position, 3));
    const second = (this.second = wide ? read(attributes.instanceEnd, 3) : read(index, 1));
    [this.start, this.count] = wide ? [0, 2 * instanceCount] : [drawRange.start, drawRange.count];
    const end = first ? (second ?? first).count * (wide ? 2 : 1) : 0;
    this.range = within({ start: 0, end }, { start: this.start, count: this.count });
  }

  get isCurrent(): boolean {
    const { first, second, start, count } = this;
    const geometry = this.geometry as InstancedBufferGeometry;
    const { attributes, drawRange } = geometry;
    if (this.isWide) {
      const areEndsSame =
        isCurrent(first, attributes.instanceStart) && isCurrent(second, attributes.instanceEnd);
      return areEndsSame && count === 2 * geometry.instanceCount;
    }
    const isRangeSame = start === drawRange.start && count === drawRange.count;
    return (
      isRangeSame && isCurrent(first, attributes.position) && isCurrent(second, geometry.index)
    );
  }

  /** These two throw if the arrays were released before they could be read. */
  get positions(): TypedArray {
    if (!this.isWide) return numbersOf(this.first);
    const ends = [numbersOf(this.first), numbersOf(this.second)];
    const numberAt = (_: number, at: number) =>
      ends[at % 6 < 3 ? 0 : 1][3 * Math.floor(at / 6) + (at % 3)];
    return (this.segments ??= new Float32Array(2 * ends[0].length).map(numberAt));
  }

  get indices(): TypedArray | undefined {
    return this.second && !this.isWide ? numbersOf(this.second) : undefined;
  }

  /** Round the vertices that a range uses, which may be few of a buffer that many share. */
  boxOf({ start, end }: Range): Box {
    const last = this.boxes?.get(start);
    if (last?.end === end) return last.box;
    const [{ positions, indices }, box] = [this, emptyBox()];
    for (let at = start; at < end; at++) addVertex(box, positions, indices ? indices[at] : at);
    (this.boxes ??= new Map()).set(start, { end, box });
    return box;
  }
}

const known = new WeakMap<BufferGeometry, Vertices>();

export function verticesOf(geometry: BufferGeometry): Vertices {
  if (!known.get(geometry)?.isCurrent) known.set(geometry, new Vertices(geometry));
  return known.get(geometry) as Vertices;
}

/** What one of a list of materials draws of a range. A single material draws it all. */
export function rangesOf(geometry: BufferGeometry, range: Range, material?: number): Range[] {
  if (material === undefined) return [range];
  const groups = geometry.groups.filter(({ materialIndex = 0 }) => materialIndex === material);
  return groups.map((group) => within(range, group));
}
