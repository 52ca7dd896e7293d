// Triangle meshes made from a grid of vertices.

/**
 * `rows` × `quads` pairs of triangles. `pointAt(down, across)` takes two numbers from 0 to 1.
 * A `closed` surface joins its last column to its first.
 */
export function surface(rows, quads, pointAt, closed) {
  const columns = closed ? quads : quads + 1;
  const positions = new Float32Array(3 * (rows + 1) * columns);
  const indices = new Uint32Array(6 * rows * quads);
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column < columns; column++) {
      const here = row * columns + column;
      const next = row * columns + ((column + 1) % columns);
      positions.set(pointAt(row / rows, column / quads), 3 * here);
      if (row === rows || column === quads) continue;
      const pair = [here, next, here + columns, next, next + columns, here + columns];
      indices.set(pair, 6 * (row * quads + column));
    }
  }
  return { positions, indices, columns, closed };
}

/** The number of the triangle with these corners, for a library that has reordered the index. */
export function triangleOf({ columns, closed }, a, b, c) {
  const here = c - columns;
  const quad = closed ? here : here - Math.floor(here / columns);
  return b - a === columns ? 2 * quad + 1 : 2 * quad;
}

/** Turns `profile(down, angle)`, a [radius, y] from the top downward, about y. It faces outward. */
export function lathe(rows, segments, profile) {
  const pointAt = (down, across) => {
    const angle = 2 * Math.PI * across;
    const [radius, y] = profile(down, angle);
    return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
  };
  return surface(rows, segments, pointAt, true);
}
