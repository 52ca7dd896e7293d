/**
 * Morph targets and skinning, as the vertex shader applies them. `getVertexPosition` would do, but
 * it multiplies each bone's matrices again for every vertex, and knows of no instance's morphs.
 */
import { Matrix4, type InstancedMesh, type SkinnedMesh } from 'three';
import { readVectors, watchAttribute, type Attribute } from './attributes.ts';
import type { Drawable } from './draws.ts';
import { Snapshot } from './snapshot.ts';

/** When a character moves as a whole, its bones change in its own space by rounding alone. */
const ROUNDING = 1e-10;

const IDENTITY = new Matrix4();
const product = new Matrix4();

type Posed = Drawable & Partial<Pick<InstancedMesh, 'morphTargetInfluences' | 'morphTexture'>>;

function targetsOf(object: Posed): readonly Attribute[] | undefined {
  const weighted = object.morphTargetInfluences ?? object.morphTexture;
  return weighted ? object.geometry.morphAttributes.position : undefined;
}

function isSkinned(object: Posed): object is SkinnedMesh {
  const { skeleton } = object as Partial<SkinnedMesh>;
  return Boolean(skeleton && 'isSkinnedMesh' in object && object.geometry.attributes.skinWeight);
}

export const isPosed = (object: Drawable): boolean =>
  Boolean(targetsOf(object)?.length) || isSkinned(object);

export class Pose {
  private readonly snapshot = new Snapshot();
  /** The weight of the vertices as they are stored, then of each morph target. */
  private readonly weights: number[] = [];
  /** For each bone, from the mesh's own space at rest to its own space now. */
  private bones = new Float64Array(0);

  constructor(
    private readonly object: Posed,
    private readonly instance = 0,
  ) {}

  /** Reads the present pose, and says whether it is a new one. */
  update(): boolean {
    const { object, snapshot } = this;
    this.readWeights();
    snapshot.addAll(this.weights);
    for (const target of targetsOf(object) ?? []) watchAttribute(snapshot, target);
    watchAttribute(snapshot, object.geometry.attributes.skinIndex);
    watchAttribute(snapshot, object.geometry.attributes.skinWeight);
    const moved = isSkinned(object) && this.readBones(object);
    return snapshot.commit() || moved;
  }

  /** The posed places of `rest`, which are the vertices from `first` on. */
  apply(rest: Float32Array, first: number): Float32Array {
    const posed = rest.map((value) => value * this.weights[0]);
    targetsOf(this.object)?.forEach((target, i) => {
      const weight = this.weights[i + 1];
      if (weight === 0) return;
      const vectors = readVectors(target, first, rest.length / 3);
      for (let at = 0; at < posed.length; at++) posed[at] += weight * vectors[at];
    });
    if (isSkinned(this.object)) this.skin(this.object, posed, first);
    return posed;
  }

  private readWeights(): void {
    const { object, weights } = this;
    const count = targetsOf(object)?.length ?? 0;
    const rows = object.morphTexture?.image.data;
    weights.length = count + 1;
    if (rows && count > 0) {
      for (let i = 0; i <= count; i++) weights[i] = rows[this.instance * (count + 1) + i] ?? 0;
      return;
    }
    weights[0] = 1;
    for (let i = 0; i < count; i++) {
      weights[i + 1] = object.morphTargetInfluences?.[i] ?? 0;
      if (!object.geometry.morphTargetsRelative) weights[0] -= weights[i + 1];
    }
  }

  private readBones({ skeleton, bindMatrix, bindMatrixInverse }: SkinnedMesh): boolean {
    const { length } = skeleton.bones;
    if (this.bones.length !== 16 * length) this.bones = new Float64Array(16 * length);
    let moved = false;
    for (let bone = 0; bone < length; bone++) {
      const { elements } = product
        .multiplyMatrices(bindMatrixInverse, skeleton.bones.at(bone)?.matrixWorld ?? IDENTITY)
        .multiply(skeleton.boneInverses[bone])
        .multiply(bindMatrix);
      if (elements.every((n, i) => Math.abs(n - this.bones[16 * bone + i]) <= ROUNDING)) continue;
      this.bones.set(elements, 16 * bone);
      moved = true;
    }
    return moved;
  }

  private skin({ geometry }: SkinnedMesh, vertices: Float32Array, first: number): void {
    const { skinIndex, skinWeight } = geometry.attributes;
    const m = this.bones;
    for (let at = 0, vertex = first; at < vertices.length; at += 3, vertex++) {
      const [x, y, z] = [vertices[at], vertices[at + 1], vertices[at + 2]];
      let [sumX, sumY, sumZ] = [0, 0, 0];
      for (let slot = 0; slot < skinWeight.itemSize; slot++) {
        const weight = skinWeight.getComponent(vertex, slot);
        if (weight === 0) continue;
        const b = 16 * skinIndex.getComponent(vertex, slot);
        sumX += weight * (m[b] * x + m[b + 4] * y + m[b + 8] * z + m[b + 12]);
        sumY += weight * (m[b + 1] * x + m[b + 5] * y + m[b + 9] * z + m[b + 13]);
        sumZ += weight * (m[b + 2] * x + m[b + 6] * y + m[b + 10] * z + m[b + 14]);
      }
      vertices[at] = sumX;
      vertices[at + 1] = sumY;
      vertices[at + 2] = sumZ;
    }
  }
}
