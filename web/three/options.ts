/** Checks what a user hands to `raypick/three`. */
import type { Camera, Raycaster } from 'three';
import * as check from '../picker/checks.ts';
import { isYes, type Callback } from '../picker/core.ts';
import { readQuery, readRegionQuery } from '../picker/query.ts';

export const RAY_KEYS = ['clip', 'filter', 'accept'];
export const PICK_KEYS = [...RAY_KEYS, 'radius'];
export const PICK_ALL_KEYS = [...PICK_KEYS, 'every'];
export const REGION_KEYS = [...PICK_KEYS, 'contained', 'visible', 'primitives'];

export type Options = ReturnType<typeof readOptions>;

/** three.js's objects are known by a key, since a page may have two copies of its classes. */
export function need(value: unknown, key: string, name: string, accepted: string): void {
  if (!(key in Object(value))) throw check.wrongType(name, `a three.js ${accepted}`, value);
}

export const checkCamera = (value: Camera): void => need(value, 'isCamera', 'camera', 'Camera');

export function checkRay(value: Raycaster): void {
  need(value, 'ray', 'raycaster', 'Raycaster');
  check.finite(value.ray.origin.manhattanLength(), 'raycaster.ray.origin');
  if (!(value.ray.direction.manhattanLength() > 0)) {
    throw new RangeError('raycaster.ray.direction must be a unit vector. Set it before the call.');
  }
  check.finite(value.near, 'raycaster.near');
  if (value.far !== Infinity) check.finite(value.far, 'raycaster.far');
}

const yesOrNo = (callback: Callback | undefined, name: string) =>
  callback && ((...given: unknown[]) => isYes(callback(...given), name));

export function readOptions(value: unknown, keys: string[]) {
  const query = (keys === REGION_KEYS ? readRegionQuery : readQuery)(value, keys);
  const { radius, every, contained, visible, primitives, planeCount } = query.options;
  const planeAt = (i: number) => [...query.planes.subarray(4 * i, 4 * i + 4)];
  const clip = Array.from({ length: planeCount }, (_, i) => planeAt(i));
  const [filter, accept] = [yesOrNo(query.filter, 'filter'), yesOrNo(query.accept, 'accept')];
  return { radius, every, contained, visible, primitives, clip, filter, accept };
}
