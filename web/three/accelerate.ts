/** A `Raycaster`'s own walk of the objects, with each one's `raycast` narrowed by a tree. */
import type { Intersection, Mesh, Object3D, Raycaster } from 'three';
import * as check from '../picker/checks.ts';
import { createPicker } from '../picker/index.ts';
import { Beam } from './beam.ts';
import { need } from './options.ts';
import { isPlainMiss } from './quick-miss.ts';
import type { AccelerateOptions } from './types.ts';

type Accelerated = Raycaster & { firstHitOnly?: boolean };

/** Raycasters share their trees. Any wasm is the same program, so the first that arrives serves. */
let beam: Beam | undefined;

const byDistance = (a: Intersection, b: Intersection) => a.distance - b.distance;

function keepFirstOfEach(hits: Intersection[], from: number): void {
  const seen = new Set<string>();
  for (const hit of hits.splice(from).sort(byDistance)) {
    const key = [hit.object.id, hit.instanceId ?? hit.batchId].join();
    if (seen.size < seen.add(key).size) hits.push(hit);
  }
}

/** Says whether to go on to the children. */
function raycast(object: Mesh, raycaster: Accelerated, hits: Intersection[]): boolean {
  if (isPlainMiss(object, raycaster)) return true;
  const from = hits.length;
  const asked = object as { raycast(raycaster: Raycaster, hits: Intersection[]): unknown };
  const hasTree = (object as Partial<Mesh>).geometry && !(object as { isSprite?: true }).isSprite;
  const isDone = hasTree && beam?.raycast(object, raycaster, hits);
  const goesOn = isDone === true || asked.raycast(raycaster, hits) !== false;
  if (raycaster.firstHitOnly && hits.length > from + 1) keepFirstOfEach(hits, from);
  return goesOn;
}

function walk(object: Object3D, raycaster: Raycaster, hits: Intersection[], deep: unknown): void {
  const goesOn = !object.layers.test(raycaster.layers) || raycast(object as Mesh, raycaster, hits);
  if (!goesOn || deep !== true) return;
  const { children } = object;
  for (let i = 0; i < children.length; i++) walk(children[i], raycaster, hits, deep);
}

const METHODS = {
  intersectObject(this: Raycaster, object: Object3D, recursive = true, hits: Intersection[] = []) {
    walk(object, this, hits, recursive);
    return hits.length > 1 ? hits.sort(byDistance) : hits;
  },
  intersectObjects(this: Raycaster, list: Object3D[], recursive = true, hits: Intersection[] = []) {
    for (let i = 0; i < list.length; i++) walk(list[i], this, hits, recursive);
    return hits.sort(byDistance);
  },
};

/**
 * Makes one raycaster's `intersectObject` and `intersectObjects` quick, with the same answers. The
 * stock code gives them until the wasm has arrived, and for good if it never does.
 *
 * @example
 * await accelerate(raycaster);
 * raycaster.intersectObjects(scene.children);
 */
export async function accelerate<T extends Raycaster>(
  raycaster: T,
  options?: AccelerateOptions,
): Promise<T & Accelerated> {
  need(raycaster, 'ray', 'raycaster', 'Raycaster');
  try {
    const core = await createPicker(check.fields(options ?? {}, 'options', ['wasm']));
    if (beam) core.dispose();
    beam ??= new Beam(core);
    return Object.assign(raycaster, METHODS);
  } catch (error) {
    if (error instanceof TypeError) throw error;
    console.warn(`${(error as Error).message} The raycaster works as before.`);
    return raycaster;
  }
}
