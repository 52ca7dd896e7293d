/** Which ranges of an object's geometry the renderer draws, and with which culling and clipping. */
import { BackSide, DoubleSide, type BufferGeometry, type Material, type Object3D } from 'three';
import type { Side } from '../picker/types.ts';
import type { Attribute } from './attributes.ts';
import { clipOf, watchClipper, type Clip, type Clipper } from './clipping.ts';
import type { Snapshot } from './snapshot.ts';

export interface Drawable extends Object3D {
  geometry: BufferGeometry;
  material: Material | Material[];
}

/** What bears on an object from the camera, the scene, the renderer and its ancestors. */
export interface RenderState {
  /** The camera mirrors the picture, so the GPU takes front faces for back faces. */
  mirrored: boolean;
  overrideMaterial: Material | null;
  materialsClip: boolean;
  clippingGroups: readonly Clipper[];
}

/** Counts indices, or vertices where there are none. */
export interface Range {
  start: number;
  count: number;
}

export interface MaterialRange extends Range {
  material: Material;
  materialIndex: number;
}

/** The ranges that are culled and clipped alike. */
export interface Draw {
  side: Side;
  clip: Clip;
  ranges: MaterialRange[];
}

export const opposite = (side: Side): Side =>
  side === 'both' ? side : side === 'front' ? 'back' : 'front';

export function positionOf(geometry: BufferGeometry): Attribute | undefined {
  return geometry.attributes.position;
}

function elementCount(geometry: BufferGeometry): number {
  const position = positionOf(geometry);
  return position ? (geometry.index ?? position).count : 0;
}

function drawnWith(material: Material | undefined, state: RenderState): Material | undefined {
  if (!material?.visible) return undefined;
  // In older versions no material can refuse.
  const refuses = (material.allowOverride as boolean | undefined) === false;
  return state.overrideMaterial && !refuses ? state.overrideMaterial : material;
}

function watchMaterial(snapshot: Snapshot, own: Material | undefined, state: RenderState): void {
  const material = drawnWith(own, state);
  snapshot.add(material);
  if (!material) return;
  snapshot.add(material.side);
  if (state.materialsClip) watchClipper(snapshot, material);
}

/** Reads all that `drawsOf` depends on. */
export function watchDraws(snapshot: Snapshot, object: Drawable, state: RenderState): void {
  const { geometry, material } = object;
  snapshot.add(geometry);
  snapshot.add(elementCount(geometry));
  snapshot.add(geometry.drawRange.start);
  snapshot.add(geometry.drawRange.count);
  snapshot.add(state.mirrored);
  for (const group of state.clippingGroups) watchClipper(snapshot, group);
  if (!Array.isArray(material)) {
    watchMaterial(snapshot, material, state);
    return;
  }
  for (const { start, count, materialIndex = 0 } of geometry.groups) {
    snapshot.add(start);
    snapshot.add(count);
    snapshot.add(materialIndex);
    watchMaterial(snapshot, material[materialIndex], state);
  }
}

export function drawsOf(object: Drawable, state: RenderState): Draw[] {
  const { geometry } = object;
  const { drawRange } = geometry;
  const materials = [object.material].flat();
  const groups = Array.isArray(object.material)
    ? geometry.groups
    : [{ start: 0, count: Infinity, materialIndex: 0 }];
  const last = Math.min(drawRange.start + drawRange.count, elementCount(geometry));

  const draws = new Map<string, Draw>();
  for (const group of groups) {
    const { materialIndex = 0 } = group;
    const material = drawnWith(materials[materialIndex], state);
    if (!material) continue;
    const start = Math.trunc(Math.max(group.start, drawRange.start, 0));
    const count = Math.trunc(Math.max(Math.min(group.start + group.count, last) - start, 0));
    const own =
      material.side === DoubleSide ? 'both' : material.side === BackSide ? 'back' : 'front';
    const side = state.mirrored ? opposite(own) : own;
    const clip = clipOf([...state.clippingGroups, ...(state.materialsClip ? [material] : [])]);
    const draw = draws.get(side + clip.key) ?? { side, clip, ranges: [] };
    draws.set(side + clip.key, draw);
    draw.ranges.push({ start, count, material, materialIndex });
  }
  return [...draws.values()];
}
