// Where a line crosses each shape, by the plainest method. A crossing is { distance, normal }.
import {
  add,
  along,
  column,
  cross,
  dot,
  fromColumns,
  inverseRows,
  subtract,
  times,
  transformPoint,
  unit,
} from './vectors.js';

export const TESTS = ['exact', 'sphere', 'inner-sphere', 'aabb', 'triangles'];
export const SPHERE_RADII = { sphere: Math.sqrt(3), 'inner-sphere': 1 };

/** The matrix of the tightest world-aligned box around a cube. */
export function alignedBox(m) {
  const [x, y, z] = [0, 1, 2].map((k) => Math.abs(m[k]) + Math.abs(m[4 + k]) + Math.abs(m[8 + k]));
  return fromColumns([x, 0, 0], [0, y, 0], [0, 0, z], column(m, 3));
}

function toLocal(matrix, { origin, direction }) {
  const rows = inverseRows(matrix);
  const offset = subtract(origin, column(matrix, 3));
  const apply = (vector) => rows.map((row) => dot(row, vector));
  return { rows, origin: apply(offset), direction: apply(direction) };
}

/** Tries each of the six faces' planes, and keeps the crossings that lie within the face. */
function boxCrossings(matrix, ray) {
  const local = toLocal(matrix, ray);
  const crossings = [];
  for (let axis = 0; axis < 3; axis++) {
    for (const side of [-1, 1]) {
      const distance = (side - local.origin[axis]) / local.direction[axis];
      if (along(local, distance).every((value, k) => k === axis || Math.abs(value) <= 1)) {
        crossings.push({ distance, normal: unit(times(local.rows[axis], side)) });
      }
    }
  }
  return crossings;
}

function sphereCrossings(matrix, ray, radius) {
  const local = toLocal(matrix, ray);
  const speedSquared = dot(local.direction, local.direction);
  const middle = -dot(local.origin, local.direction) / speedSquared;
  const closest = along(local, middle);
  const half = Math.sqrt((radius * radius - dot(closest, closest)) / speedSquared);
  if (Number.isNaN(half)) return [];
  return [middle - half, middle + half].map((distance) => {
    const point = along(local, distance);
    return { distance, normal: unit(local.rows.map((row, k) => times(row, point[k])).reduce(add)) };
  });
}

/** Every crossing of a cube's test volume, behind the ray's origin too. */
export function cubeCrossings(matrix, ray, test = 'exact') {
  if (!inverseRows(matrix)) return [];
  if (test in SPHERE_RADII) return sphereCrossings(matrix, ray, SPHERE_RADII[test]);
  return boxCrossings(test === 'aabb' ? alignedBox(matrix) : matrix, ray);
}

/** The winding counts in a mesh's own space, so a mirror does not turn its normals inward. */
export const normalOf = ([a, b, c], isMirrored) =>
  times(unit(cross(subtract(b, a), subtract(c, a))), isMirrored ? -1 : 1);

/** The crossings of a list of triangles, each three points. */
export const meshCrossings = (triangles, ray, isMirrored) =>
  triangles.flatMap((corners, triangle) => {
    const normal = normalOf(corners, isMirrored);
    const distance = dot(normal, subtract(corners[0], ray.origin)) / dot(normal, ray.direction);
    const [a, b, c] = corners.map((corner) => subtract(corner, along(ray, distance)));
    const areas = [cross(b, c), cross(c, a), cross(a, b)].map((area) => dot(normal, area));
    const weights = times(areas, 1 / (areas[0] + areas[1] + areas[2]));
    return weights.every((weight) => weight >= 0) ? [{ distance, normal, triangle, weights }] : [];
  });

const AROUND = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const FACES = [0, 1, 2].flatMap((axis) =>
  [-1, 1].map((side) => AROUND.map((pair) => [...pair.slice(0, axis), side, ...pair.slice(axis)])),
);

/** A cube's six faces, each as four points in order around it. */
export const facesOf = (matrix) =>
  FACES.map((face) => face.map((corner) => transformPoint(matrix, corner)));

/** How near a convex polygon comes to the origin. */
function distanceFromOrigin(polygon) {
  const edges = polygon.map((from, k) => subtract(polygon[(k + 1) % polygon.length], from));
  const normal = unit(cross(edges[0], edges[1]));
  if (edges.every((edge, k) => dot(normal, cross(polygon[k], edge)) >= 0)) {
    return Math.abs(dot(normal, polygon[0]));
  }
  const toEdge = (edge, k) => {
    const share = Math.max(0, Math.min(1, -dot(polygon[k], edge) / dot(edge, edge)));
    return Math.hypot(...add(polygon[k], times(edge, share)));
  };
  return Math.min(...edges.map(toEdge));
}

/** Whether any of the convex polygons reaches into the sphere of a cube's own space. */
export const sphereMeets = (matrix, radius, polygons) =>
  polygons.some((polygon) => {
    const local = polygon.map((origin) => toLocal(matrix, { origin, direction: origin }).origin);
    return distanceFromOrigin(local) <= radius;
  });

/** How far out a point lies in a cube's test volume: 1 on its surface, less inside. */
export function levelIn(matrix, point, test = 'exact') {
  const volume = test === 'aabb' ? alignedBox(matrix) : matrix;
  const { origin } = toLocal(volume, { origin: point, direction: point });
  if (test in SPHERE_RADII) return Math.hypot(...origin) / SPHERE_RADII[test];
  return Math.max(...origin.map(Math.abs));
}
