// A camera as plain geometry, from which both the library's inputs and the right rays follow.
// It never inverts a matrix, so it shares no method with the library.
//
// A lens is { eye, right, up, forward, handedness, orthographic, window, near, far }. `window` is
// [left, right, bottom, top]: at depth 1, or for an orthographic lens at every depth.
import { add, cross, dot, subtract, times, unit } from './vectors.js';

export const DEPTH_RANGES = ['-1..1', '0..1', '1..0', '1..-1'];

export function describedLens(description, viewport) {
  const { position = [0, 0, -10], target = [0, 0, 0], up = [0, 1, 0] } = description;
  const { fov = 60, near = 0.1, far = 1000, handedness = 'left', orthographicHeight } = description;
  const forward = unit(subtract(target, position));
  const right = unit(handedness === 'left' ? cross(up, forward) : cross(forward, up));
  const orthographic = orthographicHeight !== undefined;
  const top = orthographic ? orthographicHeight / 2 : Math.tan((fov * Math.PI) / 360);
  const side = (top * viewport.width) / viewport.height;
  return {
    ...{ eye: position, right, forward, handedness, orthographic, near, far },
    up: unit(subtract(up, times(forward, dot(up, forward)))),
    window: [-side, side, -top, top],
  };
}

/** The lens as the library's matrix form. */
export function matricesOf(lens, depthRange) {
  const { eye, near, far, orthographic } = lens;
  const [left, right, bottom, top] = lens.window;
  const [atNear, atFar] = depthRange.split('..').map(Number);
  const sign = lens.handedness === 'left' ? 1 : -1;
  const axes = [lens.right, lens.up, times(lens.forward, sign)];
  const view = [0, 1, 2].flatMap((k) => [...axes.map((axis) => axis[k]), 0]);
  view.push(...axes.map((axis) => -dot(axis, eye)), 1);

  const [scaleX, scaleY] = [2 / (right - left), 2 / (top - bottom)];
  const shift = [-(right + left) / (right - left), -(top + bottom) / (top - bottom)];
  // Clip depth is slope * depth + offset, which a perspective lens then divides by the depth.
  const slope = orthographic
    ? (atFar - atNear) / (far - near)
    : (atFar - (atNear * near) / far) / (1 - near / far);
  const offset = orthographic ? atNear - slope * near : (atNear - slope) * near;
  const lastColumns = orthographic
    ? [0, 0, sign * slope, 0, ...shift, offset, 1]
    : [sign * shift[0], sign * shift[1], sign * slope, sign, 0, 0, offset, 0];
  return { view, projection: [scaleX, 0, 0, 0, 0, scaleY, 0, 0, ...lastColumns], depthRange };
}

/** The ray through a pixel, with the distances along it to the near and far planes. */
export function rayThrough(lens, { x: x0 = 0, y: y0 = 0, width, height }, x, y) {
  const [left, right, bottom, top] = lens.window;
  const across = add(
    times(lens.right, left + ((x - x0) / width) * (right - left)),
    times(lens.up, top - ((y - y0) / height) * (top - bottom)),
  );
  const direction = lens.orthographic ? lens.forward : unit(add(lens.forward, across));
  const slant = dot(direction, lens.forward);
  const origin = lens.orthographic ? add(lens.eye, across) : lens.eye;
  return { origin, direction, near: lens.near / slant, far: lens.far / slant };
}

export const depthOf = (lens, point) => dot(subtract(point, lens.eye), lens.forward);

export function pixelOf(lens, { x = 0, y = 0, width, height }, point) {
  const [left, right, bottom, top] = lens.window;
  const offset = times(subtract(point, lens.eye), lens.orthographic ? 1 : 1 / depthOf(lens, point));
  return [
    x + (width * (dot(offset, lens.right) - left)) / (right - left),
    y + (height * (top - dot(offset, lens.up))) / (top - bottom),
  ];
}

/** A camera that looks at a field of about this `reach`, in any form: { input, lensFor(viewport) }. */
export function randomCamera(random, reach) {
  const orthographic = random.chance(0.3);
  const description = {
    position: random.vector(random.choice([0.5, 2]) * reach),
    target: random.vector(0.3 * reach),
    up: random.vector(3),
    handedness: random.choice(['left', 'right']),
    near: random.choice([0.01, 0.1, 0.8, orthographic ? -2 : 0.03]) * reach,
    far: random.choice([1.5, 2.5, 100]) * reach,
    ...(orthographic
      ? { orthographicHeight: random.between(0.5, 2.5) * reach }
      : { fov: random.between(20, 110) }),
  };
  if (random.chance(0.4)) {
    return { input: description, lensFor: (viewport) => describedLens(description, viewport) };
  }
  const lens = describedLens(description, { width: 4, height: 3 });
  if (random.chance(0.5)) lens.window = lens.window.map((edge) => edge * random.between(0.1, 1.4));
  if (!orthographic && random.chance(0.3)) lens.far = Infinity;
  return { input: matricesOf(lens, random.choice(DEPTH_RANGES)), lensFor: () => lens };
}
