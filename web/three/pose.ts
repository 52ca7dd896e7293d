/**
 * Morph targets and skinning: bounds that follow from the weights and the bones, and the vertices
 * themselves. `getVertexPosition` multiplies each bone's matrices again for every vertex.
 */
import { Matrix4, Vector3, type InstancedMesh, type SkinnedMesh } from 'three';
import { isCurrent, numbersOf, read, type Reading } from './attributes.ts';
import { addBox, addVertex, emptyBox, padded, type Box } from './box.ts';
import type { Vertices } from './vertices.ts';

const [IDENTITY, product] = [new Matrix4(), new Matrix4()];

type Rig = ReturnType<typeof readRig>;
const rigs = new WeakMap<Vertices, Rig>();

/** What a geometry holds for posing it. Morph targets are measured from `base` times its vertices. */
function readRig({ positions, indices, range }: Vertices, readings: Reading[], base: number) {
  const [bones, shares, ...targets] = readings.map(numbersOf);
  /** The farthest that each target moves any vertex along an axis. */
  const reaches = targets.map((places) => {
    let reach = 0;
    for (let i = 0; i < places.length; i++) {
      const step = Math.abs(places[i] - base * positions[i]);
      if (step > reach && step < Infinity) reach = step;
    }
    return reach;
  });
  /** Round the vertices that each bone moves, and the most by which a vertex's shares miss a whole. */
  const boxes: (Box | undefined)[] = [];
  let excess = 0;
  for (let at = range.start; at < range.end && shares.length > 0; at++) {
    const vertex = indices ? indices[at] : at;
    let [sum, size] = [0, 0];
    for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
      if (!shares[i]) continue;
      sum += shares[i];
      size += Math.abs(shares[i]);
      addVertex((boxes[bones[i]] ??= emptyBox()), positions, vertex);
    }
    excess = Math.max(excess, Math.abs(sum - 1) + size - sum);
  }
  return { readings, base, bones, shares, targets, reaches, boxes, excess };
}

function rigOf(vertices: Vertices): Rig {
  const { attributes, morphAttributes, morphTargetsRelative } = vertices.geometry;
  const all = [attributes.skinIndex, attributes.skinWeight, ...(morphAttributes.position ?? [])];
  const [last, base] = [rigs.get(vertices), morphTargetsRelative ? 0 : 1];
  const isAlike = last?.base === base && last.readings.length === all.length;
  if (isAlike && all.every((each, i) => isCurrent(last.readings[i], each))) return last;
  const readings = all.map((each, i) => read(each, i < 2 ? 4 : 3));
  return rigs.set(vertices, readRig(vertices, readings, base)).get(vertices) as Rig;
}

/** From the mesh's own space at rest to the world, where a bone has taken it. */
function boneMatrix({ skeleton, bindMatrix }: SkinnedMesh, bone: number): Matrix4 {
  const place = skeleton.bones.at(bone)?.matrixWorld ?? IDENTITY;
  return product.multiplyMatrices(place, skeleton.boneInverses[bone]).multiply(bindMatrix);
}

/** One object, or one instance with morph weights of its own, as it stands now. */
export class Pose {
  readonly skinned: SkinnedMesh | undefined;
  private readonly rig: Rig;
  /** Of each morph target. */
  private readonly weights: number[];

  constructor(
    private readonly model: { object: object; vertices: Vertices; isAsDrawn: boolean },
    instance: number,
  ) {
    const object = model.object as SkinnedMesh & Partial<Pick<InstancedMesh, 'morphTexture'>>;
    const [rows, own] = [object.morphTexture?.image.data, object.morphTargetInfluences];
    const { targets, shares } = (this.rig = rigOf(model.vertices));
    const row = instance * (targets.length + 1) + 1;
    this.weights = targets.map((_, i) => rows?.[row + i] ?? own?.[i] ?? 0);
    if (shares.length > 0 && (object.skeleton as unknown)) this.skinned = object;
  }

  /**
   * Bounds for which no vertex is posed: in the object's space, but in the world for a skin as it is
   * drawn, which is tighter. A skinned vertex is a weighted mean of the places where its bones would
   * each put it, so it lies within the box round all of those.
   */
  bounds(rest: Box): Box {
    const { rig, skinned, model } = this;
    const reach = this.weights.reduce((sum, n, i) => sum + Math.abs(n) * rig.reaches[i], 0);
    if (!skinned) return padded(rest, reach);

    const { skeleton, bindMatrixInverse, matrixWorld } = skinned;
    const ofBones = emptyBox();
    for (let i = 0; i < skeleton.bones.length; i++) {
      const box = rig.boxes[i];
      if (box) addBox(ofBones, reach ? padded(box, reach) : box, boneMatrix(skinned, i).elements);
    }
    product.multiplyMatrices(model.isAsDrawn ? matrixWorld : IDENTITY, bindMatrixInverse);
    const box = addBox(emptyBox(), ofBones, product.elements);
    const origin = (model.isAsDrawn ? matrixWorld : bindMatrixInverse).elements;
    const size = box.reduce((sum, n, i) => sum + Math.abs(n - origin[12 + (i % 3)]), 0);
    return padded(box, (rig.excess + 1e-7) * size);
  }

  /** All that `apply` depends on. */
  get inputs(): unknown[] {
    return [this.rig, ...this.weights, ...this.boneMatrices().flatMap((it) => it.elements)];
  }

  /** The posed places of the vertices. */
  apply(): Float32Array {
    const { base, bones, shares, targets } = this.rig;
    const rest = this.model.vertices.positions;
    const posed = new Float32Array(rest);
    this.weights.forEach((weight, target) => {
      const places = targets[target];
      for (let i = 0; weight && i < posed.length; i++)
        posed[i] += weight * (places[i] - base * rest[i]);
    });
    if (!this.skinned) return posed;

    const matrices = this.boneMatrices();
    const [origin, place, sum] = [new Vector3(), new Vector3(), new Vector3()];
    // What the shares leave of a whole goes to the object's origin, but to the world's in a `Raycaster`.
    origin.setFromMatrixPosition(this.model.isAsDrawn ? IDENTITY : this.skinned.bindMatrixInverse);
    for (let at = 0, first = 0; at < posed.length; at += 3, first += 4) {
      sum.copy(origin);
      for (let slot = first; slot < first + 4; slot++) {
        if (!shares[slot]) continue;
        place.fromArray(posed, at).applyMatrix4(matrices[bones[slot]] ?? IDENTITY);
        sum.addScaledVector(place.sub(origin), shares[slot]);
      }
      sum.toArray(posed, at);
    }
    return posed;
  }

  /** For each bone, from the mesh's own space at rest to its own space now. */
  private boneMatrices(): Matrix4[] {
    const { skinned } = this;
    if (!skinned) return [];
    return skinned.skeleton.bones.map((_, i) =>
      boneMatrix(skinned, i).clone().premultiply(skinned.bindMatrixInverse),
    );
  }
}
