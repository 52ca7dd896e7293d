/** Which ranges of an object's geometry the renderer draws, and with which culling and clipping. */
import { BackSide, DoubleSide, type BufferGeometry, type Material, type Object3D } from 'three';
import type { Side } from '../picker/types.ts';
import type { Attribute } from './attributes.ts';
import { clipOf, watchClipper, type Clip, type Clipper } from './clipping.ts';
import { Snapshot } from './snapshot.ts';

export interface Drawable extends Object3D {
  geometry: BufferGeometry;
  material: Material | Material[];
}

/** What bears on an object from the camera, the scene, the renderer and its ancestors. */
export interface RenderState {
  /** The camera mirrors the picture, so the GPU takes front faces for back faces. */
  mirrored: boolean;
  /** Sprites are laid out in the camera's space, where only its projection can mirror them. */
  mirrorsSprites: boolean;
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

/** The groups of a mesh with one material. */
const WHOLE = [{ start: 0, count: Infinity, materialIndex: 0 }];

export const opposite = (side: Side): Side =>
  side === 'both' ? side : side === 'front' ? 'back' : 'front';

export function positionOf(geometry: BufferGeometry): Attribute | undefined {
  return geometry.attributes.position;
}

function elementCount(geometry: BufferGeometry): number {
  const position = positionOf(geometry);
  if (position === undefined) return 0;
  return geometry.index === null ? position.count : geometry.index.count;
}

function drawnWith(material: Material | undefined, state: RenderState): Material | undefined {
  if (!material?.visible) return undefined;
  if (!state.overrideMaterial) return material;
  // In older versions no material can refuse.
  const refuses = (material.allowOverride as boolean | undefined) === false;
  return refuses ? material : state.overrideMaterial;
}

/** Tells when anything that `drawsOf` depends on has changed. */
export class DrawWatch {
  private readonly snapshot = new Snapshot();

  hasChanged(object: Drawable, state: RenderState): boolean {
    watchDraws(this.snapshot, object, state);
    return this.snapshot.commit();
  }
}

function watchDraws(snapshot: Snapshot, object: Drawable, state: RenderState): void {
  const { geometry, material: own } = object;
  snapshot.add(geometry);
  snapshot.add(elementCount(geometry));
  snapshot.add(geometry.drawRange.start);
  snapshot.add(geometry.drawRange.count);
  snapshot.add(state.mirrored);
  for (const group of state.clippingGroups) watchClipper(snapshot, group);
  const isList = Array.isArray(own);
  for (const { start, count, materialIndex = 0 } of isList ? geometry.groups : WHOLE) {
    const material = drawnWith(isList ? own[materialIndex] : own, state);
    snapshot.add(material);
    if (!material) continue;
    snapshot.add(start);
    snapshot.add(count);
    snapshot.add(materialIndex);
    snapshot.add(material.side);
    if (state.materialsClip) watchClipper(snapshot, material);
  }
}

export function drawsOf(object: Drawable, state: RenderState): Draw[] {
  const { geometry } = object;
  const { drawRange } = geometry;
  const materials = Array.isArray(object.material) ? object.material : [object.material];
  const groups = Array.isArray(object.material) ? geometry.groups : WHOLE;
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

/** Whether two lists draw the same triangles from the same sides, whatever cuts or paints them. */
export function haveSameTriangles(a: readonly Draw[], b: readonly Draw[]): boolean {
  const isSame = ({ side, ranges }: Draw, other: Draw) =>
    side === other.side &&
    ranges.length === other.ranges.length &&
    ranges.every(
      ({ start, count }, i) => start === other.ranges[i].start && count === other.ranges[i].count,
    );
  return a.length === b.length && a.every((draw, i) => isSame(draw, b[i]));
}
