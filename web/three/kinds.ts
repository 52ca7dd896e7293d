/** Who answers for an object: the library, or the object's `raycast`. */
import type { Object3D } from 'three';
import type { Drawable } from './draws.ts';
import { isBatched, isKnownBatch } from './instancing.ts';

/**
 * - `mesh`: triangles, which the library holds.
 * - `primitives`, which are lines and points, and `sprite`: three.js's own `raycast`.
 * - `custom`: a `raycast` that somebody else wrote.
 */
export type Kind = 'mesh' | 'primitives' | 'sprite' | 'custom' | 'none';

/**
 * For each class of three.js that has a `raycast`, another method that it defines. Comparing with
 * `Mesh.prototype.raycast` would fail in a page with two copies of three.js.
 */
const STOCK_METHODS = [
  'traverse',
  'addLevel',
  'updateMorphTargets',
  'applyBoneTransform',
  'setGeometryAt',
];

/** A `raycast` put on three.js's own prototype, as three-mesh-bvh's is, counts as three.js's. */
function hasStockRaycast(object: Object3D): boolean {
  let owner = Object.getPrototypeOf(object) as Object3D;
  while (!Object.hasOwn(owner, 'raycast')) owner = Object.getPrototypeOf(owner) as Object3D;
  if (owner.raycast !== object.raycast) return false;
  return STOCK_METHODS.some((name) => Object.hasOwn(owner, name));
}

export const isDrawn = (object: Object3D): object is Drawable =>
  'isMesh' in object || 'isLine' in object || 'isPoints' in object || 'isSprite' in object;

/** The addons' `Line2` and `Wireframe` are meshes, but draw lines. */
export const isWide = (object: Object3D): boolean =>
  'isLineSegments2' in object || 'isWireframe' in object;

export const hasSeparateSegments = (object: Object3D): boolean =>
  'isLineSegments' in object || isWide(object);

/** A projected shadow's matrix is not. NaN counts as affine, and is dealt with as such. */
export function isAffine({ matrixWorld }: Object3D): boolean {
  const m = matrixWorld.elements;
  return !(Math.abs(m[3]) + Math.abs(m[7]) + Math.abs(m[11]) + Math.abs(m[15] - 1) > 1e-6);
}

export const hasKnownTriangles = (object: Object3D): boolean =>
  'isMesh' in object &&
  !isWide(object) &&
  isAffine(object) &&
  (!isBatched(object) || isKnownBatch(object));

export function kindOf(object: Object3D): Kind {
  if ('isSprite' in object) {
    // A sprite's class has no other method to be known by.
    return Object.hasOwn(object, 'raycast') ? 'custom' : 'sprite';
  }
  if (!hasStockRaycast(object)) return 'custom';
  if ('isLine' in object || 'isPoints' in object || isWide(object)) return 'primitives';
  if ('isMesh' in object) return hasKnownTriangles(object) ? 'mesh' : 'custom';
  return 'none';
}
