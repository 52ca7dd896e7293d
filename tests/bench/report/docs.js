// Writes a whole run into the docs, between the comments that mark the benchmark's parts.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { ROOT } from '../../support/paths.js';
import { UsageError } from '../options.js';
import { isSameCase, planCases } from '../plan.js';
import { stepsLeft, stepTitle } from '../run.js';
import { headline, report } from './report.js';

const MARKED = { 'docs/performance.md': ['figures'], 'README.md': ['headline'] };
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
  // The page takes the longest, and nothing else is worked out from it.
  const left = stepsLeft(run)
    .filter(({ part }) => part !== 'page')
    .map(stepTitle);
  if (left.length > 0) {
    throw new UsageError(
      `--write needs a whole run, and this one lacks: ${left.join('; ')}. --from alone measures them.`,
    );
  }
  // The usual cases in their usual order, however the run was put together.
  const cases = planCases({}).map((step) => run.cases.find((each) => isSameCase(each, step)));
  const contents = { headline: headline(run), figures: report({ ...run, cases }) };
  for (const [file, names] of Object.entries(MARKED)) {
    const path = join(root, file);
    const text = names.reduce(
      (old, name) =>
        old.replace(between(name), (_, open, close) => [open, contents[name], close].join('\n\n')),
      readFileSync(path, 'utf8'),
    );
    writeFileSync(path, await format(text, { ...(await resolveConfig(path)), filepath: path }));
  }
  return Object.keys(MARKED);
}
