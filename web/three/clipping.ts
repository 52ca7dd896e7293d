/** The clipping planes of materials and of `ClippingGroup`s. */
import { Plane, type Vector3 } from 'three';
import { MAX_COORDINATE } from '../picker/checks.ts';
import { isDrawable, Snapshot } from './snapshot.ts';

export type Coefficients = [a: number, b: number, c: number, d: number];

/** A material or a `ClippingGroup`. */
export interface Clipper {
  clippingPlanes: readonly Plane[] | null;
  clipIntersection: boolean;
}

/** What clipping leaves: the points inside all the planes of at least one volume. */
export interface Clip {
  /** Equal for equal clips. */
  key: string;
  volumes: Coefficients[][];
}

export const UNCLIPPED: Clip = { key: '', volumes: [[]] };

export function coefficients({ normal, constant }: Plane): Coefficients {
  return [normal.x, normal.y, normal.z, constant];
}

/**
 * A plane of the scene as the library takes it. To a shader, NaN cuts nothing, and a plane at
 * infinity or with no normal cuts all or nothing: a very distant plane does the same.
 */
export function drawnPlane(plane: Plane): Coefficients {
  const numbers = coefficients(plane);
  if (isDrawable(numbers, 0, 4) && plane.normal.manhattanLength() > 0) return numbers;
  const cutsAll = plane.constant < 0 && isDrawable(numbers, 0, 3);
  return [1, 0, 0, (cutsAll ? -0.5 : 0.5) * MAX_COORDINATE];
}

export function watchClipper(snapshot: Snapshot, clipper: Clipper): void {
  const planes = clipper.clippingPlanes;
  if (!planes) return;
  snapshot.add(planes.length);
  snapshot.add(clipper.clipIntersection);
  for (const { normal, constant } of planes) {
    snapshot.add(normal.x);
    snapshot.add(normal.y);
    snapshot.add(normal.z);
    snapshot.add(constant);
  }
}

const recent = { snapshot: new Snapshot(), clip: UNCLIPPED };

/** One moving plane often cuts thousands of meshes in a row, which then share the answer. */
export function clipOf(clippers: readonly Clipper[]): Clip {
  for (const clipper of clippers) watchClipper(recent.snapshot, clipper);
  if (recent.snapshot.commit()) recent.clip = readClip(clippers);
  return recent.clip;
}

function readClip(clippers: readonly Clipper[]): Clip {
  const planes = (intersection: boolean) =>
    clippers
      .filter((clipper) => clipper.clipIntersection === intersection)
      .flatMap((clipper) => clipper.clippingPlanes?.map(drawnPlane) ?? []);
  // `clipIntersection` cuts away only what is behind every plane, so any one of them keeps a point.
  const [all, any] = [planes(false), planes(true)];
  if (all.length + any.length === 0) return UNCLIPPED;
  const volumes = any.length > 0 ? any.map((plane) => [...all, plane]) : [all];
  return { key: volumes.join(';'), volumes };
}

const plane = new Plane();

export function isInside(planes: readonly Coefficients[], point: Vector3): boolean {
  return planes.every((numbers) => plane.setComponents(...numbers).distanceToPoint(point) >= 0);
}
