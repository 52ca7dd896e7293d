// Plain vector and matrix arithmetic for the oracles. Matrices are 16 numbers, column by column.
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a, s) => [a[0] * s, a[1] * s, a[2] * s];
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a) => Math.sqrt(dot(a, a));
export const unit = (a) => times(a, 1 / length(a));
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const along = ({ origin, direction }, distance) => add(origin, times(direction, distance));

export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
export const column = (m, index) => [m[4 * index], m[4 * index + 1], m[4 * index + 2]];
export const fromColumns = (x, y, z, origin) => [...x, 0, ...y, 0, ...z, 0, ...origin, 1];

export const transformPoint = (m, [x, y, z]) => [
  m[0] * x + m[4] * y + m[8] * z + m[12],
  m[1] * x + m[5] * y + m[9] * z + m[13],
  m[2] * x + m[6] * y + m[10] * z + m[14],
];

export const multiply = (a, b) =>
  IDENTITY.map((_, index) => {
    const [row, first] = [index % 4, index - (index % 4)];
    return [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + row] * b[first + k], 0);
  });

export const determinant = (m) => dot(column(m, 0), cross(column(m, 1), column(m, 2)));

/** The rows of the inverse of a matrix's upper 3 x 3, or null if it has none. */
export function inverseRows(m) {
  const [x, y, z] = [column(m, 0), column(m, 1), column(m, 2)];
  const volume = determinant(m);
  if (volume === 0) return null;
  return [cross(y, z), cross(z, x), cross(x, y)].map((row) => times(row, 1 / volume));
}

/** The matrix of a described cube. */
export function compose({ position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1 }) {
  const norm = Math.hypot(...rotation);
  const [axis, w] = [times(rotation, 1 / norm), rotation[3] / norm];
  const turn = (v) => add(v, times(cross(axis, add(cross(axis, v), times(v, w))), 2));
  const [x, y, z] = typeof scale === 'number' ? [scale, scale, scale] : scale;
  return fromColumns(turn([x, 0, 0]), turn([0, y, 0]), turn([0, 0, z]), position);
}
