/** A shape placed in the scene, once or as instances: one mesh of the library. */
import { Matrix4 } from 'three';
import type { Side } from '../picker/types.ts';
import type { Clip } from './clipping.ts';
import type { Draw } from './draws.ts';
import type { Body } from './frame.ts';
import { HIDDEN, type InstanceGroup } from './instancing.ts';
import type { Shape } from './shape.ts';
import { isDrawable } from './snapshot.ts';
import type { Entry, Part, Store } from './store.ts';

/** Past this share of the instances, refitting them all is quicker than moving each. */
const MOST_MOVED_SINGLY = 1 / 8;

const scratch = new Matrix4();

type PlacedEntry = Entry & Body;

/** Where placements are kept. A store may hold other parts beside them. */
export type PlacementStore = Pick<
  Store<Placement>,
  'core' | 'frame' | 'shapes' | 'add' | 'remove' | 'invalidate'
>;

function hasSameMatrix(a: Float32Array, at: number, b: ArrayLike<number>, from: number): boolean {
  for (let i = 0; i < 16; i++) if (a[at + i] !== b[from + i]) return false;
  return true;
}

export class Placement implements Part {
  private id: number | undefined;
  /** What the library has: zeros for an instance that is not this placement's to draw. */
  private matrices: Float32Array | undefined;
  private count = 0;
  private ids: readonly number[] | undefined;

  constructor(
    readonly store: PlacementStore,
    readonly entry: PlacedEntry,
    readonly shape: Shape,
    public draw: Draw,
    private readonly side: Side,
  ) {}

  get clip(): Clip {
    return this.draw.clip;
  }

  get weight(): number {
    return this.matrices ? this.count : 1;
  }

  instanceId(instance: number): number | undefined {
    return this.matrices && (this.ids ? this.ids[instance] : instance);
  }

  /** From the shape's space to the world. */
  matrixAt(instance: number, target: Matrix4): Matrix4 {
    this.store.frame.worldOf(this.entry, target);
    return this.matrices
      ? target.multiply(scratch.fromArray(this.matrices, 16 * instance))
      : target;
  }

  placeOnce(): void {
    const { shape, side, entry } = this;
    if (shape.id === undefined) return;
    this.id ??= this.store.add({ geometry: shape.id, side, matrix: entry.placed.elements }, this);
  }

  /**
   * Takes the instances whose own matrices mirror, or those whose matrices do not, or all of them.
   * Returns whether it left any for that reason.
   */
  placeInstances(group: InstanceGroup, mirrored: boolean | undefined): boolean {
    const { matrices: source, count, ids } = group;
    const grown = !this.matrices || this.matrices.length < 16 * count;
    if (grown) this.matrices = new Float32Array(16 * Math.max(count, 2 * this.count));
    const matrices = this.matrices as Float32Array;
    this.ids = ids;

    const moved: number[] = [];
    let leftAny = false;
    for (let slot = 0; slot < count; slot++) {
      const id = ids ? ids[slot] : slot;
      const at = 16 * slot;
      const from = 16 * id;
      if (id !== HIDDEN && hasSameMatrix(matrices, at, source, from)) continue;
      let drawn = id !== HIDDEN && isDrawable(source, from, from + 16);
      if (drawn && mirrored !== undefined) {
        drawn = scratch.fromArray(source, from).determinant() < 0 === mirrored;
        leftAny ||= !drawn;
      }
      if (!drawn && matrices[at + 15] === 0) continue;
      for (let i = 0; i < 16; i++) matrices[at + i] = drawn ? source[from + i] : 0;
      moved.push(slot);
    }
    this.send(
      matrices,
      count,
      grown || moved.length > MOST_MOVED_SINGLY * count ? undefined : moved,
    );
    return leftAny;
  }

  /** Follows the entry's matrix. */
  move(): void {
    if (this.id !== undefined)
      this.store.core.updateMesh(this.id, { matrix: this.entry.placed.elements });
  }

  setPickable(pickable: boolean): void {
    if (this.id !== undefined) this.store.core.updateMesh(this.id, { pickable });
  }

  release(): void {
    if (this.id !== undefined) this.store.remove(this.id);
    this.id = undefined;
  }

  private send(matrices: Float32Array, count: number, only: number[] | undefined): void {
    const { id, shape, side, store } = this;
    const recounted = count !== this.count;
    this.count = count;
    if (id === undefined) {
      if (shape.id === undefined || count === 0) return;
      const matrix = this.entry.placed.elements;
      this.id = store.add({ geometry: shape.id, side, matrix, matrices, count }, this);
    } else if (only) {
      if (recounted) store.core.updateMesh(id, { count });
      for (const slot of only) {
        store.core.updateInstance(id, slot, {
          matrix: matrices.subarray(16 * slot, 16 * slot + 16),
        });
      }
    } else {
      store.core.updateMesh(id, { matrices, count });
    }
  }
}
