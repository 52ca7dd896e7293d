// Checks a selection of cubes. The peers test centres and raypick whole cubes, so they differ along
// the outline. Each must have every cube whose centre is inside, and none that is clear of it.
import { encloses } from './scenes/outlines.js';
import { columnOf, FOCAL_LENGTH, NEAR, rowOf } from './scenes/view.js';

/** In pixels: a centre this near the outline may be on either side. */
const SLACK = 1e-3;

function distanceTo(outline, x, y) {
  let least = Infinity;
  for (let to = 0, from = outline.length - 2; to < outline.length; from = to, to += 2) {
    const [edgeX, edgeY] = [outline[to] - outline[from], outline[to + 1] - outline[from + 1]];
    const [offsetX, offsetY] = [x - outline[from], y - outline[from + 1]];
    const share = (offsetX * edgeX + offsetY * edgeY) / (edgeX * edgeX + edgeY * edgeY);
    const along = Math.min(Math.max(share, 0), 1);
    least = Math.min(least, Math.hypot(offsetX - along * edgeX, offsetY - along * edgeY));
  }
  return least;
}

export function compareSelection({ matrices, camera }, outline, selection) {
  const selected = new Set(selection);
  const compared = matrices.length / 16;
  const problems = [];
  for (let cube = 0; cube < compared; cube++) {
    const at = 16 * cube;
    const [x, y, depth] = [matrices[at + 12], matrices[at + 13], camera.z - matrices[at + 14]];
    const [column, row] = [columnOf(x, depth), rowOf(y, depth)];
    const isInside = depth > NEAR && encloses(outline, column, row);
    if (isInside === selected.delete(cube)) continue;
    const gap = distanceTo(outline, column, row);
    const radius = Math.hypot(...matrices.subarray(at, at + 12));
    // No point of the sphere around the cube is drawn farther from its centre than this.
    const reach = (FOCAL_LENGTH * radius * Math.hypot(x, y, depth)) / (depth * (depth - radius));
    if (isInside && gap > SLACK) problems.push(`lacks cube ${cube}`);
    if (!isInside && (depth < -radius || (depth > radius && gap > reach))) {
      problems.push(`has cube ${cube}, which is outside`);
    }
  }
  for (const cube of selected) problems.push(`has cube ${cube}, which does not exist`);
  return { compared, problems };
}
