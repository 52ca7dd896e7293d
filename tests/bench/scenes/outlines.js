// The regions of the screen that are selected, as packed pixels.
import { HEIGHT, WIDTH } from './view.js';

/** The middle quarter of the screen on each axis. */
export const RECTANGLE = [3, 3, 5, 3, 5, 5, 3, 5].map(
  (eighths, index) => (eighths * (index % 2 ? HEIGHT : WIDTH)) / 8,
);

const LASSO_POINTS = 64;

/** Concave, with five lobes. */
export const LASSO = Float64Array.from(
  Array.from({ length: LASSO_POINTS }, (_, index) => {
    const angle = (2 * Math.PI * index) / LASSO_POINTS;
    const radius = 130 + 45 * Math.sin(5 * angle);
    return [WIDTH / 2 + 1.3 * radius * Math.cos(angle), HEIGHT / 2 + radius * Math.sin(angle)];
  }).flat(),
);

/** By the even-odd rule. */
export function encloses(outline, x, y) {
  let isInside = false;
  for (let to = 0, from = outline.length - 2; to < outline.length; from = to, to += 2) {
    const fromY = outline[from + 1];
    const toY = outline[to + 1];
    if (fromY > y === toY > y) continue;
    const crossing = outline[from] + ((outline[to] - outline[from]) * (y - fromY)) / (toY - fromY);
    if (x < crossing) isInside = !isInside;
  }
  return isInside;
}
