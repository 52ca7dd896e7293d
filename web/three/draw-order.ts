/**
 * Which of the fragments at a pixel stays in the picture. Coplanar faces, `polygonOffset`,
 * `depthTest` and `renderOrder` all follow from one rule: put the fragments in the order in which
 * the renderer draws them, and run its depth test.
 */
import { LessDepth, LessEqualDepth, Matrix4, Vector3, Vector4 } from 'three';
import type { BatchedMesh, Material } from 'three';
import type { Hit } from '../picker/types.ts';
import { middleOf } from './box.ts';
import type { Draw } from './draws.ts';
import { primitiveOf } from './intersection.ts';
import type { SceneIntersection } from './types.ts';
import type { View } from './view.ts';

export interface Fragment {
  draw: Draw;
  found: SceneIntersection;
  /** How far the ray goes to get as deep as the depth buffer takes it to be. */
  depth: number;
  /** The library's, unless an object's own `raycast` answered. */
  hit?: Hit;
}

/** Depths that differ by no more than this share are level to a GPU, which has single precision. */
const LEVEL = 2 ** -23;

/** The greatest depth that is level with this one. */
export const levelWith = (depth: number): number => depth + LEVEL * Math.abs(depth);

/** By `depthFunc`: whether a fragment passes that is nearer than the buffer, level, or farther. */
const DEPTH_TESTS = ['', '<=>', '<', '<=', '=', '=>', '>', '<>'];

const prefersNearer = ({ depthTest, depthFunc }: Material) =>
  depthTest && (depthFunc === LessEqualDepth || depthFunc === LessDepth);

/** It hides whatever is farther, whichever is drawn first. */
export const isSolid = (material: Material): boolean =>
  prefersNearer(material) && material.depthWrite && material.colorWrite;

/** Its `polygonOffset` is toward the eye. */
export const isPulled = ({ factor, units }: Draw): boolean => factor < 0 || units < 0;

/** Even something solid in front may not hide it. */
export const mayShowBehind = (draw: Draw) => !prefersNearer(draw.material) || isPulled(draw);

/** What is opaque is drawn from near to far, and what is seen through from far to near. */
function depthKey(point: Iterable<number>, { entry }: Draw, isOpaque: boolean, view: View): number {
  const { z } = new Vector4(...point).applyMatrix4(entry.matrix).applyMatrix4(view.toClip);
  return (view.camera.reversedDepth ? -z : z) * (isOpaque ? 1 : -1);
}

/** What the renderer sorts by, in turn. Opaque objects come first, then those that are seen through. */
export function drawKey(draw: Draw, view: View): number[] {
  const { entry, own, materialIndex = 0 } = draw;
  const { transmission = 0, id } = own as Material & { transmission?: number; id: number };
  const pass = transmission > 0 ? 1 : own.transparent ? 2 : 0;
  if (view.renderer?.sortObjects === false) return [pass, entry.order, materialIndex];

  const { object, geometry, parts } = entry;
  let group = object.parent;
  while (group && !('isGroup' in group)) group = group.parent;
  const sphere = (object as Partial<BatchedMesh>).boundingSphere ?? geometry.boundingSphere;
  const depth = depthKey(sphere?.center ?? middleOf(parts[0].box), draw, pass === 0, view);
  const material = pass === 0 && !view.isWebGPU ? id : 0;
  const orders = [group?.renderOrder ?? 0, object.renderOrder];
  return [pass, ...orders, material, depth, object.id, materialIndex];
}

/** One draw goes through its instances and primitives in turn. A batch first sorts its instances. */
function fragmentKey({ draw, hit, found }: Fragment, view: View): number[] {
  const [{ entry, part, material }, key] = [draw, drawKey(draw, view)];
  if (hit && part.instances && (entry.object as Partial<BatchedMesh>).sortObjects) {
    const matrix = new Matrix4().fromArray(part.instances.matrices, 16 * (hit.instance ?? 0));
    const centre = new Vector3(...middleOf(entry.vertices.boxOf(part.range))).applyMatrix4(matrix);
    key.push(depthKey(centre, draw, !material.transparent, view));
  }
  return hit ? [...key, found.instanceId ?? found.batchId ?? 0, primitiveOf(hit)] : key;
}

/** A stable sort, by lists of numbers. */
export function sortedBy<T>(items: T[], keyOf: (item: T, view: View) => number[], view: View): T[] {
  if (items.length < 2) return items;
  return items
    .map((item) => ({ item, key: keyOf(item, view) }))
    .sort((a, b) => a.key.reduce((order, value, i) => order || value - b.key[i], 0))
    .map(({ item }) => item);
}

export const isOnEdge = (hit?: Hit): boolean =>
  hit?.triangle !== undefined && hit.weights?.includes(0) === true;

/** As they are drawn, with one `depth` for those that are level. */
export function asDrawn(fragments: Fragment[], view: View): Fragment[] {
  let level = -Infinity;
  for (const fragment of fragments.sort((a, b) => a.depth - b.depth))
    fragment.depth = fragment.depth <= levelWith(level) ? level : (level = fragment.depth);
  // A ray meets both faces at an edge, and all at a corner. The first of them owns the pixel.
  let owner: Fragment | undefined;
  return sortedBy(fragments, fragmentKey, view).filter((fragment) => {
    const { draw, hit, depth } = fragment;
    const isAlike =
      owner?.draw === draw && owner.depth === depth && owner.hit?.instance === hit?.instance;
    const isOwned = isAlike && isOnEdge(owner?.hit) && isOnEdge(hit);
    if (!isOwned || !hit?.weights?.includes(1)) owner = isOwned ? undefined : fragment;
    return !isOwned;
  });
}

/** The fragment that is left on top. */
export function topmost(fragments: Fragment[], view: View): Fragment | undefined {
  let buffer = Infinity;
  let top: Fragment | undefined;
  for (const fragment of asDrawn(fragments, view)) {
    const { depth } = fragment;
    const { depthTest, depthFunc, depthWrite, colorWrite } = fragment.draw.material;
    const relation = depth === buffer ? '=' : depth < buffer ? '<' : '>';
    if (depthTest && !DEPTH_TESTS[depthFunc].includes(relation)) continue;
    if (depthTest && depthWrite) buffer = depth;
    if (colorWrite) top = fragment;
  }
  return top;
}
