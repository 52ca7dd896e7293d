/** Ranges of a `BufferGeometry` as one geometry of the library, shared by all that draw them. */
import type { BufferGeometry } from 'three';
import type { Picker } from '../picker/types.ts';
import { checkReadable, readVectors, versionOf, type Attribute } from './attributes.ts';
import { positionOf, type Range } from './draws.ts';
import type { Pose } from './pose.ts';
import { isDrawable } from './snapshot.ts';

interface Triangles {
  /** The lowest vertex in use, from which `indices` and `positions` count. */
  first: number;
  positions: Float32Array;
  indices: Uint32Array;
  /** Where each triangle starts in the geometry, unless they are all of one range. */
  starts: Uint32Array | undefined;
  /** Whether none was left out for a bad vertex. */
  complete: boolean;
}

export const rangesKey = (ranges: readonly Range[]): string =>
  ranges.map(({ start, count }) => `${String(start)}+${String(count)}`).join();

const same = (a: Uint32Array | undefined, b: Uint32Array | undefined) =>
  a && b ? a.length === b.length && a.every((value, i) => value === b[i]) : a === b;

export class Shape {
  /** None if there is no triangle. */
  readonly id: number | undefined;
  triangles: Triangles;
  users = 0;

  private outdated = false;
  private position: Attribute;
  private index: Attribute | null;
  private positionVersion: number;
  private indexVersion: number;
  private readonly vertexCount: number;
  private readonly indexCount: number | undefined;

  constructor(
    private readonly core: Picker,
    readonly geometry: BufferGeometry,
    readonly ranges: readonly Range[],
    readonly pose: Pose | undefined,
  ) {
    this.position = geometry.attributes.position;
    this.index = geometry.index;
    this.positionVersion = versionOf(this.position);
    this.indexVersion = geometry.index?.version ?? 0;
    this.vertexCount = this.position.count;
    this.indexCount = this.index?.count;
    pose?.update();
    this.triangles = this.readTriangles();
    const { positions, indices } = this.triangles;
    this.id = indices.length > 0 ? core.addGeometry({ positions, indices }) : undefined;
  }

  /** Follows moved vertices. Returns false once the triangles are others, and need a new shape. */
  refresh(): boolean {
    if (this.outdated) return false;
    const { index } = this.geometry;
    const position = positionOf(this.geometry);
    const indexVersion = index?.version ?? 0;
    const reindexed = index !== this.index || indexVersion !== this.indexVersion;
    const moved = position !== this.position || versionOf(position) !== this.positionVersion;
    if (!this.pose?.update() && !moved && !reindexed) return true;

    // It stays so if anything below throws.
    this.outdated = true;
    if (position?.count !== this.vertexCount || index?.count !== this.indexCount) return false;
    this.position = position;
    this.positionVersion = versionOf(position);
    this.index = index;
    this.indexVersion = indexVersion;

    const old = this.triangles;
    const positions = this.readPositions(old.first, old.positions.length / 3);
    const kept = !reindexed && old.complete && isDrawable(positions, 0, positions.length);
    const now = kept ? { ...old, positions } : this.readTriangles();
    if (!kept) {
      const alike = now.first === old.first && now.positions.length === old.positions.length;
      if (!alike || !same(now.indices, old.indices) || !same(now.starts, old.starts)) return false;
    }
    if (this.id !== undefined) this.core.updateGeometry(this.id, { positions: now.positions });
    this.triangles = now;
    this.outdated = false;
    return true;
  }

  /** Where one of the library's triangles starts among the geometry's indices or vertices. */
  startOf(triangle: number): number {
    return this.triangles.starts?.[triangle] ?? this.ranges[0].start + 3 * triangle;
  }

  private readPositions(first: number, count: number): Float32Array {
    const rest = readVectors(this.position, first, count);
    return this.pose ? this.pose.apply(rest, first) : rest;
  }

  private readTriangles(): Triangles {
    const { index, ranges, vertexCount } = this;
    if (index) checkReadable(index);
    const stored = index?.array;
    const total = ranges.reduce((sum, { count }) => sum + Math.floor(count / 3), 0);
    const indices = new Uint32Array(3 * total);
    const starts = new Uint32Array(total);
    let length = 0;
    let first = vertexCount;
    let last = -1;
    for (const { start, count } of ranges) {
      for (let at = start; at + 3 <= start + count; at += 3) {
        starts[length / 3] = at;
        for (let corner = at; corner < at + 3; corner++) {
          const vertex = stored ? stored[corner] : corner;
          indices[length++] = vertex;
          if (vertex < first) first = vertex;
          if (vertex > last && vertex < vertexCount) last = vertex;
        }
      }
    }

    // Many meshes may each draw a little of one large buffer, so only their own span is taken.
    const positions = this.readPositions(first, Math.max(last + 1 - first, 0));
    const allGood = isDrawable(positions, 0, positions.length);
    const isGood = (vertex: number) =>
      vertex <= last - first && (allGood || isDrawable(positions, 3 * vertex, 3 * vertex + 3));
    let kept = 0;
    for (let triangle = 0; triangle < total; triangle++) {
      const a = indices[3 * triangle] - first;
      const b = indices[3 * triangle + 1] - first;
      const c = indices[3 * triangle + 2] - first;
      if (!isGood(a) || !isGood(b) || !isGood(c)) continue;
      indices[3 * kept] = a;
      indices[3 * kept + 1] = b;
      indices[3 * kept + 2] = c;
      starts[kept++] = starts[triangle];
    }
    const complete = kept === total;
    return {
      first,
      positions,
      indices: indices.subarray(0, 3 * kept),
      starts: complete && ranges.length === 1 ? undefined : starts.subarray(0, kept),
      complete,
    };
  }
}

/** The shapes in use, each freed when its last user lets go. A posed shape has just one. */
export class Shapes {
  private readonly shared = new Map<string, Shape>();
  /** `geometry.id` would repeat between two copies of three.js, and a `uuid` between two loads. */
  private readonly numbers = new WeakMap<BufferGeometry, number>();
  private count = 0;

  constructor(private readonly core: Picker) {}

  acquire(geometry: BufferGeometry, ranges: readonly Range[], pose: Pose | undefined): Shape {
    const key = this.keyOf(geometry, ranges);
    let shape = pose ? undefined : this.shared.get(key);
    if (!shape?.refresh()) shape = new Shape(this.core, geometry, ranges, pose);
    if (!pose) this.shared.set(key, shape);
    shape.users++;
    return shape;
  }

  release(shape: Shape): void {
    if (--shape.users > 0) return;
    if (shape.id !== undefined) this.core.removeGeometry(shape.id);
    const key = this.keyOf(shape.geometry, shape.ranges);
    if (this.shared.get(key) === shape) this.shared.delete(key);
  }

  private keyOf(geometry: BufferGeometry, ranges: readonly Range[]): string {
    if (!this.numbers.has(geometry)) this.numbers.set(geometry, this.count++);
    return `${String(this.numbers.get(geometry))}:${rangesKey(ranges)}`;
  }
}
