// Seeded cameras and viewports, and the samples that a picker prints for them.
import { add, lookAt, normalise, projection, scale } from './matrices.js';

const SIZES = [
  [800, 600],
  [1280, 720],
  [1920, 1080],
  [390, 844],
  [1024, 768],
  [640, 640],
];

function pose(random, target) {
  const [yaw, pitch] = [random.between(0, 2 * Math.PI), random.between(-1.2, 1.2)];
  const away = [Math.sin(yaw), Math.tan(pitch), Math.cos(yaw)];
  return { position: add(target, scale(normalise(away), random.between(3, 40))), target };
}

/** Moved, turned, or on another side of what it looks at. */
function stalePose(random, { position, target }) {
  const move = random.vector(3);
  return random.choice([
    { position: add(position, move), target: add(target, move) },
    { position, target: add(target, move) },
    pose(random, target),
  ]);
}

/** `slips` holds the number of every mistake that has one. three.js has one kind of camera. */
export function randomScene(random, { isThree = false, orthographic = false } = {}) {
  const [width, height] = random.choice(SIZES);
  const [x, y] = random.chance(0.3) ? [random.below(300), 1 + random.below(200)] : [0, 0];
  const camera = {
    ...pose(random, random.chance(0.4) ? [0, 0, 0] : random.vector(10)),
    ...(orthographic
      ? { orthographicHeight: random.between(4, 40) }
      : { fov: random.between(25, 100) }),
    near: random.choice([0.05, 0.1, 0.1, 0.3, 1]),
    far: random.choice([100, 1000, 5000]),
    handedness: isThree ? 'right' : random.choice(['left', 'right']),
  };
  const depthRange = isThree ? '-1..1' : random.choice(['-1..1', '-1..1', '0..1', '1..0', '1..-1']);
  const resized = (side) => Math.round(side * random.between(1.1, 1.7) ** random.choice([-1, 1]));
  const slips = {
    pixelRatio: random.choice([1.25, 1.5, 2, 2, 2.625, 3]) ** random.choice([-1, 1]),
    corner: y > 0 ? [0, 0] : [-random.below(300), -8 - random.below(200)],
    staleSize: { width: resized(width), height: resized(height) },
    staleUse: random.choice(['centring', 'aspect', 'both']),
    stalePose: stalePose(random, camera),
    unprojects: random.chance(0.5),
  };
  const matrices = {
    view: lookAt(camera),
    projection: projection(camera, width / height, depthRange),
    depthRange,
  };
  const given = random.chance(0.5) ? camera : matrices;
  return { viewport: { x, y, width, height }, camera, depthRange, slips, given };
}

export function randomPixels(random, { x, y, width, height }, count = 5) {
  return Array.from({ length: count }, () => [x + random.below(width), y + random.below(height)]);
}

export const toDecimals = (count) => (number) => Number(number.toFixed(count));

export function printed(rayAt, pixels, print = toDecimals(4)) {
  return pixels.map(([x, y]) => {
    const { origin, direction } = rayAt(x, y);
    return { x, y, ...(origin && { origin: origin.map(print) }), direction: direction.map(print) };
  });
}
