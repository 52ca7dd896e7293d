/**
 * Most meshes have one material and no instances, pose or clipping. All that such a mesh's
 * triangles depend on fits one row of a table, its stamp. Rows lie side by side, and so come from
 * memory sooner than an object for each would.
 */
import type { Material, Matrix4, Mesh, Object3D } from 'three';
import { versionOf } from './attributes.ts';
import { positionOf, type Range, type RenderState } from './draws.ts';
import type { Body } from './frame.ts';

const WIDTH = 16;
const STATE = 1;
const WEIGHT = 15;

/** A row is known by where it starts, which is the same in both arrays. */
export type Row = number;

/** Infinity, which is the default, would be an object of its own in each row. */
const countOf = ({ count }: Range) => Math.min(count, 1e9);

const drawnSide = ({ visible, side }: Material) => (visible ? side : -1);

export class Stamps {
  /** The matrices that the library has. */
  readonly placed: number[] = [];
  private readonly cells: unknown[] = [];

  get count(): number {
    return this.cells.length / WIDTH;
  }

  /** The new row matches nothing until it is written. */
  add(object: Object3D): Row {
    const row = this.cells.length;
    for (let i = 0; i < WIDTH; i++) {
      this.cells.push(i === 0 ? object : null);
      this.placed.push(NaN);
    }
    return row;
  }

  clear(): void {
    this.cells.length = this.placed.length = 0;
  }

  /** Lets go of its object. */
  remove(row: Row): void {
    this.cells.fill(null, row, row + WIDTH);
  }

  /** It matches nothing until it is written again. */
  erase(row: Row): void {
    this.cells[row + STATE] = null;
  }

  objectAt(row: Row): unknown {
    return this.cells[row];
  }

  weightAt(row: Row): number {
    return this.cells[row + WEIGHT] as number;
  }

  place(row: Row, matrix: Matrix4): void {
    matrix.toArray(this.placed, row);
  }

  /** Does nothing if more bears on the mesh than a row holds. The caller rules out instances and skins. */
  write(row: Row, mesh: Mesh, state: RenderState, { placed, weight }: Body): void {
    const { geometry } = mesh;
    const material = mesh.material as Mesh['material'] | undefined;
    const position = positionOf(geometry);
    if (!position || !material || Array.isArray(material) || material.clippingPlanes !== null)
      return;
    if (state.overrideMaterial || state.clippingGroups.length > 0) return;
    const { cells } = this;
    cells[row + STATE] = state;
    cells[row + 2] = (mesh as { raycast: unknown }).raycast;
    cells[row + 3] = mesh.layers.mask;
    cells[row + 4] = material;
    cells[row + 5] = drawnSide(material);
    cells[row + 6] = geometry;
    cells[row + 7] = geometry.drawRange.start;
    cells[row + 8] = countOf(geometry.drawRange);
    cells[row + 9] = position;
    cells[row + 10] = versionOf(position);
    cells[row + 11] = position.count;
    cells[row + 12] = geometry.index;
    cells[row + 13] = geometry.index?.version;
    cells[row + 14] = geometry.index?.count;
    cells[row + WEIGHT] = weight;
    this.place(row, placed);
  }

  /** Whether nothing but its matrix can have changed since the row was written. */
  matches(row: Row, object: Object3D, state: RenderState | undefined): boolean {
    const { cells } = this;
    if (cells[row + STATE] !== state) return false;
    const mesh = object as Mesh;
    const { geometry } = mesh;
    const material = mesh.material as Material;
    if (
      mesh.visible === false ||
      mesh.morphTargetInfluences !== undefined ||
      cells[row + 2] !== mesh.raycast ||
      cells[row + 3] !== mesh.layers.mask ||
      cells[row + 4] !== material ||
      cells[row + 5] !== drawnSide(material) ||
      material.clippingPlanes !== null ||
      cells[row + 6] !== geometry
    ) {
      return false;
    }
    const { drawRange, index } = geometry;
    const { position } = geometry.attributes;
    return (
      cells[row + 7] === drawRange.start &&
      cells[row + 8] === countOf(drawRange) &&
      cells[row + 9] === position &&
      cells[row + 10] === versionOf(position) &&
      cells[row + 11] === position.count &&
      cells[row + 12] === index &&
      (index === null || (cells[row + 13] === index.version && cells[row + 14] === index.count))
    );
  }
}
