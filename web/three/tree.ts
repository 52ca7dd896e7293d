/** Ranges of a `BufferGeometry` as one geometry of the library, which holds their tree. */
import type { TypedArray } from 'three';
import type { Picker } from '../picker/types.ts';
import { isDrawable } from './box.ts';
import { LAYOUTS, type Topology } from './kinds.ts';
import type { Part } from './model.ts';
import { Snapshot } from './snapshot.ts';
import type { Range } from './vertices.ts';

/** What a tree is built over. */
export interface Source {
  part: Part;
  topology: Topology;
  ranges: readonly Range[];
}

/** The vertices of each primitive that a GPU would draw, and the element at which it starts. */
function listPrimitives({ part, topology, ranges }: Source, positions: TypedArray) {
  const [{ size, step, corners }, stored] = [LAYOUTS[topology], part.model.vertices.indices];
  const most = ranges.reduce((sum, { start, end }) => sum + Math.max(end - start, 0), 0) / step;
  const indices = new Uint32Array(corners.length * Math.floor(most));
  const starts = new Uint32Array(indices.length / size);
  let [count, isComplete] = [0, true];
  for (const { start, end } of ranges) {
    for (let at = start; at + (topology === 'strip' ? 2 : step) <= end; at += step) {
      for (let first = 0; first < corners.length; first += size) {
        let isDrawn = true;
        for (let i = 0; i < size; i++) {
          // Only a loop runs past the end.
          const element = at + corners[first + i] < end ? at + corners[first + i] : start;
          const vertex = (indices[size * count + i] = stored ? stored[element] : element);
          isDrawn &&= isDrawable(positions, 3 * vertex, 3 * vertex + 3);
        }
        if (isDrawn) starts[count++] = at;
        else isComplete = false;
      }
    }
  }
  return [indices.subarray(0, size * count), starts.subarray(0, count), isComplete] as const;
}

/** It refers to no geometry and no object, so those can be collected while it stands. */
export class Tree {
  /** The element at which each of the library's primitives starts, and the vertices as last posed. */
  starts = new Uint32Array(0);
  positions: TypedArray = new Float32Array(0);
  /** The library's meshes that place it, by their model's serial number. */
  readonly meshes = new Map<number, { id: number; version?: number }>();

  private id: number | undefined;
  private state: 'unbuilt' | 'complete' | 'leaves some out' = 'unbuilt';
  /** The library numbers points by their vertex, so each of these gets one of its own. */
  private points: Uint32Array | undefined;
  private readonly structure = new Snapshot();
  private readonly shape = new Snapshot();

  constructor(private readonly core: Picker) {}

  /** Builds or refits it as needed, and returns the library's id unless there is no primitive. */
  follow(source: Source): number | undefined {
    const [{ core, structure, id }, { pose, model }] = [this, source.part];
    const { positions: rest, indices: stored } = model.vertices;
    for (const { start } of source.ranges) structure.read(start);
    for (const { end } of source.ranges) structure.read(end);
    const isOther = structure.commit([stored, rest.length]) || this.state === 'unbuilt';
    if (!this.shape.commit(pose?.inputs ?? [rest]) && !isOther) return id;

    this.positions = pose?.apply() ?? rest;
    if (!isOther && id !== undefined && this.state === 'complete') {
      try {
        core.updateGeometry(id, { positions: this.gathered() });
        return id;
      } catch {
        // The library refuses a vertex that has become NaN, so its primitives must be left out.
      }
    }
    this.free();
    const [all, starts, isComplete] = listPrimitives(source, this.positions);
    const { primitive } = LAYOUTS[source.topology];
    const indices = primitive === 'points' ? undefined : all;
    [this.starts, this.points] = [starts, indices ? undefined : all];
    if (all.length > 0)
      this.id = core.addGeometry({ positions: this.gathered(), indices, primitive });
    this.state = isComplete ? 'complete' : 'leaves some out';
    return this.id;
  }

  removeMesh(serial: number): void {
    const mesh = this.meshes.get(serial);
    if (mesh) this.core.removeMesh(mesh.id);
    this.meshes.delete(serial);
  }

  free(): void {
    for (const serial of this.meshes.keys()) this.removeMesh(serial);
    if (this.id !== undefined) this.core.removeGeometry(this.id);
    [this.id, this.state] = [undefined, 'unbuilt'];
  }

  private gathered(): TypedArray {
    const { points, positions } = this;
    if (!points) return positions;
    const Type = positions.BYTES_PER_ELEMENT > 4 ? Float64Array : Float32Array;
    const own = new Type(3 * points.length);
    for (let i = 0; i < own.length; i++) own[i] = positions[3 * points[(i / 3) | 0] + (i % 3)];
    return own;
  }
}
