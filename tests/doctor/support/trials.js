// Shows the doctor many broken pickers, and scores its answers.
import { isDeepStrictEqual } from 'node:util';
import { diagnose } from 'raypick/doctor';
import { seededRandom } from '../../library/support/random.js';
import { MISTAKES } from '../../support/mistakes.js';
import { PICKERS, pickerWith } from './pickers.js';
import { normalise } from './matrices.js';
import { printed, randomPixels, randomScene, toDecimals } from './scenes.js';

export { MISTAKES };

export const SETS = {
  none: [[]],
  single: MISTAKES.map((name) => [name]),
  pair: MISTAKES.flatMap((second, i) => MISTAKES.slice(0, i).map((first) => [first, second])),
};

const numbersOf = (samples) => samples.flatMap((each) => [...each.origin, ...each.direction]);

/**
 * A scene in which every one of `mistakes` changes the printed rays, if this style has one. Some
 * have none: the diagonal route has no w to forget.
 */
function brokenCase(random, style, mistakes) {
  for (let attempt = 0; attempt < 3; attempt++) {
    const hasW = mistakes.includes('no-w-divide');
    const orthographic = mistakes.includes('not-orthographic') || (!hasW && random.chance(0.15));
    const scene = randomScene(random, { isThree: style === 'three.js', orthographic });
    scene.slips.unprojects ||= hasW;
    const pixels = randomPixels(random, scene.viewport);
    const print = (made) => printed(pickerWith(style, scene, made), pixels);
    const samples = print(mistakes);
    const numbers = numbersOf(samples);
    const differs = (fewer) =>
      numbersOf(print(fewer)).some(
        (x, i) => !(Math.abs(x - numbers[i]) < 1e-3 + 1e-5 * Math.abs(x)),
      );
    const isRay = ({ direction }) => Math.hypot(...direction) > 0;
    if (!numbers.every(Number.isFinite) || !samples.every(isRay)) continue;
    const fewer = mistakes.map((name) => mistakes.filter((other) => other !== name));
    if (fewer.every(differs) && (mistakes.length === 0 || differs([]))) return { scene, samples };
  }
}

export function outcomeOf({ verdict, mistakes, alternatives }, truth) {
  const isTruth = (list) => isDeepStrictEqual([...list].sort(), [...truth].sort());
  if (verdict === 'ambiguous') {
    return alternatives.length <= 3 && alternatives.some(isTruth) ? 'listed' : 'missed';
  }
  if (verdict === 'unknown') return 'missed';
  if (isTruth(mistakes)) return 'named';
  if (verdict === 'right') return 'missed';
  return mistakes.every((name) => truth.includes(name)) ? 'half' : 'wrong';
}

/** Tries each of `sets` in each style, `rounds` times. `change` may alter what the doctor is shown. */
export async function runTrials(sets, rounds, { seed = 1, change = (given) => given } = {}) {
  const random = seededRandom(seed);
  const trials = [];
  for (let round = 0; round < rounds; round++) {
    for (const truth of sets) {
      for (const style of Object.keys(PICKERS)) {
        const { scene, samples } = brokenCase(random, style, truth) ?? {};
        if (!scene) continue;
        const given = change({ viewport: scene.viewport, camera: scene.given, samples });
        const result = await diagnose(given);
        trials.push({ truth, style, scene, given, result, outcome: outcomeOf(result, truth) });
      }
    }
  }
  return trials;
}

export function share(trials, ...outcomes) {
  return trials.filter(({ outcome }) => outcomes.includes(outcome)).length / trials.length;
}

export function describeTrial({ truth, style, result }) {
  const said = [result.mistakes, ...result.alternatives].map((list) => list.join(' + '));
  return `${truth.join(' + ')} (${style}): ${result.verdict} ${said.filter(Boolean).join(' or ')}`;
}

const eachSample = (change) => (given) => ({ ...given, samples: given.samples.map(change) });

/** Ways in which the doctor may be told less. */
export const SHORTFALLS = {
  'no origins': eachSample(({ x, y, direction }) => ({ x, y, direction })),
  'camera to four decimals': (given) => ({
    ...given,
    camera: JSON.parse(JSON.stringify(given.camera), (_, value) =>
      typeof value === 'number' ? toDecimals(4)(value) : value,
    ),
  }),
  'rays to two decimals': eachSample((sample) => {
    const [origin, direction] = [sample.origin, sample.direction].map((v) => v.map(toDecimals(2)));
    return direction.some(Boolean) ? { ...sample, origin, direction } : sample;
  }),
  'two samples': (given) => ({ ...given, samples: given.samples.slice(0, 2) }),
};

const turned = (change) => (right) => (x, y) => {
  const { origin, direction } = right(x, y);
  return { origin, direction: normalise(change(direction)) };
};
const withFov = (change) => (right, scene) =>
  pickerWith(
    'diagonal',
    { ...scene, camera: { ...scene.camera, fov: change(scene.camera.fov) } },
    [],
  );
const atCentred =
  (change) =>
  (right, { viewport: { x: left, y: top, width, height } }) =>
  (x, y) => {
    const [u, v] = change((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height);
    return right(left + ((u + 1) * width) / 2, top + ((1 - v) * height) / 2);
  };

/** Bugs that have no name, each made of a right picker and its scene. */
export const STRANGERS = {
  'half the field of view': withFov((fov) => fov / 2),
  'degrees for radians': withFov((fov) => (fov * 180) / Math.PI),
  'x mirrored': atCentred((u, v) => [-u, v]),
  'x and y swapped': atCentred((u, v) => [v, u]),
  'a window from 0 to 1': atCentred((u, v) => [(u + 1) / 2, (v + 1) / 2]),
  'angles in place of a plane': atCentred((u, v) => [Math.tan(u * 0.7), Math.tan(v * 0.7)]),
  'the direction negated': turned((d) => d.map((each) => -each)),
  'a vector added': turned(([x, y, z]) => [x + 0.1, y, z]),
  'the components squared': turned((d) => d.map((each) => each * Math.abs(each))),
};

export async function runStrangers(rounds, seed = 1) {
  const random = seededRandom(seed);
  const trials = [];
  for (let round = 0; round < rounds; round++) {
    for (const [name, spoil] of Object.entries(STRANGERS)) {
      const scene = randomScene(random);
      const rayAt = spoil(pickerWith('diagonal', scene, []), scene);
      const samples = printed(rayAt, randomPixels(random, scene.viewport));
      const result = await diagnose({ viewport: scene.viewport, camera: scene.given, samples });
      const outcome = { unknown: 'named', mistaken: 'wrong' }[result.verdict] ?? 'missed';
      trials.push({ truth: [name], style: 'diagonal', result, outcome });
    }
  }
  return trials;
}
