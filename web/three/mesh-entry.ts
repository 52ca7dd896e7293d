/** Keeps the library's copy of one three.js mesh up to date. */
import type { Mesh } from 'three';
import { UNCLIPPED } from './clipping.ts';
import { drawsOf, opposite, watchDraws, type Draw, type RenderState } from './draws.ts';
import { instanceGroupsOf, isBatched, isInstanced, watchInstances } from './instancing.ts';
import type { InstanceGroup } from './instancing.ts';
import { Placement, type PlacedEntry, type PlacementStore } from './placement.ts';
import { isPosed, Pose } from './pose.ts';
import { rangesKey, type Shape } from './shape.ts';
import { isDrawable, sameMatrix, Snapshot } from './snapshot.ts';

/** One draw of one group of instances. */
interface Piece {
  shape: Shape;
  /** A second one holds the instances that are mirrored. */
  placements: Placement[];
}

export class MeshEntry implements PlacedEntry {
  readonly matrix = new Float64Array(16);
  layers = 0;
  order = 0;
  unclippedDraws = 0;

  private readonly drawSnapshot = new Snapshot();
  private readonly instanceSnapshot: Snapshot | undefined;
  private draws: Draw[] = [];
  private posed = false;
  private pieces = new Map<string, Piece>();
  // The contents of `pieces`, for the loops that run on every update.
  private shapes: Shape[] = [];
  private placements: Placement[] = [];
  private hidden = false;

  constructor(
    private readonly store: PlacementStore,
    readonly object: Mesh,
  ) {
    this.instanceSnapshot = isInstanced(object) || isBatched(object) ? new Snapshot() : undefined;
  }

  update(state: RenderState): void {
    const { object, drawSnapshot, instanceSnapshot } = this;
    if (this.hidden) this.setHidden(false);
    if (!sameMatrix(this.matrix, object.matrixWorld.elements)) this.move();

    const posed = isPosed(object);
    drawSnapshot.add(posed);
    drawSnapshot.add(object.layers.mask);
    watchDraws(drawSnapshot, object, state);
    let changed = drawSnapshot.commit();
    if (changed) {
      this.posed = posed;
      this.layers = object.layers.mask;
      this.draws = drawsOf(object, state).filter(({ ranges }) => ranges.some((r) => r.count >= 3));
      this.unclippedDraws = this.draws.filter(({ clip }) => clip === UNCLIPPED).length;
      this.store.invalidate();
    }
    if (instanceSnapshot) {
      watchInstances(instanceSnapshot, object);
      changed = instanceSnapshot.commit() || changed;
    }
    for (const shape of this.shapes) changed ||= !shape.refresh();
    if (changed) this.reconcile();
  }

  /** A hidden mesh keeps its trees, so that showing it again costs little. */
  setHidden(hidden: boolean): void {
    if (hidden === this.hidden) return;
    this.hidden = hidden;
    for (const placement of this.placements) placement.setPickable(!hidden);
  }

  release(): void {
    for (const piece of this.pieces.values()) this.releasePiece(piece);
    this.pieces.clear();
  }

  private move(): void {
    const { matrix } = this;
    const { elements } = this.object.matrixWorld;
    for (let i = 0; i < 16; i++) matrix[i] = elements[i];
    if (!isDrawable(matrix, 0, 16)) matrix.fill(0);
    for (const placement of this.placements) placement.move();
  }

  /** Keeps the pieces that are still drawn, and makes those that are missing. */
  private reconcile(): void {
    const before = this.pieces;
    this.pieces = new Map();
    try {
      for (const group of instanceGroupsOf(this.object) ?? [undefined]) {
        for (const draw of this.draws) this.place(draw, group, before);
      }
    } finally {
      for (const piece of before.values()) this.releasePiece(piece);
    }
    const pieces = [...this.pieces.values()];
    this.shapes = pieces.map(({ shape }) => shape);
    this.placements = pieces.flatMap(({ placements }) => placements);
  }

  private place(draw: Draw, group: InstanceGroup | undefined, before: Map<string, Piece>): void {
    const { object, store, posed } = this;
    const { side } = draw;
    const ranges = group?.range ? [group.range] : draw.ranges;
    // The clip is no part of the key, so that a plane can move without anything being rebuilt.
    let key = [group?.key, side, posed, rangesKey(ranges)].join();
    while (this.pieces.has(key)) key += ' again';

    let piece = before.get(key);
    if (piece?.shape.geometry === object.geometry && piece.shape.refresh()) {
      before.delete(key);
    } else {
      const pose = posed ? new Pose(object, group?.posedAs) : undefined;
      const shape = store.shapes.acquire(object.geometry, ranges, pose);
      piece = { shape, placements: [new Placement(store, this, shape, draw, side)] };
    }
    this.pieces.set(key, piece);

    const { shape, placements } = piece;
    for (const placement of placements) placement.draw = draw;
    if (!group) {
      placements[0].placeOnce();
      return;
    }
    // The renderer allows for a mirroring `matrixWorld`, but not for a mirroring instance, which
    // therefore shows its other side.
    const anyMirrored = placements[0].placeInstances(group, side === 'both' ? undefined : false);
    if (anyMirrored) placements[1] ??= new Placement(store, this, shape, draw, opposite(side));
    placements.at(1)?.placeInstances(group, true);
  }

  private releasePiece({ shape, placements }: Piece): void {
    for (const placement of placements) placement.release();
    this.store.shapes.release(shape);
  }
}
