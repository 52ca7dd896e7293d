/** A ray query, as it is put to the objects that three.js answers for. */
import type { Raycaster, Vector3 } from 'three';
import { isInside, type Clip, type Coefficients } from './clipping.ts';
import type { View } from './view.ts';

export interface Question {
  raycaster: Raycaster;
  planes: readonly Coefficients[];
  /** For a pick, as against a bare ray. */
  pixel?: { view: View; x: number; y: number; radius: number };
}

/** Whether the camera's planes and all clipping planes leave a point. */
export function isLeft(point: Vector3, clip: Clip, { planes, pixel }: Question): boolean {
  if (pixel && !pixel.view.isBetweenPlanes(point)) return false;
  return isInside(planes, point) && clip.volumes.some((volume) => isInside(volume, point));
}
