// Cubes as one triangle mesh of 8 shared corners each. Bit k of a corner's number is its side on axis k.

// prettier-ignore
const TRIANGLES = [
  0, 4, 6, 0, 6, 2,  1, 3, 7, 1, 7, 5,
  0, 1, 5, 0, 5, 4,  2, 6, 7, 2, 7, 3,
  0, 2, 3, 0, 3, 1,  4, 5, 7, 4, 7, 6,
];

export function writeCorners(matrices, id, positions) {
  for (let axis = 0; axis < 3; axis++) {
    const at = 16 * id + axis;
    const x = matrices[at];
    const y = matrices[at + 4];
    const z = matrices[at + 8];
    const centre = matrices[at + 12];
    for (let corner = 0; corner < 8; corner++) {
      positions[24 * id + 3 * corner + axis] =
        centre + (corner & 1 ? x : -x) + (corner & 2 ? y : -y) + (corner & 4 ? z : -z);
    }
  }
}

export function mergeCubes(matrices) {
  const count = matrices.length / 16;
  const positions = new Float32Array(24 * count);
  const indices = new Uint32Array(36 * count);
  for (let id = 0; id < count; id++) {
    writeCorners(matrices, id, positions);
    for (let at = 0; at < 36; at++) indices[36 * id + at] = 8 * id + TRIANGLES[at];
  }
  return { positions, indices };
}
