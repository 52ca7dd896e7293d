/** Reads a triangle mesh, and hands it to a picker. */
import * as check from './checks.ts';
import { type Core, hadMemory } from './core.ts';

const MAX_TRIANGLES = 4_000_000;
const MESH_KEYS = ['positions', 'indices', 'matrix'];
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

function checkLength(list: check.List, name: string, each: number, of: string, most: number): void {
  if (list.length > each * most) {
    const accepted = `at most ${String(each * most)} numbers (a mesh has up to 4,000,000 triangles)`;
    throw check.outOfRange(name, accepted, list);
  }
  if (list.length % each !== 0) {
    throw check.outOfRange(name, `${String(each)} numbers for each ${of}`, list);
  }
}

function readIndices(list: check.List, vertices: number): Uint32Array {
  const indices = new Uint32Array(list.length);
  for (let i = 0; i < indices.length; i++) {
    const value = list[i];
    indices[i] = check.isIndex(value, vertices)
      ? value
      : check.index(value, check.element('mesh.indices', i), vertices, "a vertex's index");
  }
  return indices;
}

function readPositions(list: check.List): { positions: Float64Array; isSingle: boolean } {
  const positions = new Float64Array(list.length);
  check.vector(list, 'mesh.positions', positions.length, positions, 0);
  return { positions, isSingle: list instanceof Float32Array };
}

/** Returns the mesh's id. */
export function addMesh(core: Core, picker: number, value: unknown): number {
  const mesh = check.fields(value, 'mesh', MESH_KEYS);
  const positionList = check.list(mesh.positions, 'mesh.positions');
  const indexList = mesh.indices === undefined ? null : check.list(mesh.indices, 'mesh.indices');
  if (indexList) {
    checkLength(indexList, 'mesh.indices', 3, 'triangle', MAX_TRIANGLES);
    checkLength(positionList, 'mesh.positions', 3, 'vertex', 3 * MAX_TRIANGLES);
  } else {
    checkLength(positionList, 'mesh.positions', 9, 'triangle', MAX_TRIANGLES);
  }
  const matrix = check.matrix(mesh.matrix === undefined ? IDENTITY : mesh.matrix, 'mesh.matrix');
  const { positions, isSingle } = readPositions(positionList);
  const indices = readIndices(indexList ?? [], positions.length / 3);
  // An empty list of indices means no triangles, not one for each three vertices.
  const vertices = indexList?.length === 0 ? 0 : positions.length / 3;
  const staysSingle = isSingle && matrix.every((number, i) => number === IDENTITY[i]);

  const { wasm } = core;
  try {
    hadMemory(wasm.beginMesh(vertices, indices.length, staysSingle ? 0 : 1));
    new Uint32Array(core.memory, wasm.indicesAddress(), indices.length).set(indices);
    core.exchange.set(matrix);
    const good = core.stage(positions, 3, vertices, (first, n) => wasm.stagePositions(first, n));
    if (good < vertices) {
      throw new RangeError(
        `mesh.matrix must keep the mesh within 1e15, but moves vertex ${String(good)} past that.`,
      );
    }
    return hadMemory(wasm.commitMesh(picker));
  } finally {
    wasm.discardDrafts();
  }
}
