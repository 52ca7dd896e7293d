/** Lines, points, sprites and objects with a `raycast` of their own: three.js is asked about them. */
import { Vector3, type Object3D } from 'three';
import { clipOf, UNCLIPPED, watchClipper } from './clipping.ts';
import { drawsOf, DrawWatch, type Draw, type Drawable, type RenderState } from './draws.ts';
import { isDrawn, type Kind } from './kinds.ts';
import { intersectPrimitives } from './primitive-hits.ts';
import { Primitives } from './primitives.ts';
import { isLeft, type Question } from './question.ts';
import { Snapshot } from './snapshot.ts';
import type { Entry } from './store.ts';
import type { SceneIntersection } from './types.ts';

function drawsOfAny(object: Object3D, state: RenderState): Draw[] {
  if (!isDrawn(object)) return [{ side: 'both', clip: clipOf(state.clippingGroups), ranges: [] }];
  if (!('isSprite' in object)) return drawsOf(object, state);
  // A sprite turns its front to the camera.
  const draws = drawsOf(object, { ...state, mirrored: state.mirrorsSprites });
  return draws.filter(({ side }) => side !== 'back');
}

export class Delegate implements Entry {
  layers = 0;
  order = 0;
  unclippedDraws = 0;
  draws: Draw[] = [];
  /** Counts the changes to `draws`. */
  version = 0;
  state: RenderState | undefined;
  readonly primitives: Primitives | undefined;

  private readonly drawWatch = new DrawWatch();
  private readonly snapshot = new Snapshot();

  constructor(
    readonly object: Object3D,
    readonly kind: Kind,
  ) {
    if (kind === 'primitives') this.primitives = new Primitives(object as Drawable);
  }

  update(state: RenderState): void {
    const { object, snapshot } = this;
    this.state = state;
    this.layers = object.layers.mask;
    snapshot.add(this.layers);
    snapshot.add(state.mirrorsSprites);
    for (const group of state.clippingGroups) watchClipper(snapshot, group);
    const redrawn = isDrawn(object) && this.drawWatch.hasChanged(object, state);
    if (snapshot.commit() || redrawn) {
      this.draws = drawsOfAny(object, state);
      this.unclippedDraws = this.draws.filter(({ clip }) => clip === UNCLIPPED).length;
      this.version++;
    }
    this.primitives?.update();
  }

  /** Adds the intersections that are drawn to `found`, in no order. */
  intersect(question: Question, found: SceneIntersection[]): void {
    const { draws, object, primitives } = this;
    if (primitives) {
      for (const { ranges, clip } of draws) {
        for (const range of ranges) intersectPrimitives(primitives, range, clip, question, found);
      }
    } else if (draws.length > 0) {
      const hits: SceneIntersection[] = [];
      // `raycast={null}` is how React's users switch it off.
      (object as Partial<Object3D>).raycast?.(question.raycaster, hits);
      for (const hit of hits) {
        const draw = Array.isArray((object as Drawable).material)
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
}
