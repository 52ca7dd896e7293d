/** Asks three.js about a line or a cloud of points, and says how far each hit is from what is drawn. */
import { Line, LineLoop, LineSegments, Matrix4, Points, Raycaster, Sphere, Vector3 } from 'three';
import type { BufferGeometry, LineBasicMaterial, Material, Object3D, PointsMaterial } from 'three';
import type { Clip } from './clipping.ts';
import type { MaterialRange } from './draws.ts';
import { hasSeparateSegments, isAffine } from './kinds.ts';
import { isSimilarity } from './matrices.ts';
import { boundsOf, type Primitives } from './primitives.ts';
import { isLeft, type Question } from './question.ts';
import type { SceneIntersection } from './types.ts';
import type { View } from './view.ts';

/** A line or a point counts as at least this many pixels across. */
const LEAST_WIDTH = 2;

const IDENTITY = new Matrix4();
const asker = new Raycaster();
const sphere = new Sphere();

/** One of these is asked in the object's place, so that the object need not be touched. */
const points = new Points();
const segments = new LineSegments(points.geometry);
const loop = new LineLoop(points.geometry);
const strip = new Line(points.geometry);
const NOTHING = points.geometry;

function proxyFor(object: Object3D): Points | Line {
  if ('isPoints' in object) return points;
  if (hasSeparateSegments(object)) return segments;
  return 'isLineLoop' in object ? loop : strip;
}

/** How many pixels across the renderer draws a line or a point. */
function widthAt(depth: number, material: Material, isPoint: boolean, view: View): number {
  if (isPoint) {
    const { size = 1, sizeAttenuation } = material as Partial<PointsMaterial>;
    const shrinks = sizeAttenuation && view.isPerspective;
    return Math.max(shrinks ? (size * view.height) / 2 / depth : size, LEAST_WIDTH);
  }
  const { linewidth = 1, worldUnits } = material as Partial<
    LineBasicMaterial & { worldUnits: boolean }
  >;
  return Math.max(worldUnits ? linewidth / view.pixelSize(depth) : linewidth, LEAST_WIDTH);
}

/** A threshold with which three.js misses nothing that is drawn within `radius` of the pixel. */
function thresholdFor(proxy: Points | Line, material: Material, view: View, radius: number) {
  const { geometry, matrixWorld, scale } = proxy;
  sphere.copy(boundsOf(geometry)).applyMatrix4(matrixWorld);
  const farthest = view.depthOf(sphere.center) + sphere.radius;
  const pixels = widthAt(farthest, material, proxy === points, view) * Math.SQRT1_2 + radius;
  // Older versions take the object's own mean scale for that of its world matrix.
  const error = Math.abs(scale.x + scale.y + scale.z) / 3 / matrixWorld.getMaxScaleOnAxis();
  return pixels * view.pixelSize(farthest) * Math.max(error, 1.01);
}

/**
 * three.js measures in the object's space. That is useless if the matrix flattens it, and is not
 * what the eye sees if the matrix stretches it.
 */
function needsWorldSpace(object: Object3D, { pixel }: Question): boolean {
  const { matrixWorld } = object;
  if (!isAffine(object)) return true;
  return pixel ? !isSimilarity(matrixWorld.elements) : matrixWorld.determinant() === 0;
}

/** Adds the intersections with one range that are drawn to `found`. */
export function intersectPrimitives(
  primitives: Primitives,
  range: MaterialRange,
  clip: Clip,
  question: Question,
  found: SceneIntersection[],
): void {
  const { object, geometry: own } = primitives;
  if (!own || range.count === 0) return;
  const { raycaster, pixel } = question;
  const proxy = proxyFor(object);
  const isPoint = proxy === points;
  const inWorld = needsWorldSpace(object, question);
  const geometry: BufferGeometry = (proxy.geometry = inWorld ? primitives.inWorld(own) : own);
  proxy.matrixWorld.copy(inWorld ? IDENTITY : object.matrixWorld);
  if (inWorld) proxy.scale.setScalar(1);
  else proxy.scale.copy(object.scale);
  geometry.drawRange = primitives.rangeOf(range);
  boundsOf(geometry);

  const name = isPoint ? 'Points' : 'Line';
  const { threshold } = raycaster.params[name];
  const needed = pixel ? thresholdFor(proxy, range.material, pixel.view, pixel.radius) : 0;
  const widened = needed > threshold;
  asker.params[name].threshold = widened ? needed : threshold;
  asker.ray.copy(raycaster.ray);
  asker.near = raycaster.near;
  asker.far = raycaster.far;
  const hits: SceneIntersection[] = [];
  proxy.raycast(asker, hits);
  proxy.geometry = NOTHING;

  for (const hit of hits) {
    // For points, `hit.point` is on the ray.
    const place = isPoint
      ? new Vector3()
          .fromBufferAttribute(geometry.attributes.position, hit.index ?? 0)
          .applyMatrix4(proxy.matrixWorld)
      : hit.point;
    if (!(hit.distance >= 0) || !isLeft(place, clip, question)) continue;
    if (pixel) {
      const { view } = pixel;
      const { x, y } = view.inWorld().project(place);
      const half = widthAt(view.depthOf(place), range.material, isPoint, view) / 2;
      const [dx, dy] = [Math.abs(x - pixel.x), Math.abs(y - pixel.y)];
      const offset = isPoint
        ? Math.hypot(Math.max(dx - half, 0), Math.max(dy - half, 0))
        : Math.hypot(dx, dy) - half;
      if (widened && offset > pixel.radius && raycaster.ray.distanceToPoint(place) > threshold) {
        continue;
      }
      if (offset > 0) hit.offset = offset;
    }
    hit.object = object;
    found.push(hit);
  }
}
