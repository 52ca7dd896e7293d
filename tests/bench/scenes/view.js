// The view that every scene has. The camera is right-handed, stands on the z axis and looks down -z.
export const WIDTH = 1280;
export const HEIGHT = 720;
export const FOV = 60;
export const NEAR = 0.1;
export const PIXELS = 20_000;
/** In pixels. */
export const FOCAL_LENGTH = HEIGHT / 2 / Math.tan((FOV * Math.PI) / 360);

export const cameraAt = (z, side) => ({ z, far: 4 * side });

/** Writes the unit direction through a pixel into `out`. The origin is (0, 0, camera.z). */
export function directionAt(x, y, out) {
  const right = (x - WIDTH / 2) / FOCAL_LENGTH;
  const up = (HEIGHT / 2 - y) / FOCAL_LENGTH;
  const inverseLength = 1 / Math.sqrt(right * right + up * up + 1);
  out.x = right * inverseLength;
  out.y = up * inverseLength;
  out.z = -inverseLength;
  return out;
}

export const columnOf = (x, depth) => WIDTH / 2 + (FOCAL_LENGTH * x) / depth;
export const rowOf = (y, depth) => HEIGHT / 2 - (FOCAL_LENGTH * y) / depth;
