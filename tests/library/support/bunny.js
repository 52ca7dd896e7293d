// A real scanned model: the Stanford bunny, from the npm package `bunny`. It is about 10 units tall.
import bunny from 'bunny';

export const BUNNY = {
  positions: Float32Array.from(bunny.positions.flat()),
  indices: Uint16Array.from(bunny.cells.flat()),
};

/** A pose somewhere in a crowd of them, at times mirrored. */
export const randomPose = (random, mirrored = 0.3) => ({
  position: random.vector(5),
  rotation: random.quaternion(),
  scale: [random.chance(mirrored) ? -1 : 1, 1, 1].map((sign) => sign * random.between(0.6, 1)),
});
