/** Repeatable random numbers, vectors and rotations. */
export function seededRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  // A counter passed through MurmurHash3's finaliser.
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + (high - low) * next();
  const below = (count) => Math.floor(count * next());
  const normal = () => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  return {
    next,
    between,
    below,
    normal,
    chance: (probability) => next() < probability,
    choice: (items) => items[below(items.length)],
    vector: (reach) => [between(-reach, reach), between(-reach, reach), between(-reach, reach)],
    /** Unit, and uniform over all rotations. */
    quaternion() {
      const [share, a, b] = [next(), 2 * Math.PI * next(), 2 * Math.PI * next()];
      const [r, s] = [Math.sqrt(share), Math.sqrt(1 - share)];
      return [r * Math.sin(a), r * Math.cos(a), s * Math.sin(b), s * Math.cos(b)];
    },
  };
}
