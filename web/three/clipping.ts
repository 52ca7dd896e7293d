/** The clipping planes of the renderer, of materials and of `ClippingGroup`s. */
import type { Material, Object3D, Plane, ShaderMaterial, Vector3 } from 'three';
import { MAX_COORDINATE } from '../picker/checks.ts';
import { isDrawable } from './box.ts';
import type { ClippingRenderer } from './types.ts';

/** What clipping leaves: the points inside all the planes of at least one volume. */
export type Volumes = number[][][];

/** The renderer, a material or a `ClippingGroup`. */
interface Clipper {
  readonly clippingPlanes?: readonly Plane[] | null | undefined;
  readonly clipIntersection?: boolean;
}

/**
 * A plane of the scene as the library takes it. To a shader, NaN cuts nothing, and a plane at
 * infinity or with no normal cuts all or nothing: a very distant plane does the same.
 */
function drawnPlane({ normal, constant }: Plane): number[] {
  const numbers = [...normal, constant];
  if (isDrawable(numbers) && normal.manhattanLength() > 0) return numbers;
  return [1, 0, 0, (constant < 0 && isDrawable(numbers, 0, 3) ? -0.5 : 0.5) * MAX_COORDINATE];
}

function clippersOf(object: Object3D, material: Material, renderer?: ClippingRenderer): Clipper[] {
  // A shader of one's own has to ask for clipping.
  if ((material as Partial<ShaderMaterial>).clipping === false) return [];
  const clippers: Clipper[] = renderer ? [renderer] : [];
  if (!renderer || renderer.localClippingEnabled) clippers.push(material);
  if (renderer && !renderer.isWebGPURenderer) return clippers;
  for (let above = object.parent; above; above = above.parent) {
    const group = above as Clipper & { isClippingGroup?: true; enabled?: boolean };
    if (group.isClippingGroup && group.enabled) clippers.push(group);
  }
  return clippers;
}

/** `more` are the query's own planes, which cut everything. */
export function volumesOf(
  object: Object3D,
  material: Material,
  renderer: ClippingRenderer | undefined,
  more: number[][],
): Volumes {
  const [all, any] = [[...more], [] as number[][]];
  for (const { clippingPlanes, clipIntersection } of clippersOf(object, material, renderer)) {
    if (clippingPlanes) (clipIntersection ? any : all).push(...clippingPlanes.map(drawnPlane));
  }
  // `clipIntersection` cuts away only what is behind every plane, so any one of them keeps a point.
  return any.length > 0 ? any.map((plane) => [...all, plane]) : [all];
}

export const isInside = (volumes: Volumes, { x, y, z }: Vector3): boolean =>
  volumes.some((planes) => planes.every(([a, b, c, d]) => a * x + b * y + c * z + d >= 0));

/** The library clips a whole query alike, so each of these lists needs a search of its own. */
export function byVolumes<T extends { volumes: Volumes }>(draws: readonly T[]): T[][] {
  const lists = new Map<string, T[]>();
  for (const draw of draws) {
    const key = draw.volumes.join(';');
    if (!lists.get(key)?.push(draw)) lists.set(key, [draw]);
  }
  return [...lists.values()];
}
