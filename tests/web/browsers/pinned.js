// What stored links rely on. If a value here has to change, every link that people keep is broken.

/** Runs in the page: a hash of where each cube is and how it is turned, to six decimals. */
export async function fieldHash({ seed, cubes }) {
  await customElements.whenDefined('ray-pick');
  const element = Object.assign(document.createElement('ray-pick'), { seed, cubes, paused: true });
  element.style.cssText = 'position: absolute; top: -900px; width: 400px; height: 300px';
  await document.body.appendChild(element).ready;
  element.setCamera({ position: [30, 20, -40] });
  let hash = 0x811c9dc5;
  for (let id = 0; id < cubes; id++) {
    // One ray in a cube's own space depends on the whole of its pose.
    const { origin, direction } = element.explain(50, 60, { id }).tests[0].localRay;
    for (const value of [...origin, ...direction]) {
      hash = Math.imul(hash ^ Math.round(value * 1e6), 0x01000193) >>> 0;
    }
  }
  element.remove();
  return hash.toString(16);
}

export const FIELDS = [
  { seed: 7, cubes: 30, hash: '2ba54860' },
  { seed: 0, cubes: 1, hash: '6552f57a' },
  { seed: 4294967295, cubes: 1000, hash: 'd22c5f3' },
];
