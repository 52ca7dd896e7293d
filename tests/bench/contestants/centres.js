import { encloses } from '../scenes/outlines.js';
import { columnOf, NEAR, rowOf } from '../scenes/view.js';

/** Returns a test of whether a cube's centre is drawn inside the outline. */
export function centreTest(matrices, camera, outline) {
  const [xs, ys] = [0, 1].map((axis) => outline.filter((_, index) => index % 2 === axis));
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  return (cube) => {
    const depth = camera.z - matrices[16 * cube + 14];
    if (depth < NEAR) return false;
    const x = columnOf(matrices[16 * cube + 12], depth);
    const y = rowOf(matrices[16 * cube + 13], depth);
    return x >= left && x <= right && y >= top && y <= bottom && encloses(outline, x, y);
  };
}

/** What a user writes without a library. It misses the cubes that the outline only cuts. */
export default class Centres {
  build(scene) {
    this.scene = scene;
  }

  pickLasso(outline) {
    const { matrices, camera, count } = this.scene;
    const isInside = centreTest(matrices, camera, outline);
    const cubes = [];
    for (let cube = 0; cube < count; cube++) if (isInside(cube)) cubes.push(cube);
    return cubes;
  }
}
