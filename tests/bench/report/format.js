import { SCENES } from '../scenes/index.js';

export const whole = (value) => Math.round(value).toLocaleString('en-US');

/** Three significant digits, and a dash for what was not measured. */
export function figure(value) {
  if (!Number.isFinite(value)) return '–';
  return value >= 99.95 ? whole(Number(value.toPrecision(3))) : value.toPrecision(3);
}

/** In the largest of `units` that leaves at least 1. Each is 1,000 times the one before. */
function scaled(value, units) {
  if (!Number.isFinite(value)) return '–';
  const step = units.findLastIndex((_, at) => at === 0 || value >= 0.9995 * 1000 ** at);
  return `${figure(value / 1000 ** step)} ${units[step]}`;
}

export const duration = (milliseconds) => scaled(1000 * milliseconds, ['µs', 'ms', 's']);
export const bytes = (count) => scaled(count / 1000, ['kB', 'MB', 'GB']);

export function ratio(value) {
  if (!Number.isFinite(value)) return '–';
  return `${value >= 99.95 ? figure(value) : value.toFixed(value < 2 ? 2 : 1)}×`;
}

export const caseTitle = ({ scene, count }) =>
  `${SCENES[scene].title}, ${whole(count)} ${SCENES[scene].of}`;

/** A Markdown table that also reads well in a terminal. Columns not in `words` align right. */
export function table(head, rows, words = [0]) {
  const widths = head.map((_, at) => Math.max(4, ...[head, ...rows].map((row) => row[at].length)));
  const pad = (cell, at) => cell[words.includes(at) ? 'padEnd' : 'padStart'](widths[at]);
  const rule = widths.map((width, at) => '-'.repeat(width - 1) + (words.includes(at) ? '-' : ':'));
  return [head, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}
