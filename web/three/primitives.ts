/**
 * The segments of a line, or the points of a cloud, as three.js needs them to answer for what is
 * drawn. Left to itself it keeps the first bounding sphere that it computed, loses the whole object
 * to one NaN, and knows nothing of morphs.
 */
import { Box3, BufferAttribute, BufferGeometry, Matrix4, Sphere, Vector3 } from 'three';
import type { InstancedBufferGeometry } from 'three';
import { checkReadable, readVectors, watchAttribute, type Attribute } from './attributes.ts';
import { copyWith } from './copy.ts';
import { positionOf, type Drawable, type Range } from './draws.ts';
import { isWide } from './kinds.ts';
import { sameMatrix } from './matrices.ts';
import { isPosed, Pose } from './pose.ts';
import { isDrawable, Snapshot } from './snapshot.ts';

const box = new Box3();
const vertex = new Vector3();

/** Gives one of the geometries made here its bounding sphere, if it has none yet. */
export function boundsOf(geometry: BufferGeometry): Sphere {
  if (geometry.boundingSphere) return geometry.boundingSphere;
  const { array } = geometry.attributes.position;
  box.makeEmpty();
  for (let at = 0; at < array.length; at += 3) {
    if (isDrawable(array, at, at + 3)) box.expandByPoint(vertex.fromArray(array, at));
  }
  return (geometry.boundingSphere = box.getBoundingSphere(new Sphere()));
}

function geometryOf(vertices: Float32Array | Float64Array, index: BufferAttribute | null) {
  const position = new BufferAttribute(vertices, 3);
  return new BufferGeometry().setAttribute('position', position).setIndex(index);
}

/** A wide line draws one instance of a quad for each segment. */
function segmentsOf({ attributes, instanceCount }: InstancedBufferGeometry): Float32Array {
  const { instanceStart, instanceEnd } = attributes as Partial<Record<string, Attribute>>;
  if (!instanceStart || !instanceEnd) return new Float32Array(0);
  const count = Math.max(Math.min(Math.trunc(instanceCount), instanceStart.count), 0);
  const ends = [instanceStart, instanceEnd].map((end) => readVectors(end, 0, count));
  return new Float32Array(6 * count).map(
    (_, at) => ends[at % 6 < 3 ? 0 : 1][3 * Math.floor(at / 6) + (at % 3)],
  );
}

export class Primitives {
  /** In the object's space and its present pose. None if it has no vertices. */
  geometry: BufferGeometry | undefined;

  private readonly snapshot = new Snapshot();
  private readonly wide: boolean;
  private pose: Pose | undefined;
  private placed: { geometry: BufferGeometry; matrix: Matrix4 } | undefined;

  constructor(readonly object: Drawable) {
    this.wide = isWide(object);
  }

  /** If they have changed, `geometry` becomes another. */
  update(): void {
    const { object, snapshot } = this;
    const { geometry } = object;
    this.pose = isPosed(object) ? (this.pose ?? new Pose(object)) : undefined;
    snapshot.add(geometry);
    snapshot.add(this.pose);
    if (this.wide) {
      watchAttribute(snapshot, geometry.attributes.instanceStart);
      watchAttribute(snapshot, geometry.attributes.instanceEnd);
      snapshot.add((geometry as InstancedBufferGeometry).instanceCount);
    } else {
      watchAttribute(snapshot, positionOf(geometry));
      watchAttribute(snapshot, geometry.index);
      snapshot.add(positionOf(geometry)?.count);
    }
    const reposed = this.pose?.update();
    if (!snapshot.commit() && !reposed) return;
    this.geometry = this.placed = undefined;
    this.geometry = this.read(geometry);
  }

  /** The part of `geometry` that a range of the object's own draws. */
  rangeOf(range: Range): Range {
    if (!this.wide || range.count === 0) return range;
    return { start: 0, count: this.geometry?.attributes.position.count ?? 0 };
  }

  /** `geometry` in the world's space. */
  inWorld(geometry: BufferGeometry): BufferGeometry {
    const { matrixWorld } = this.object;
    if (!this.placed || !sameMatrix(this.placed.matrix.elements, matrixWorld.elements)) {
      const copy = geometryOf(new Float64Array(geometry.attributes.position.array), geometry.index);
      copy.attributes.position.applyMatrix4(matrixWorld);
      this.placed = { geometry: copy, matrix: new Matrix4().copy(matrixWorld) };
    }
    return this.placed.geometry;
  }

  private read(stored: BufferGeometry): BufferGeometry | undefined {
    if (this.wide) return geometryOf(segmentsOf(stored as InstancedBufferGeometry), null);
    const position = positionOf(stored);
    if (!position) return undefined;
    if (stored.index) checkReadable(stored.index);
    // These attributes keep the arrays, should the user's let go of them once they are on the GPU.
    const index = stored.index && new BufferAttribute(stored.index.array, 1);
    const rest = readVectors(position, 0, position.count);
    if (this.pose) return geometryOf(this.pose.apply(rest, 0), index);
    // The copy keeps what others have hung on the geometry, such as a tree of three-mesh-bvh's.
    const attributes = { position: new BufferAttribute(rest, 3) };
    return copyWith(stored, { attributes, index, morphAttributes: {}, boundingSphere: null });
  }
}
