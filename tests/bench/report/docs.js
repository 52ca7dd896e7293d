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

async function fill(file, parts) {
  const path = join(ROOT, file);
  let text = readFileSync(path, 'utf8');
  for (const [name, content] of Object.entries(parts)) {
    const marked = new RegExp(`(<!-- bench:${name} -->).*?(<!-- /bench:${name} -->)`, 's');
    if (!marked.test(text)) throw new Error(`${file} lacks its <!-- bench:${name} --> comments`);
    text = text.replace(marked, (_, open, close) => [open, content, close].join('\n\n'));
  }
  writeFileSync(path, await format(text, { ...(await resolveConfig(path)), filepath: path }));
}

/** Returns the files that it wrote. */
export async function writeDocs(run) {
  if (!run.isWhole) throw new UsageError('--write needs a whole run, and this one was narrowed.');
  const uniform = run.cases.filter(({ scene }) => scene === 'uniform');
  writeFileSync(join(ROOT, 'docs/performance.svg'), chart(uniform));
  await fill('docs/performance.md', { headline: headline(run), figures: report(run) });
  await fill('README.md', { headline: headline(run) });
  return ['docs/performance.svg', 'docs/performance.md', 'README.md'];
}
