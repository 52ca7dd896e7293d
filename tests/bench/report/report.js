// A whole run as the Markdown of docs/performance.md.
import { CONTESTANTS } from '../contestants/index.js';
import { HEADLINE, isSameCase } from '../plan.js';
import { bestPeer, comparedFigures, factor, FIGURES, lead } from './figures.js';
import { bytes, caseTitle, duration, ratio, table, whole } from './format.js';
import {
  agreement,
  contestantRows,
  DOWNLOADS,
  downloadTable,
  OURS,
  pageTable,
  takenFigures,
} from './tables.js';

const section = (title, ...parts) => [title, ...parts.filter(Boolean)].join('\n\n');

const headlineCase = ({ cases }) => cases.find((each) => isSameCase(each, HEADLINE));
const sceneCase = ({ cases }, name) => cases.find(({ scene }) => scene === name);

/** The cases whose picks are compared, as [title, case]. */
const titled = ({ cases, chromium }) => [
  ...cases.map((each) => [caseTitle(each), each]),
  ...(chromium ? [[`${caseTitle(chromium)}, in Chromium`, chromium]] : []),
];

export function headline(run) {
  const [cubes, assembly] = [headlineCase(run), sceneCase(run, 'assembly')];
  const [peer, peerTime] = bestPeer(cubes, 'pick');
  const time = (each, name) => duration(each.results[name].pick);
  return (
    `Among ${whole(cubes.count)} cubes a pick takes ${time(cubes, 'raypick')}. The fastest web ` +
    `library measured (${CONTESTANTS[peer].title}) takes ${duration(peerTime)}, and the ` +
    `\`Raycaster\` of three.js ${time(cubes, 'three')}. In a three.js scene of 100 meshes and ` +
    `${whole(assembly.count)} triangles, \`raypick/three\` takes ${time(assembly, 'raypick-three')}, ` +
    `the fastest other library ${duration(bestPeer(assembly, 'pick')[1])} and ` +
    `\`Raycaster\` ${time(assembly, 'three')}. The picker is ` +
    `${bytes(run.download.picker.raypick)} gzipped, and the element with its demo ` +
    `${bytes(run.download.element.raypick)}.`
  );
}

const AGAINST = ['raypick', 'Best peer', 'Peer ÷ raypick', 'Embree', 'Which peer'];

function against(each, key) {
  const { show } = FIGURES[key];
  const [peer, value] = bestPeer(each, key);
  const { raypick, embree } = each.results;
  const cells = [show(raypick[key]), show(value), lead(each, key), show(embree?.[key])];
  return [...cells, CONTESTANTS[peer].title];
}

function picks(run) {
  const rows = titled(run)
    .filter(([, { scene }]) => scene !== 'editor' && scene !== 'lasso')
    .map(([title, each]) => [title, ...against(each, 'pick')]);
  return table(['One pick', ...AGAINST], rows, [0, 5]);
}

function upkeep(cases) {
  const rows = cases.flatMap((each) =>
    comparedFigures(each)
      .filter((key) => key !== 'pick' && lead(each, key) !== '–')
      .map((key, at) => [at ? '' : caseTitle(each), FIGURES[key].title, ...against(each, key)]),
  );
  return table(['', '', ...AGAINST], rows, [0, 1, 6]);
}

function byLibrary(each) {
  const keys = takenFigures(each, comparedFigures(each));
  const rows = contestantRows(each, keys).filter(([title]) => !title.includes('÷'));
  return table([caseTitle(each), ...keys.map((key) => FIGURES[key].title)], rows);
}

function otherCalls(run) {
  const { raypick } = headlineCase(run).results;
  const keys = ['batch', 'filter', 'sphere', 'radius', 'all', 'rect'];
  const peaks = run.cases
    .filter(({ measures }) => measures.includes('ready'))
    .map((each) => `${bytes(each.results.raypick.wasm)} (${caseTitle(each)})`);
  return [
    `Among ${whole(HEADLINE.count)} cubes, of which the rectangle selects ${whole(raypick.selected)}:`,
    table(
      keys.map((key) => FIGURES[key].title),
      [keys.map((key) => duration(raypick[key]))],
      [],
    ),
    `The wasm memory peaks at ${peaks.join(', ')}.`,
  ];
}

/** Every figure in which a peer is ahead, as [where, what, to whom, by how much]. */
export function losses(run) {
  const rows = [];
  const compare = (where, what, ours, [who, theirs], figure) => {
    if (theirs < ours) rows.push([where, what, who, factor(ours, theirs, figure)]);
  };
  for (const [title, each] of titled(run)) {
    for (const name of OURS) {
      const where = name === 'raypick' ? title : `${title}, through ${CONTESTANTS[name].title}`;
      for (const key of comparedFigures(each)) {
        const [peer, value] = bestPeer(each, key);
        const theirs = [CONTESTANTS[peer]?.title, value];
        compare(where, FIGURES[key].title, each.results[name]?.[key], theirs, FIGURES[key]);
      }
    }
  }
  for (const { cubes, measure, raypick, three } of run.page?.rows ?? []) {
    compare(`The page, ${whole(cubes)} cubes`, measure, raypick, ['three.js', three ?? NaN]);
  }
  for (const [use, sizes] of Object.entries(run.download)) {
    const [smallest] = Object.entries(sizes).sort((a, b) => a[1] - b[1]);
    compare('Download', DOWNLOADS[use], sizes.raypick, smallest);
  }
  return rows;
}

const thePage = ({ page }) =>
  page
    ? [page.method, pageTable(page)]
    : ['This run left the page out. `--parts page` measures it.'];

function whereWeLose(run) {
  const lists = new Map();
  for (const [where, what, who, times] of losses(run)) {
    // There is no factor where the peer's figure is zero.
    const loss = times === ratio(Infinity) ? `${who} needs none` : `${times} that of ${who}`;
    lists.set(where, [...(lists.get(where) ?? []), `${what}: ${loss}.`]);
  }
  const overEmbree = run.cases
    .map(({ results }) => results.raypick.pick / results.embree?.pick)
    .filter(Number.isFinite);
  const [low, high] = [Math.min, Math.max].map((end) => end(...overEmbree).toFixed(1));
  return [
    ...[...lists].map(([where, list]) => `- **${where}.** ${list.join(' ')}`),
    `- **Against native code.** A pick takes ${low} to ${high} times as long as a ray in Embree.`,
  ].join('\n');
}

function theRun({ machine, cases, chromium }) {
  const versions = Object.entries(machine.versions).filter(([, version]) => version);
  const laps = [...new Set(cases.map((each) => each.laps))].sort((a, b) => a - b);
  return (
    `Measured on ${machine.date}, in ${laps.join(' or ')} laps: ${machine.hardware}; ` +
    `${versions.map((pair) => pair.join(' ')).join(', ')}. ${agreement([...cases, chromium])}`
  );
}

export function report(run) {
  const inDetail = [headlineCase(run), sceneCase(run, 'assembly')];
  return [
    theRun(run),
    section('### Picking', picks(run)),
    section('### Library by library', ...inDetail.map(byLibrary)),
    section(
      '### Building, moving, editing and selecting',
      upkeep(run.cases.filter((each) => !inDetail.includes(each))),
    ),
    section("### raypick's other calls, and its memory", ...otherCalls(run)),
    section('### The page', ...thePage(run)),
    section('### Download', downloadTable(run.download)),
    section('## Where raypick loses', whereWeLose(run)),
  ].join('\n\n');
}
