/** One object of a scene as of the last update: where it is, whether it shows, and who answers for it. */
import { Matrix4, type Mesh } from 'three';
import { addBox, emptyBox } from './box.ts';
import { isAffine } from './kinds.ts';
import { Model, type Part } from './model.ts';
import { padOf } from './sizes.ts';
import type { View } from './view.ts';

/** One part of an object, in the world. */
export type Body = Part<Entry>;

const POINT = [0, 0, 0, 0, 0, 0];

export class Entry extends Model {
  /** Nothing can pick it, as with a group or a bone. */
  readonly isInert = this.drawsNothing && this.isStock;
  readonly matrix = new Matrix4();
  readonly isSprite = 'isSprite' in this.object;
  /** Lines, points and sprites are drawn past their bounds, by at most `pad` world units. */
  readonly isThin = !this.drawsNothing && (this.isSprite || this.topology !== 'triangles');
  pad = 0;
  shows = false;
  /** Its place in a depth-first walk of the scene. */
  order = 0;
  /** Its own `raycast` answers for it along a ray. */
  isAsked = !this.isStock;

  constructor(object: Mesh) {
    super(object, true);
  }

  /** Takes in any change, and returns the bodies whose bounds in the world may be others. */
  follow(view: View): readonly Body[] {
    const { matrix, object } = this;
    let bodies = this.refresh(view.isWebGPU);
    if (!matrix.equals(object.matrixWorld)) {
      const affine = isAffine(matrix.copy(object.matrixWorld));
      this.isAsked = !this.isStock || !affine;
      // The library has no place for a matrix that projects. One with another w is just a smaller one.
      if (!affine && !isAffine(matrix.multiplyScalar(1 / matrix.elements[15])))
        matrix.multiplyScalar(NaN);
      bodies = this.parts;
    }
    for (const body of bodies) {
      const box = this.isSprite ? POINT : body.box;
      body.world = body.isInWorld ? box : addBox(emptyBox(), box, matrix.elements);
    }
    return this.isThin && this.measure(view) ? this.parts : bodies;
  }

  /** Says whether `pad` has changed by more than rounding. */
  measure(view: View): boolean {
    return this.pad !== (this.pad = Math.fround(padOf(this, view)) || 0);
  }
}
