// A run's figures as Markdown: for the terminal, and for docs/performance.md.
import { CONTESTANTS } from '../contestants/index.js';
import { caseTitle, figure, ratio, table, whole } from './format.js';
import { lead, targetRows } from './targets.js';

const MEASURES = {
  pickUs: { title: 'One pick', unit: 'µs' },
  readyMs: { title: 'Ready', unit: 'ms' },
  moveOneUs: { title: 'Move one cube, then pick', unit: 'µs' },
  moveAllMs: { title: 'Move every cube, then pick', unit: 'ms' },
};

const section = (title, ...parts) =>
  parts.some(Boolean) ? [`### ${title}`, ...parts.filter(Boolean)].join('\n\n') : undefined;

/** A table of one column for each case, without the rows that have no figure. */
function across(cases, corner, rows) {
  const head = cases.map(({ scene, count }) => (scene === 'uniform' ? whole(count) : scene));
  const filled = rows
    .map(([title, cell]) => [title, ...cases.map(cell)])
    .filter((row) => row.slice(1).some((text) => text !== '–'));
  return filled.length > 0 ? table([corner, ...head], filled) : undefined;
}

const contestantRows = (valueOf) =>
  Object.entries(CONTESTANTS).map(([name, { title }]) => [
    title,
    (each) => figure(each.results[name] && valueOf(each.results[name], each)),
  ]);

function measureTable(cases, key) {
  const { title, unit } = MEASURES[key];
  const rows = contestantRows((result) => result[key]);
  if (key === 'pickUs') {
    rows.splice(1, 0, ['raypick `pickMany`', ({ results }) => figure(results.raypick?.batchUs)]);
    rows.push(['`pick` against the fastest peer', (each) => ratio(lead(each, key))]);
    rows.push(['Picks that hit', ({ hitShare }) => `${Math.round(100 * hitShare)}%`]);
  }
  return across(cases, `${title}, ${unit}`, rows);
}

function uniformField(cases) {
  const large = cases.filter(({ count }) => count >= 100_000);
  const ours = (key, show) => (each) =>
    each.results.raypick?.[key] === undefined ? '–' : show(each.results.raypick[key]);
  return section(
    'The uniform field',
    cases.length > 0 && 'Each column is a number of cubes.',
    ...Object.keys(MEASURES).map((key) => measureTable(cases, key)),
    across(cases, 'raypick `pickRect`', [
      ['Time, µs', ours('rectangleUs', figure)],
      ['Cubes selected', ours('selected', whole)],
    ]),
    across(
      large,
      'Peak wasm memory, bytes a cube',
      contestantRows(({ wasmBytes }, { count }) => (wasmBytes ? wasmBytes / count : NaN)),
    ),
    across(
      large,
      'Growth of the process until ready, bytes a cube',
      contestantRows(({ residentBytes }, { count }) => residentBytes / count),
    ),
  );
}

const otherScenes = (cases) =>
  section(
    'Other scenes',
    cases.map((each) => `- ${each.scene}: ${caseTitle(each)}`).join('\n'),
    ...Object.keys(MEASURES).map((key) => measureTable(cases, key)),
    ...cases.map(
      ({ results: { raypick } }) =>
        raypick?.driftFrameMs &&
        `During the drift, raypick's \`updateCubes\` and a pick took ${figure(raypick.driftFrameMs)} ms a frame on average, rebuilds included.`,
    ),
  );

function inChromium(each) {
  const rows = Object.entries(each.results).map(([name, { pickUs, batchUs, readyMs }]) => [
    CONTESTANTS[name].title,
    ...[pickUs, batchUs, readyMs].map(figure),
  ]);
  return section(
    'In Chromium',
    `${caseTitle(each)}. \`pick\` against the fastest peer: ${ratio(lead(each, 'pickUs'))}.`,
    table(['', 'One pick, µs', '`pickMany`, µs a ray', 'Ready, ms'], rows),
  );
}

function thePage({ method, rows }) {
  const distinct = (key) => [...new Set(rows.map((row) => row[key]))];
  const head = distinct('cubes').flatMap((cubes) => [`raypick, ${whole(cubes)} cubes`, 'three.js']);
  const body = distinct('measure').map((measure) => [
    measure,
    ...rows
      .filter((row) => row.measure === measure)
      .flatMap((row) => [figure(row.raypick), figure(row.three)]),
  ]);
  return section('The page', method, table(['Milliseconds', ...head], body));
}

function download({ picker, element }) {
  const rows = (sizes) => Object.entries(sizes).map(([name, size]) => [name, figure(size / 1000)]);
  return section(
    'Download',
    table(['Picking alone', 'kB, gzipped'], rows(picker)),
    table(['With drawing and camera controls', 'kB, gzipped'], rows(element)),
  );
}

/** Every measure on which a peer is ahead: the best of them, and by how much in which cases. */
export function losses({ cases, chromium, page, downloads }) {
  const rows = [];
  const compare = (title, where, ours, others) => {
    const [name, best] =
      others.filter(([, value]) => value < ours).sort((a, b) => a[1] - b[1])[0] ?? [];
    if (!name) return;
    const loss = `${ratio(ours / best)} (${where})`;
    const row = rows.find((each) => each[0] === title && each[1] === name);
    if (row) row[2] += `, ${loss}`;
    else rows.push([title, name, loss]);
  };
  for (const each of [...cases, ...(chromium ? [chromium] : [])]) {
    const where = `${caseTitle(each)}${each === chromium ? ', in Chromium' : ''}`;
    for (const [key, { title }] of Object.entries(MEASURES)) {
      const others = Object.entries(each.results)
        .filter(([name]) => !CONTESTANTS[name].native)
        .map(([name, result]) => [CONTESTANTS[name].title, result[key]]);
      compare(title, where, each.results.raypick?.[key], others);
    }
  }
  for (const row of page?.rows ?? []) {
    compare(row.measure, `${whole(row.cubes)} cubes`, row.raypick, [['three.js', row.three]]);
  }
  for (const [part, sizes] of Object.entries(downloads ?? {})) {
    compare('Download', part, sizes.raypick, Object.entries(sizes));
  }
  return rows;
}

function whereWeLose(run) {
  const rows = losses(run);
  const overEmbree = run.cases
    .map(({ results }) => results.raypick?.pickUs / results.embree?.pickUs)
    .filter(Number.isFinite);
  const [low, high] = [Math.min, Math.max].map((end) => end(...overEmbree).toFixed(1));
  return section(
    'Where raypick loses',
    rows.length > 0 && table(['', 'To', 'By a factor of'], rows, [0, 1, 2]),
    overEmbree.length > 0 &&
      `A \`pick\` takes ${low === high ? low : `${low} to ${high}`} times as long as a ray in native Embree.`,
  );
}

function agreement(cases) {
  const sum = (valueOf) => whole(cases.reduce((total, each) => total + valueOf(each), 0));
  return (
    cases.length > 0 &&
    `Answers compared: ${sum((each) => each.compared)}. ` +
      `Rays that graze an edge and fell on different sides: ${sum((each) => each.grazes)}. ` +
      `Disagreements: ${sum((each) => each.problems.length)}.`
  );
}

export function report(run) {
  const { machine, cases, chromium, page, downloads } = run;
  const versions = Object.entries(machine.versions).filter(([, version]) => version);
  const targets = targetRows(run);
  return [
    uniformField(cases.filter(({ scene }) => scene === 'uniform')),
    otherScenes(cases.filter(({ scene }) => scene !== 'uniform')),
    chromium && inChromium(chromium),
    page && thePage(page),
    downloads && download(downloads),
    whereWeLose(run),
    section(
      'Targets',
      targets.length > 0 &&
        'A lead is against the fastest peer; for ready and move all, the fastest that keeps a tree.',
      targets.length > 0 && table(['', 'Measured', 'Must', 'Aim', 'Result'], targets, [0, 4]),
    ),
    section(
      'The run',
      `${machine.date}, on ${machine.hardware}. ${versions.map((pair) => pair.join(' ')).join(', ')}.`,
      agreement([...cases, ...(chromium ? [chromium] : [])]),
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
}
