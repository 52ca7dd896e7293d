/** The instances of an `InstancedMesh` or a `BatchedMesh`, grouped by the triangles that they draw. */
import type { DataTexture, InstancedMesh, Object3D } from 'three';
import { MAX_COORDINATE } from '../picker/checks.ts';
import type { Picker } from '../picker/types.ts';
import { numbersOf, read } from './attributes.ts';
import { addBox, emptyBox, type Box } from './box.ts';
import type { Snapshot } from './snapshot.ts';
import type { Range } from './vertices.ts';

/** Stands for an id. A hidden instance keeps its place, so that no other must move. */
const HIDDEN = -1;

/** Past this share of the instances, refitting them all is quicker than moving each. */
const MOST_MOVED_SINGLY = 1 / 8;

export interface InstanceGroup {
  /** 16 numbers for each instance of the whole object. */
  source: ArrayLike<number>;
  /** Which instances these are, or how many of the first. */
  ids: number[] | number;
  /** What they draw, in place of the geometry's groups and `drawRange`. */
  range?: Range;
}

/**
 * A `BatchedMesh` has no public way to list its instances but to catch an exception for each id
 * that is not in use, and none to tell that a matrix has changed. These fields are only read.
 */
interface Batch {
  _instanceInfo: { active: boolean; visible: boolean; geometryIndex: number }[];
  _geometryInfo: { start: number; count: number }[];
  _matricesTexture: DataTexture | null;
}

export const isBatched = (object: object): object is Batch =>
  '_instanceInfo' in object && '_geometryInfo' in object && '_matricesTexture' in object;

/** `WebGPURenderer` sends as many instances as fit a uniform buffer every frame, changed or not. */
const FEW = 1024;

/** Says whether anything that `groupsOf` gives may have changed, or if it `doubts`, for `FEW`. */
export function watchGroups(snapshot: Snapshot, object: Object3D, doubts: boolean): boolean {
  const { instanceMatrix, count } = object as InstancedMesh;
  if (!isBatched(object))
    return snapshot.commit([read(instanceMatrix, 16), count]) || (doubts && count <= FEW);
  for (const { active, visible, geometryIndex } of object._instanceInfo)
    snapshot.read(active ? 2 * geometryIndex + Number(visible) : -1);
  for (const info of object._geometryInfo) snapshot.read(info.start);
  for (const info of object._geometryInfo) snapshot.read(info.count);
  return snapshot.commit([object._matricesTexture, object._matricesTexture?.version]);
}

/** One for each geometry of a batch, or for each instance that has morph weights, or else one. */
export function groupsOf(object: Object3D, isPosed: boolean): InstanceGroup[] {
  if (!isBatched(object)) {
    const { instanceMatrix, morphTexture, count: wanted } = object as InstancedMesh;
    const source = numbersOf(read(instanceMatrix, 16));
    const length = Math.max(Math.min(Math.trunc(wanted), instanceMatrix.count), 0);
    if (!isPosed || !morphTexture) return [{ source, ids: length }];
    return Array.from({ length }, (_, id) => ({ source, ids: [id] }));
  }
  // A disposed batch has no matrices.
  const source = object._matricesTexture?.image.data ?? [];
  const groups = object._geometryInfo.map(({ start, count }) => {
    return { source, ids: [] as number[], range: { start, end: start + count } };
  });
  object._instanceInfo.forEach(({ active, visible, geometryIndex }, id) => {
    if (active) groups[geometryIndex].ids.push(visible ? id : HIDDEN);
  });
  return groups;
}

/** One group, as the library takes it: an instance that is not drawn has a matrix of zeros. */
export class Instances {
  matrices = new Float32Array(0);
  count = 0;
  /** Counts the changes. The last one `moved` these places, unless it moved many. */
  version = 0;
  private moved: number[] | undefined;
  private ids: InstanceGroup['ids'] = 0;

  /** The `instanceId` or `batchId` at a place. */
  idAt(place: number): number {
    return typeof this.ids === 'number' ? place : this.ids[place];
  }

  /** Says whether anything has changed. */
  read({ source, ids }: InstanceGroup = { source: [], ids: 0 }): boolean {
    const [count, moved] = [typeof ids === 'number' ? ids : ids.length, [] as number[]];
    const grows = this.matrices.length < 16 * count;
    if (grows) this.matrices = new Float32Array(16 * Math.floor(1.25 * count));
    const { matrices } = this;
    this.ids = ids;
    for (let place = 0, at = 0; place < count; place++, at += 16) {
      const from = 16 * this.idAt(place);
      let [isSame, sum] = [true, 0];
      for (let i = 0; i < 16; i++) {
        const value = from < 0 ? 0 : source[from + i];
        isSame &&= matrices[at + i] === value;
        sum += Math.abs((matrices[at + i] = value));
      }
      if (!(sum <= MAX_COORDINATE)) matrices.fill(0, at, at + 16);
      if (!isSame) moved.push(place);
    }
    if (moved.length === 0 && count === this.count) return false;
    this.moved = grows || moved.length > MOST_MOVED_SINGLY * count ? undefined : moved;
    this.count = count;
    this.version++;
    return true;
  }

  /** Brings a mesh of the library up to date, from the `version` that it has. */
  send(core: Picker, mesh: { id: number; version?: number }): void {
    const { matrices, count, version } = this;
    if (mesh.version === version) return;
    const moved = mesh.version === version - 1 ? this.moved : undefined;
    core.updateMesh(mesh.id, { count, matrices: moved ? undefined : matrices });
    for (const at of moved ?? [])
      core.updateInstance(mesh.id, at, { matrix: matrices.subarray(16 * at, 16 * at + 16) });
    mesh.version = version;
  }

  /** The bounds of them all, given those of one. */
  around(one: Box): Box {
    const [{ matrices, count }, all] = [this, emptyBox()];
    for (let at = 0; at < 16 * count; at += 16)
      if (matrices[at + 15]) addBox(all, one, matrices, at);
    return all;
  }
}
