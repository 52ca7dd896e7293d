/** Keeps the library's copy of one three.js mesh up to date. */
import { Matrix4, type Mesh } from 'three';
import { UNCLIPPED } from './clipping.ts';
import {
  drawsOf,
  DrawWatch,
  haveSameTriangles,
  opposite,
  type Draw,
  type RenderState,
} from './draws.ts';
import type { Body } from './frame.ts';
import { instanceGroupsOf, isBatched, isInstanced, watchInstances } from './instancing.ts';
import type { InstanceGroup } from './instancing.ts';
import { isDrawableMatrix } from './matrices.ts';
import { Placement, type PlacementStore } from './placement.ts';
import { isPosed, Pose } from './pose.ts';
import { rangesKey, type Shape } from './shape.ts';
import { Snapshot } from './snapshot.ts';
import type { Entry } from './store.ts';

/** One draw of one group of instances. */
interface Piece {
  shape: Shape;
  /** A second one holds the instances that are mirrored. */
  placements: Placement[];
}

export class MeshEntry implements Entry, Body {
  readonly placed = new Matrix4();
  weight = 0;
  hidden = false;
  layers = 0;
  order = 0;
  unclippedDraws = 0;

  private readonly drawWatch = new DrawWatch();
  private readonly instanceSnapshot: Snapshot | undefined;
  private draws: Draw[] = [];
  private posed = false;
  private pieces = new Map<string, Piece>();
  // The contents of `pieces`, for the loops that run on every update.
  private shapes: Shape[] = [];
  private placements: Placement[] = [];
  private readonly isSkinned: boolean;

  constructor(
    private readonly store: PlacementStore,
    readonly object: Mesh,
  ) {
    this.isSkinned = 'isSkinnedMesh' in object;
    this.instanceSnapshot = isInstanced(object) || isBatched(object) ? new Snapshot() : undefined;
  }

  get world(): Matrix4 {
    return this.object.matrixWorld;
  }

  get isPlaced(): boolean {
    return this.store.frame.holds(this.world, this.placed.elements);
  }

  /** Follows all but the matrix. Says whether the mesh is free of instances and poses. */
  update(state: RenderState): boolean {
    const { object, instanceSnapshot } = this;
    if (this.hidden) this.setHidden(false);

    const mayBePosed = this.isSkinned || instanceSnapshot || object.morphTargetInfluences;
    const posed = mayBePosed ? isPosed(object) : false;
    let changed = posed !== this.posed;
    this.posed = posed;
    if (this.drawWatch.hasChanged(object, state) || object.layers.mask !== this.layers) {
      changed = this.takeDraws(state) || changed;
    }
    if (instanceSnapshot) {
      watchInstances(instanceSnapshot, object);
      changed = instanceSnapshot.commit() || changed;
    }
    const { shapes } = this;
    for (let i = 0; i < shapes.length; i++) changed ||= !shapes[i].refresh();
    if (changed) this.reconcile();
    return !mayBePosed;
  }

  /** Hands the library the matrix, in the store's frame. */
  place(): void {
    this.store.frame.place(this);
    const { placed, placements } = this;
    if (!isDrawableMatrix(placed.elements)) placed.elements.fill(0);
    for (let i = 0; i < placements.length; i++) placements[i].move();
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

  /** Says whether they need other pieces. A plane that has moved, or another material, does not. */
  private takeDraws(state: RenderState): boolean {
    const { object } = this;
    const draws = drawsOf(object, state).filter(({ ranges }) => ranges.some((r) => r.count >= 3));
    this.layers = object.layers.mask;
    this.unclippedDraws = draws.filter(({ clip }) => clip === UNCLIPPED).length;
    this.store.invalidate();
    const keepsPieces =
      this.shapes.every(({ geometry }) => geometry === object.geometry) &&
      haveSameTriangles(draws, this.draws);
    // The placements refer to the draws that there are.
    if (keepsPieces) draws.forEach((draw, i) => Object.assign(this.draws[i], draw));
    else this.draws = draws;
    return !keepsPieces;
  }

  /** Keeps the pieces that are still drawn, and makes those that are missing. */
  private reconcile(): void {
    // A new mesh is made where it belongs.
    if (this.pieces.size === 0) this.place();
    const before = this.pieces;
    this.pieces = new Map();
    try {
      for (const group of instanceGroupsOf(this.object) ?? [undefined]) {
        for (const draw of this.draws) this.addPiece(draw, group, before);
      }
    } finally {
      for (const piece of before.values()) this.releasePiece(piece);
    }
    const pieces = [...this.pieces.values()];
    this.shapes = pieces.map(({ shape }) => shape);
    this.placements = pieces.flatMap(({ placements }) => placements);
    this.weight = this.placements.reduce((sum, { weight }) => sum + weight, 0);
  }

  private addPiece(draw: Draw, group: InstanceGroup | undefined, before: Map<string, Piece>): void {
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
