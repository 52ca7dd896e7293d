import { SCENES } from '../scenes.js';

export const whole = (value) => Math.round(value).toLocaleString('en-US');

/** Three significant digits, and a dash for what was not measured. */
export function figure(value) {
  if (!Number.isFinite(value)) return '–';
  return value >= 99.95 ? whole(Number(value.toPrecision(3))) : value.toPrecision(3);
}

export function ratio(value) {
  if (!Number.isFinite(value)) return '–';
  // Rounded down, so that a near miss never reads as the target.
  return `${value >= 100 ? whole(Math.floor(value)) : (Math.floor(10 * value) / 10).toFixed(1)}×`;
}

export const caseTitle = ({ scene, count }) =>
  `${SCENES[scene].title}, ${whole(count)} ${scene === 'mesh' ? 'triangles' : 'cubes'}`;

/** A Markdown table that also reads well in a terminal. Columns not in `words` align right. */
export function table(head, rows, words = [0]) {
  const widths = head.map((_, at) => Math.max(4, ...[head, ...rows].map((row) => row[at].length)));
  const pad = (cell, at) => cell[words.includes(at) ? 'padEnd' : 'padStart'](widths[at]);
  const rule = widths.map((width, at) => '-'.repeat(width - 1) + (words.includes(at) ? '-' : ':'));
  return [head, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}
