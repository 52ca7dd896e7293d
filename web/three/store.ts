/**
 * One picker of the library, which keeps the trees and no scene. A query stages just the pieces that
 * it has reached, asks, and collapses them again, so nothing else has to be kept up to date.
 */
import type { BufferGeometry, Matrix4 } from 'three';
import { DRAWN, type DrawnMesh, type DrawnQuery } from '../picker/drawn.ts';
import type { Given, Numbers, Picker, RegionOptions } from '../picker/types.ts';
import type { Side } from '../wasm/common.ts';
import type { Sizing } from '../wasm/edits.ts';
import { Tree, type Source } from './tree.ts';

/** Leaves nothing of a mesh to be picked. */
const COLLAPSED = { matrix: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1] };

/** Some primitives of a part, and where and how they are drawn. */
export interface Piece extends Source {
  /** Tells it from the part's other pieces. */
  materialIndex: number | undefined;
  matrix: Matrix4;
  side: Side;
  /** Of lines and points: in pixels, in pixels at a depth of 1, or in world units. */
  size: number;
  sizing: Sizing;
  /** Of `polygonOffset`. */
  factor: number;
  units: number;
  /** Of `alphaTest`. */
  hasHoles: boolean;
}

export type Staged<P> = P & { tree: Tree };
export type Selecting = Given<RegionOptions> & DrawnQuery;

/** The trees of one geometry. The key of a posed one starts with its model's serial number. */
export type Trees = Map<string, Tree>;

/** Frees what one model alone uses or, without one, everything. */
export function freeTrees(trees: Trees, serial?: number): void {
  for (const [key, tree] of trees) {
    if (serial && !key.startsWith(`${String(serial)},`)) tree.removeMesh(serial);
    else if (trees.delete(key)) tree.free();
  }
}

export class Store<P extends Piece> {
  /** What each of the library's meshes stands for, by its id, while it can be picked. */
  readonly staged = new Map<number, Staged<P>>();
  private readonly trees = new WeakMap<BufferGeometry, Trees>();

  constructor(readonly core: Picker) {}

  treesOf(geometry: BufferGeometry): Trees {
    if (!this.trees.has(geometry)) this.trees.set(geometry, new Map());
    return this.trees.get(geometry) as Trees;
  }

  /**
   * The pieces come in the order of drawing. What the library refuses becomes its model's `problem`.
   * `ask` must run none of the user's code, which could make a query of its own.
   */
  stage<T>(pieces: readonly P[], ask: () => T): T {
    for (const piece of pieces) {
      try {
        if (!piece.part.model.problem) this.add(piece);
      } catch (error) {
        piece.part.model.problem = error;
      }
    }
    try {
      return ask();
    } finally {
      for (const id of this.staged.keys()) this.core.updateMesh(id, COLLAPSED);
      this.staged.clear();
    }
  }

  /** What is staged in a region. */
  select(xy: Numbers, options: Selecting) {
    return this.core.pickRegion(xy, options).meshes.map(({ id, instance, primitives = [] }) => {
      const piece = this.staged.get(id) as Staged<P>;
      return { piece, place: instance, id: piece.part.instances?.idAt(instance), primitives };
    });
  }

  private add(piece: P): void {
    const [{ core, staged }, { model, instances, key }] = [this, piece.part];
    const [{ serial, isPosed }, trees] = [model, this.treesOf(model.geometry)];
    const name = [isPosed && serial, key, piece.topology, piece.materialIndex].join();
    const tree = trees.get(name) ?? new Tree(core);
    trees.set(name, tree);
    const geometry = tree.follow(piece);
    if (geometry === undefined) return;
    const mesh = tree.meshes.get(serial) ?? { id: core.addMesh({ geometry, ...COLLAPSED }) };
    tree.meshes.set(serial, mesh);
    instances?.send(core, mesh);
    const { side, size, sizing, factor, units, hasHoles } = piece;
    const drawn: DrawnMesh = {
      [DRAWN]: [side, size, sizing, staged.size + 1, factor, units, hasHoles],
    };
    core.updateMesh(mesh.id, Object.assign(drawn, { matrix: piece.matrix.elements }));
    staged.set(mesh.id, Object.assign(piece, { tree }));
  }
}
