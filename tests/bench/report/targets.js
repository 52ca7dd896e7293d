// The speed, memory and size that raypick has to reach ("must") and would like to ("aim").
import { CONTESTANTS, isPeer } from '../contestants/index.js';
import { caseTitle, figure, ratio, whole } from './format.js';

/** The peer with the least of a measure, as [name, value]. */
export function bestPeer({ results }, key, isEligible = () => true) {
  return Object.entries(results)
    .filter(([name, result]) => isPeer(name) && isEligible(name) && key in result)
    .map(([name, result]) => [name, result[key]])
    .sort((a, b) => a[1] - b[1])[0];
}

/** How many times faster raypick is than the best peer. NaN if either did not run. */
export const lead = (each, key, isEligible) =>
  bestPeer(each, key, isEligible)?.[1] / each.results.raypick?.[key];

const hasTree = (name) => CONTESTANTS[name].tree;
const atLeast = (title, value, must, aim) => ({ title, value, must, aim, sign: 1, show: ratio });
const atMost = (title, value, must, aim, unit) => ({
  ...{ title, value, must, aim, sign: -1 },
  show: (number) => `${Number.isInteger(number) ? number : figure(number)}${unit}`,
});

function caseTargets(each) {
  const { scene, count, results } = each;
  const pick = lead(each, 'pickUs');
  if (scene !== 'uniform') return [atLeast(`\`pick\`: ${caseTitle(each)}`, pick, 1)];
  const cubes = `${whole(count)} cubes`;
  const targets = [atLeast(`\`pick\`, ${cubes}`, pick, ...(count < 10_000 ? [2, 4] : [6, 10]))];
  if (count >= 10_000) {
    targets.push(atLeast(`Move all, ${cubes}`, lead(each, 'moveAllMs', hasTree), 3, 8));
  }
  if (count >= 100_000) {
    const overEmbree = results.raypick?.batchUs / results.embree?.pickUs;
    targets.push(atLeast(`Ready, ${cubes}`, lead(each, 'readyMs', hasTree), 3, 8));
    targets.push(atMost(`\`pickMany\` over Embree's time, ${cubes}`, overEmbree, 2, 1, '×'));
  }
  if (count >= 1_000_000) {
    const perCube = results.raypick?.wasmBytes / count;
    targets.push(atMost(`Peak wasm memory a cube, ${cubes}`, perCube, 300, 150, ' B'));
  }
  return targets;
}

function verdict({ value, must, aim, sign }) {
  if (sign * value < sign * must) return '**must missed**';
  if (aim === undefined) return 'met';
  return sign * value >= sign * aim ? 'aim met' : 'must met, aim missed';
}

/** Every target that the run has the figures for: [title, measured, must, aim, verdict]. */
export function targetRows({ cases, chromium, downloads }) {
  return [
    ...cases.flatMap(caseTargets),
    atLeast('`pick` in Chromium', chromium && lead(chromium, 'pickUs'), 6, 10),
    atMost('The picker, gzipped', downloads?.picker.raypick / 1000, 55, 37, ' kB'),
    atMost('The element, gzipped', downloads?.element.raypick / 1000, 190, 140, ' kB'),
  ]
    .filter(({ value }) => Number.isFinite(value))
    .map((target) => [
      target.title,
      ...[target.value, target.must, target.aim].map((n) => (n ? target.show(n) : '–')),
      verdict(target),
    ]);
}
