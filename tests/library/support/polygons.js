// Convex polygons and solids cut by planes in space, and set against a lasso on the screen.
import { add, cross, dot, length, subtract, times, unit } from './vectors.js';

export const edgesOf = (points) => points.map((from, k) => [from, points[(k + 1) % points.length]]);

export const centreOf = (points) => times(points.reduce(add), 1 / points.length);

/** The part of a convex polygon where a linear function of the point is not negative. */
export function clip(polygon, heightOf) {
  const heights = polygon.map(heightOf);
  const kept = [];
  polygon.forEach((from, index) => {
    const next = (index + 1) % polygon.length;
    const [start, end] = [heights[index], heights[next]];
    if (start >= 0) kept.push(from);
    if (start >= 0 === end >= 0) return;
    kept.push(add(from, times(subtract(polygon[next], from), start / (start - end))));
  });
  return kept;
}

/** Points on the outline of a convex polygon, put in order around it. */
function inOrder(points) {
  const spokes = points.map((point) => subtract(point, centreOf(points)));
  const first = unit(spokes[0]);
  const normal = spokes
    .map((spoke) => cross(first, spoke))
    .reduce((best, next) => (length(next) > length(best) ? next : best));
  const second = cross(unit(normal), first);
  const angle = (k) => Math.atan2(dot(spokes[k], second), dot(spokes[k], first));
  return [...points.keys()].sort((a, b) => angle(a) - angle(b)).map((k) => points[k]);
}

/** As `clip`, for a convex solid given by its faces. The cut becomes a face too. */
export function clipSolid(faces, heightOf) {
  if (faces.every((face) => face.every((point) => heightOf(point) >= 0))) return faces;
  const kept = faces.map((face) => clip(face, heightOf));
  const cut = kept.flatMap((face, k) => face.filter((point) => !faces[k].includes(point)));
  return [...kept, cut.length > 0 ? inOrder(cut) : []].filter((face) => face.length > 0);
}

export function distanceToSegment([x, y], [[x0, y0], [x1, y1]]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0;
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(x0 + share * dx - x, y0 + share * dy - y);
}

const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

const straddles = (line, ends) =>
  turn(line[0], line[1], ends[0]) * turn(line[0], line[1], ends[1]) < 0;
const segmentsCross = (a, b) => straddles(a, b) && straddles(b, a);

/** By the even-odd rule, along a line to a point that is outside every test's pixels. */
export const encloses = (outline, pixel) =>
  edgesOf(outline).filter((edge) => segmentsCross(edge, [pixel, [-31415.9, -27182.8]])).length %
    2 ===
  1;

/** Whether any of a lasso's line lies on a polygon. If none does, it is all inside or all outside. */
export function isOnLine(polygon, lasso) {
  const lines = edgesOf(lasso);
  const isCrossed = (edge) => lines.some((line) => segmentsCross(edge, line));
  return encloses(polygon, lasso[0]) || edgesOf(polygon).some(isCrossed);
}
