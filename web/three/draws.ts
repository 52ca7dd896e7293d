/** Reads the materials of what a query has reached: which ranges are drawn, and how. */
import { BackSide, DoubleSide, Material, type MeshBasicMaterial, type Scene } from 'three';
import { Side } from '../wasm/common.ts';
import { MAX_CLIP_PLANES } from '../wasm/queries.ts';
import { volumesOf, type Volumes } from './clipping.ts';
import type { Body, Entry } from './entry.ts';
import type { SceneMirror } from './mirror.ts';
import type { Options } from './options.ts';
import { sizeOf, spriteMatrix } from './sizes.ts';
import type { Piece } from './store.ts';
import { rangesOf } from './vertices.ts';

/** One material of one body. */
export interface Draw extends Piece {
  part: Body;
  entry: Entry;
  /** The object's own decides when it is drawn, and the scene's `overrideMaterial` how. */
  own: Material;
  material: Material;
  volumes: Volumes;
}

/** What all the steps of one query share. It may reach a body at many pixels, and reads it once. */
export interface Query extends Options, Pick<SceneMirror, 'params'> {
  mirror: SceneMirror<Draw>;
  layers: Entry['object']['layers'];
  draws: Map<Body, Draw[]>;
}

const PLAIN = new Material();

function drawOf(query: Query, part: Body, own: Material, materialIndex?: number): Draw {
  const [{ scene, view }, entry] = [query.mirror, part.model];
  // In older versions no material can refuse.
  const refuses = (own.allowOverride as boolean | undefined) === false;
  const material = (refuses ? own : (scene as Partial<Scene>).overrideMaterial) ?? own;
  const isWireframe = entry.topology === 'triangles' && (material as MeshBasicMaterial).wireframe;
  const topology = isWireframe ? 'wireframe' : entry.topology;
  const isMirrored = entry.isSprite ? view.mirrorsSprites : view.isMirrored;
  const facing = (material.side === BackSide) === isMirrored ? Side.front : Side.back;
  const side = material.side === DoubleSide || topology !== 'triangles' ? Side.both : facing;
  const { size, sizing } = sizeOf(topology, material, view);
  const ranges = rangesOf(entry.geometry, part.range, materialIndex);
  const matrix = entry.isSprite ? spriteMatrix(entry, view) : entry.matrix;
  const volumes = volumesOf(entry.object, material, view.renderer, query.clip);
  const isOffset = material.polygonOffset && topology === 'triangles';
  const factor = (isOffset && material.polygonOffsetFactor) || 0;
  const units = (isOffset && material.polygonOffsetUnits) || 0;
  const hasHoles = material.alphaTest > 0;
  // prettier-ignore
  return { part, entry, own, material, materialIndex, topology, ranges, matrix, side, size, sizing, factor, units, hasHoles, volumes };
}

/** `filter` comes first. Instances are put to it once it is known which of them are in the way. */
export function isOffered({ object, shows, instancing }: Entry, query: Query): boolean {
  const drawsNone = query.mirror.view.isWebGPU && object.count === 0;
  if (!shows || drawsNone || !object.layers.test(query.layers)) return false;
  return instancing !== undefined || query.filter?.(object, undefined) !== false;
}

export function drawsOfBody(body: Body, query: Query): Draw[] {
  const { object, drawsNothing } = body.model;
  const drawWith = (own: Material | undefined, index?: number) =>
    own?.visible ? [drawOf(query, body, own, index)] : [];
  if (Array.isArray(object.material)) return object.material.flatMap(drawWith);
  return drawWith(drawsNothing ? PLAIN : object.material);
}

/** Those that the library can clip. An object with a `raycast` of its own has none along a ray. */
export function drawsOf(bodies: readonly Body[], query: Query, isAlongRay = true): Draw[] {
  const [{ mirror, draws }, all] = [query, [] as Draw[]];
  for (const body of bodies) {
    if (isAlongRay && body.model.isAsked) continue;
    if (!draws.has(body))
      draws.set(body, isOffered(body.model, query) ? drawsOfBody(body, query) : []);
    for (const draw of draws.get(body) ?? []) {
      if (draw.volumes[0].length <= MAX_CLIP_PLANES) all.push(draw);
      else mirror.report(draw.entry, new RangeError('Over 64 clipping planes cut it.'));
    }
  }
  return all;
}

/** Puts draws before the library while `ask` runs, and names those that it refuses. */
export function staged<T>({ mirror }: Query, draws: Draw[], ask: () => T): T {
  const answer = mirror.store.stage(draws, ask);
  for (const { entry } of draws) if (entry.problem && !entry.isAsked) mirror.report(entry);
  return answer;
}
