/** Lines, points, sprites and objects with a `raycast` of their own: three.js is asked about them. */
import { BufferAttribute, Sphere, Vector3 } from 'three';
import type { BufferGeometry, LineBasicMaterial, Object3D, PointsMaterial, Raycaster } from 'three';
import { checkReadable, readVectors, watchAttribute } from './attributes.ts';
import { clipOf, isInside, UNCLIPPED, watchClipper, type Coefficients } from './clipping.ts';
import type { Clip } from './clipping.ts';
import { drawsOf, DrawWatch, positionOf } from './draws.ts';
import type { Draw, Drawable, MaterialRange, RenderState } from './draws.ts';
import { isDrawn, type Kind } from './kinds.ts';
import { isPosed, Pose } from './pose.ts';
import { Snapshot } from './snapshot.ts';
import type { Entry } from './store.ts';
import type { SceneIntersection } from './types.ts';
import type { View } from './view.ts';

export interface Question {
  raycaster: Raycaster;
  planes: readonly Coefficients[];
  /** For a pick, as against a bare ray. */
  pixel?: { view: View; x: number; y: number; radius: number };
}

/** A line or a point counts as at least this many pixels across. */
const LEAST_WIDTH = 2;

const sphere = new Sphere();
const scale = new Vector3();

/** An object that is like `original` but for `changes`, which leave the original untouched. */
export function overlay<T extends object>(original: T, changes: Partial<T>): T {
  return Object.assign(Object.create(original) as T, changes);
}

export class Delegate implements Entry {
  layers = 0;
  order = 0;
  unclippedDraws = 0;
  draws: Draw[] = [];
  /** Counts the changes to `draws` and `geometry`. */
  version = 0;
  state: RenderState | undefined;
  /**
   * Of lines and points: the geometry in its present pose, with a bounding sphere of its own.
   * three.js would keep the first sphere that it computed, whatever became of the vertices.
   */
  geometry: BufferGeometry | undefined;

  private readonly drawWatch = new DrawWatch();
  private readonly snapshot = new Snapshot();
  private readonly vertexSnapshot = new Snapshot();
  private pose: Pose | undefined;

  constructor(
    readonly object: Object3D,
    readonly kind: Kind,
  ) {}

  update(state: RenderState): void {
    const { object, snapshot } = this;
    this.state = state;
    this.layers = object.layers.mask;
    snapshot.add(this.layers);
    for (const group of state.clippingGroups) watchClipper(snapshot, group);
    const redrawn = isDrawn(object) && this.drawWatch.hasChanged(object, state);
    if (snapshot.commit() || redrawn) {
      this.draws = isDrawn(object)
        ? drawsOf(object, state)
        : [{ side: 'both', clip: clipOf(state.clippingGroups), ranges: [] }];
      this.unclippedDraws = this.draws.filter(({ clip }) => clip === UNCLIPPED).length;
      this.version++;
    }
    if (this.kind === 'line' || this.kind === 'points') this.updateVertices(object as Drawable);
  }

  /** Adds the intersections that are drawn to `found`, in no order. */
  intersect(question: Question, found: SceneIntersection[]): void {
    const { draws } = this;
    if (this.kind === 'line' || this.kind === 'points') {
      for (const { ranges, clip } of draws) {
        for (const range of ranges) this.intersectThin(range, clip, question, found);
      }
    } else if (draws.length > 0) {
      const hits: SceneIntersection[] = [];
      this.object.raycast(question.raycaster, hits);
      for (const hit of hits) {
        const draw = Array.isArray((this.object as Drawable).material)
          ? draws.find(({ ranges }) =>
              ranges.some(
                ({ materialIndex }) => !hit.face || hit.face.materialIndex === materialIndex,
              ),
            )
          : draws[0];
        // A raycast of one's own may give no more than a distance.
        const point =
          (hit.point as Vector3 | undefined) ??
          question.raycaster.ray.at(hit.distance, new Vector3());
        if (draw && isLeft(point, draw.clip, question)) found.push(hit);
      }
    }
  }

  private updateVertices(object: Drawable): void {
    const { geometry } = object;
    const position = positionOf(geometry);
    this.pose = isPosed(object) ? (this.pose ?? new Pose(object)) : undefined;
    this.vertexSnapshot.add(geometry);
    this.vertexSnapshot.add(this.pose);
    watchAttribute(this.vertexSnapshot, position);
    watchAttribute(this.vertexSnapshot, geometry.index);
    const reposed = this.pose?.update();
    if (!this.vertexSnapshot.commit() && !reposed) return;

    this.version++;
    this.geometry = undefined;
    if (!position) return;
    checkReadable(position);
    const posed = this.pose?.apply(readVectors(position, 0, position.count), 0);
    this.geometry = overlay(geometry, {
      attributes: { position: posed ? new BufferAttribute(posed, 3) : position },
      morphAttributes: {},
      boundingSphere: null,
    });
  }

  /** How many pixels across the renderer draws a line or a point. */
  private widthAt(range: MaterialRange, depth: number, view: View): number {
    const material = range.material as Partial<LineBasicMaterial> & Partial<PointsMaterial>;
    const { linewidth = 1, size = 1, sizeAttenuation } = material;
    const shrinks = sizeAttenuation && view.isPerspective;
    const width =
      this.kind === 'line' ? linewidth : shrinks ? (size * view.height) / 2 / depth : size;
    return Math.max(width, LEAST_WIDTH);
  }

  /** A threshold with which three.js misses nothing that is drawn within `radius` of the pixel. */
  private thresholdFor(geometry: BufferGeometry, range: MaterialRange, view: View, radius: number) {
    const { matrixWorld, scale: own } = this.object;
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    sphere.copy(geometry.boundingSphere as Sphere).applyMatrix4(matrixWorld);
    const farthest = view.depthOf(sphere.center) + sphere.radius;
    const pixels = this.widthAt(range, farthest, view) * Math.SQRT1_2 + radius;
    // three.js measures in the object's space, dividing by its largest scale or, in older
    // versions, by the mean of its own.
    const scales = scale.setFromMatrixScale(matrixWorld).toArray().filter(Boolean);
    const divisor = Math.max(...scales, Math.abs(own.x + own.y + own.z) / 3);
    return (pixels * view.pixelSize(farthest) * divisor) / Math.min(...scales);
  }

  private intersectThin(
    range: MaterialRange,
    clip: Clip,
    question: Question,
    found: SceneIntersection[],
  ): void {
    const { geometry, object } = this;
    if (!geometry || range.count === 0) return;
    const { raycaster, pixel } = question;
    const name = this.kind === 'line' ? 'Line' : 'Points';
    const { threshold } = raycaster.params[name];
    const needed = pixel ? this.thresholdFor(geometry, range, pixel.view, pixel.radius) : 0;
    const widened = needed > threshold;
    const params = { ...raycaster.params, [name]: { threshold: widened ? needed : threshold } };

    const hits: SceneIntersection[] = [];
    geometry.drawRange = range;
    overlay(object as Drawable, { geometry }).raycast(overlay(raycaster, { params }), hits);
    for (const hit of hits) {
      // For points, `hit.point` is on the ray.
      const place =
        name === 'Line'
          ? hit.point
          : new Vector3()
              .fromBufferAttribute(geometry.attributes.position, hit.index ?? 0)
              .applyMatrix4(object.matrixWorld);
      if (!(hit.distance >= 0) || !isLeft(place, clip, question)) continue;
      if (pixel) {
        const { view } = pixel;
        const { x, y } = view.inWorld().project(place);
        const half = this.widthAt(range, view.depthOf(place), view) / 2;
        const [dx, dy] = [Math.abs(x - pixel.x), Math.abs(y - pixel.y)];
        const offset =
          name === 'Line'
            ? Math.hypot(dx, dy) - half
            : Math.hypot(Math.max(dx - half, 0), Math.max(dy - half, 0));
        if (widened && offset > pixel.radius && raycaster.ray.distanceToPoint(place) > threshold) {
          continue;
        }
        if (offset > 0) hit.offset = offset;
      }
      hit.object = object;
      found.push(hit);
    }
  }
}

/** Whether the camera's planes and all clipping planes leave a point. */
function isLeft(point: Vector3, clip: Clip, { planes, pixel }: Question): boolean {
  if (pixel && !pixel.view.isBetweenPlanes(point)) return false;
  return isInside(planes, point) && clip.volumes.some((volume) => isInside(volume, point));
}
