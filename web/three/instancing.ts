/** The instances of an `InstancedMesh` or a `BatchedMesh`, grouped by the triangles that they draw. */
import type { BatchedMesh, DataTexture, InstancedMesh, Mesh } from 'three';
import { watchAttribute } from './attributes.ts';
import type { Range } from './draws.ts';
import { isPosed } from './pose.ts';
import type { Snapshot } from './snapshot.ts';

export const HIDDEN = -1;

export interface InstanceGroup {
  /** The same from one update to the next. */
  key: number;
  /** 16 numbers for each instance of the whole object. */
  matrices: ArrayLike<number>;
  count: number;
  /** Which instances these are, or `HIDDEN`. Without it, they are the first `count`. */
  ids?: number[];
  /** What they draw, in place of the geometry's groups and `drawRange`. */
  range?: Range;
  /** The instance whose morph targets apply. */
  posedAs?: number;
}

/**
 * A `BatchedMesh` has no public way to list its instances but to catch an exception for each id
 * that is not in use, and none to tell that a matrix has changed. These fields are only read.
 */
interface BatchFields {
  _instanceInfo: { active: boolean; visible: boolean; geometryIndex: number }[];
  _geometryInfo: Range[];
  _matricesTexture: DataTexture | null;
}

export const isBatched = (object: object): object is BatchedMesh & BatchFields =>
  'isBatchedMesh' in object;

export const isInstanced = (object: object): object is InstancedMesh => 'isInstancedMesh' in object;

/** Whether this version of three.js has the fields that are read here. */
export const isKnownBatch = (object: object): boolean =>
  '_instanceInfo' in object && '_geometryInfo' in object && '_matricesTexture' in object;

/** Reads all that `instanceGroupsOf` depends on. */
export function watchInstances(snapshot: Snapshot, object: Mesh): void {
  if (isInstanced(object)) {
    watchAttribute(snapshot, object.instanceMatrix);
    snapshot.add(object.count);
    snapshot.add(object.morphTexture);
  } else if (isBatched(object)) {
    snapshot.add(object._matricesTexture);
    snapshot.add(object._matricesTexture?.version);
    for (const { active, visible, geometryIndex } of object._instanceInfo) {
      snapshot.add(active ? 2 * geometryIndex + Number(visible) : -1);
    }
    for (const { start, count } of object._geometryInfo) {
      snapshot.add(start);
      snapshot.add(count);
    }
  }
}

function batchGroups(object: BatchFields): InstanceGroup[] {
  // A disposed batch has no matrices.
  const matrices = object._matricesTexture?.image.data;
  if (!matrices) return [];
  const byGeometry = new Map<number, number[]>();
  object._instanceInfo.forEach(({ active, visible, geometryIndex }, id) => {
    if (!active) return;
    const ids = byGeometry.get(geometryIndex) ?? [];
    if (ids.length === 0) byGeometry.set(geometryIndex, ids);
    // A hidden one keeps its place, so that those after it need not move.
    ids.push(visible ? id : HIDDEN);
  });
  return Array.from(byGeometry, ([key, ids]) => {
    const { start, count } = object._geometryInfo[key];
    return { key, matrices, count: ids.length, ids, range: { start, count } };
  });
}

/** None for a mesh that is drawn once. */
export function instanceGroupsOf(object: Mesh): InstanceGroup[] | undefined {
  if (isBatched(object)) return batchGroups(object);
  if (!isInstanced(object)) return undefined;
  const matrices = object.instanceMatrix.array;
  const count = Math.max(Math.min(Math.trunc(object.count), object.instanceMatrix.count), 0);
  if (!object.morphTexture || !isPosed(object)) return [{ key: -1, matrices, count }];
  return Array.from({ length: count }, (_, id) => ({
    key: id,
    matrices,
    count: 1,
    ids: [id],
    posedAs: id,
  }));
}
