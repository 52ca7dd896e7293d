// Time per pick as an SVG: one panel of bars for each size, each on its own linear scale.
import { CONTESTANTS } from '../contestants/index.js';
import { figure, ratio, whole } from './format.js';
import { bestPeer, lead } from './targets.js';

const [MARGIN, LABELS, PANEL, GAP, ROW, TOP] = [20, 212, 146, 16, 26, 104];
/** A bar longer than this many times the fastest peer's runs off its panel. */
const REACH = 2.6;

// The chart has its own background, so it reads on a page whose theme is not the system's.
const STYLE = `
svg { --paper: #fff; --ink: #1f2328; --soft: #59636e; --ours: #d9600b; --peer: #aab4c0; --limit: #59636e; --band: #fdf1e7 }
@media (prefers-color-scheme: dark) {
  svg { --paper: #0d1117; --ink: #f0f6fc; --soft: #9ea7b3; --ours: #ff9447; --peer: #4d5866; --limit: #9ea7b3; --band: #2a1c12 }
}
text { font: 12.5px system-ui, sans-serif; fill: var(--ink) }
.title { font-size: 17px; font-weight: 600 } .strong { font-weight: 600 } .soft { fill: var(--soft) }
.paper { fill: var(--paper) } .band { fill: var(--band) } .ours { fill: var(--ours) }
.peer { fill: var(--peer) } .limit { fill: none; stroke: var(--limit) }`;

const text = (x, y, content, classes = '', anchor = 'start') =>
  `<text x="${x.toFixed(1)}" y="${y}" class="${classes}" text-anchor="${anchor}">${content}</text>`;

function bar(name, value, most, x, y) {
  const room = PANEL - 40;
  const kind = name === 'raypick' ? 'ours' : CONTESTANTS[name].native ? 'limit' : 'peer';
  if (value > most) {
    const arrow = `<path class="${kind}" d="M${x} ${y + 4}h${PANEL - 8}l8 9-8 9H${x}z"/>`;
    return arrow + text(x + PANEL - 12, y + 17.5, figure(value), '', 'end');
  }
  const width = Math.max(1, (room * value) / most);
  return (
    `<rect class="${kind}" x="${x}" y="${y + 4}" width="${width.toFixed(1)}" height="18"/>` +
    text(x + width + 5, y + 17.5, figure(value), name === 'raypick' ? 'strong' : '')
  );
}

function panel(each, names, x) {
  const most = REACH * bestPeer(each, 'pickUs')[1];
  return [
    text(x, TOP - 28, `${whole(each.count)} cubes`, 'strong'),
    text(x, TOP - 11, `raypick leads by ${ratio(lead(each, 'pickUs'))}`, 'soft'),
    ...names.map((name, row) => bar(name, each.results[name].pickUs, most, x, TOP + ROW * row)),
  ];
}

export function chart(cases) {
  const { results } = cases.at(-1);
  const names = Object.keys(results).sort((a, b) => results[a].pickUs - results[b].pickUs);
  const width = 2 * MARGIN + LABELS + cases.length * (PANEL + GAP) - GAP;
  const height = TOP + ROW * names.length + 42;
  const title = 'Microseconds from a pixel to the nearest hit';
  const oursY = TOP + ROW * names.indexOf('raypick');
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>${title}</title>`,
    `<style>${STYLE}\n</style>`,
    `<rect class="paper" width="${width}" height="${height}" rx="8"/>`,
    `<rect class="band" x="${MARGIN - 8}" y="${oursY}" width="${width - 2 * MARGIN + 16}" height="${ROW}" rx="4"/>`,
    text(MARGIN, 36, title, 'title'),
    ...names.map((name, row) =>
      text(
        MARGIN,
        TOP + ROW * row + 17.5,
        CONTESTANTS[name].title,
        name === 'raypick' ? 'strong' : '',
      ),
    ),
    ...cases.flatMap((each, at) => panel(each, names, MARGIN + LABELS + at * (PANEL + GAP))),
    text(
      MARGIN,
      height - 16,
      'Each column has its own scale, and an arrow runs off it. The lead is over the fastest peer; Embree does not run in a browser.',
      'soft',
    ),
    '</svg>\n',
  ].join('\n');
}
