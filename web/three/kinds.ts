/** What an object draws, and whether three.js's own code answers for it. */
import type { Matrix4, Mesh, Object3D } from 'three';
import { isBatched } from './instancing.ts';
import { isWide } from './vertices.ts';

/** Every `step` elements make primitives of `size` corners, which are so many elements further on. */
export const LAYOUTS = {
  triangles: { primitive: 'triangles', size: 3, step: 3, corners: [0, 1, 2] },
  wireframe: { primitive: 'lines', size: 2, step: 3, corners: [0, 1, 1, 2, 2, 0] },
  lines: { primitive: 'lines', size: 2, step: 2, corners: [0, 1] },
  strip: { primitive: 'lines', size: 2, step: 1, corners: [0, 1] },
  loop: { primitive: 'lines', size: 2, step: 1, corners: [0, 1] },
  points: { primitive: 'points', size: 1, step: 1, corners: [0] },
} as const;

export type Topology = keyof typeof LAYOUTS;

/**
 * For each class of three.js that has a `raycast`, another method that it defines. Comparing with
 * `Mesh.prototype.raycast` would fail in a page with two copies of three.js.
 */
const SIGNS = ['traverse', 'addLevel', 'updateMorphTargets', 'applyBoneTransform', 'setGeometryAt'];

const isUnknownBatch = (object: Object3D) => 'isBatchedMesh' in object && !isBatched(object);

/** A `raycast` put on three.js's own prototype, as three-mesh-bvh's is, counts as three.js's. */
export function hasStockRaycast(object: Object3D): boolean {
  let owner = Object.getPrototypeOf(object) as Object3D;
  while (!Object.hasOwn(owner, 'raycast')) owner = Object.getPrototypeOf(owner) as Object3D;
  if (owner.raycast !== object.raycast || isUnknownBatch(object)) return false;
  // A sprite's class has no other method to be known by, but it comes straight after `Object3D`.
  if ('isSprite' in object)
    return Object.hasOwn(Object.getPrototypeOf(owner) as object, 'traverse');
  return SIGNS.some((name) => Object.hasOwn(owner, name));
}

/** None for an object that draws nothing. The addons' wide lines are meshes, but draw lines. */
export function topologyOf(object: Object3D): Topology | undefined {
  const { geometry } = object as Partial<Mesh>;
  if (!geometry?.isBufferGeometry || isUnknownBatch(object)) return undefined;
  if ('isPoints' in object) return 'points';
  if ('isLineSegments' in object || isWide(geometry)) return 'lines';
  if ('isLine' in object) return 'isLineLoop' in object ? 'loop' : 'strip';
  return 'isMesh' in object || 'isSprite' in object ? 'triangles' : undefined;
}

/** A projected shadow's matrix is not. NaN counts as affine, and is dealt with as such. */
export function isAffine({ elements: m }: Matrix4): boolean {
  return !(Math.abs(m[3]) + Math.abs(m[7]) + Math.abs(m[11]) + Math.abs(m[15] - 1) > 1e-6);
}
