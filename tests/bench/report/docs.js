// Writes a whole run into the docs, between the comments that mark the benchmark's parts.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { ROOT } from '../../support/paths.js';
import { CONTESTANTS } from '../contestants/index.js';
import { UsageError } from '../options.js';
import { chart } from './chart.js';
import { figure, ratio, whole } from './format.js';
import { report } from './report.js';
import { bestPeer, lead } from './targets.js';

function headline({ cases, downloads }) {
  const each = cases.find(({ scene, count }) => scene === 'uniform' && count === 100_000);
  const [peer, peerUs] = bestPeer(each, 'pickUs');
  const { raypick, three } = each.results;
  return (
    `Among ${whole(each.count)} cubes a pick takes ${figure(raypick.pickUs)} µs. That is ` +
    `${ratio(lead(each, 'pickUs'))} as fast as the fastest web library measured ` +
    `(${CONTESTANTS[peer].title}, ${figure(peerUs)} µs); the \`Raycaster\` of three.js takes ` +
    `${figure(three.pickUs / 1000)} ms. The picker is ${whole(downloads.picker.raypick / 1000)} kB ` +
    `gzipped, and the element with its demo ${whole(downloads.element.raypick / 1000)} kB.`
  );
}

const MARKED = { 'docs/performance.md': ['headline', 'figures'], 'README.md': ['headline'] };
const between = (name) => new RegExp(`(<!-- bench:${name} -->).*?(<!-- /bench:${name} -->)`, 's');

/** Throws unless the docs have their places for the figures. */
export function checkDocs(root = ROOT) {
  for (const [file, names] of Object.entries(MARKED)) {
    const text = readFileSync(join(root, file), 'utf8');
    const name = names.find((each) => !between(each).test(text));
    if (name) throw new Error(`${file} lacks <!-- bench:${name} --> or <!-- /bench:${name} -->.`);
  }
}

/** Returns the files that it wrote. */
export async function writeDocs(run, root = ROOT) {
  const { cases, chromium, page, downloads } = run;
  const parts = { node: cases.length > 0, chromium, page, download: downloads };
  const lacking = Object.keys(parts).filter((part) => !parts[part]);
  if (lacking.length > 0) {
    throw new UsageError(`--write needs a whole run. Finish this one with --parts ${lacking}.`);
  }
  const contents = { headline: headline(run), figures: report(run) };
  for (const [file, names] of Object.entries(MARKED)) {
    const path = join(root, file);
    const text = names.reduce(
      (old, name) =>
        old.replace(between(name), (_, open, close) => [open, contents[name], close].join('\n\n')),
      readFileSync(path, 'utf8'),
    );
    writeFileSync(path, await format(text, { ...(await resolveConfig(path)), filepath: path }));
  }
  const uniform = cases.filter(({ scene }) => scene === 'uniform');
  writeFileSync(join(root, 'docs/performance.svg'), chart(uniform));
  return [...Object.keys(MARKED), 'docs/performance.svg'];
}
