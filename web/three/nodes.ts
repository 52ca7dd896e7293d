/** What is kept for each object of the scene, in the order in which a walk meets them. */
import type { Object3D } from 'three';
import type { Delegate } from './delegate.ts';
import type { Kind } from './kinds.ts';
import type { MeshEntry } from './mesh-entry.ts';
import { Stamps, type Row } from './stamps.ts';

export interface Node {
  readonly object: Object3D;
  readonly isLod: boolean;
  readonly isClippingGroup: boolean;
  /** The function and the sort of matrix that `kind` was found for. */
  raycast: unknown;
  affine: boolean;
  kind: Kind;
  /** Its place in the last walk that met it. */
  order: number;
  row: Row;
  mesh: MeshEntry | undefined;
  delegate: Delegate | undefined;
}

function setOrder(node: Node, order: number): void {
  node.order = order;
  if (node.mesh) node.mesh.order = order;
}

export class Nodes {
  /** As the last walk met them, which is most often as the next will. */
  readonly inOrder: Node[] = [];
  readonly stamps = new Stamps();

  /** Of `inOrder`, so that a walk need not read the node of a mesh whose stamp matches. */
  private readonly rows: Row[] = [];
  private readonly byObject = new Map<Object3D, Node>();
  private anyDisplaced = false;

  /** Gives the object that place in the walk, and returns its row. */
  meet(object: Object3D, order: number): Row {
    const { rows } = this;
    if (order < rows.length) {
      const row = rows[order];
      if (this.stamps.objectAt(row) === object) return row;
      this.anyDisplaced = true;
    }
    return this.enlist(object, order);
  }

  /** Ends a walk that met `count` objects, and drops the nodes of those that it did not meet. */
  sweep(count: number, release: (node: Node) => void): void {
    const { inOrder, rows, stamps } = this;
    if (!this.anyDisplaced && count === rows.length) return;
    this.anyDisplaced = false;
    inOrder.length = rows.length = count;
    // An object that was listed twice may have kept the place that it lost.
    inOrder.forEach(setOrder);
    for (const node of this.byObject.values()) {
      if (inOrder.at(node.order) === node) continue;
      release(node);
      stamps.remove(node.row);
      this.byObject.delete(node.object);
    }

    // A table that is mostly gaps is begun again, for the next walk to fill in.
    if (stamps.count <= 2 * count) return;
    stamps.clear();
    for (const node of this.byObject.values()) node.row = stamps.add(node.object);
    inOrder.forEach(({ row }, order) => (rows[order] = row));
  }

  private enlist(object: Object3D, order: number): Row {
    const node = (this.inOrder[order] = this.byObject.get(object) ?? this.add(object));
    setOrder(node, order);
    return (this.rows[order] = node.row);
  }

  private add(object: Object3D): Node {
    const node: Node = {
      object,
      isLod: 'isLOD' in object,
      isClippingGroup: 'isClippingGroup' in object,
      raycast: undefined,
      affine: true,
      kind: 'none',
      order: 0,
      row: this.stamps.add(object),
      mesh: undefined,
      delegate: undefined,
    };
    this.byObject.set(object, node);
    return node;
  }
}
