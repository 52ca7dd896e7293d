// The benchmark: ./build.sh bench --help. It fails when contestants disagree, never on a time.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus, totalmem, type } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from '../support/paths.js';
import { runCase } from './case.js';
import { withChromium } from './chromium.js';
import { compileEmbree } from './contestants/embree.js';
import { CONTESTANTS } from './contestants/index.js';
import { measureDownloads } from './download.js';
import { startInNode } from './node.js';
import { parseOptions, USAGE, UsageError } from './options.js';
import { checkDocs, writeDocs } from './report/docs.js';
import { caseTitle, figure } from './report/format.js';
import { report } from './report/report.js';

const SAVED = join(ROOT, 'build/bench/results.json');
const HEADLINE = { scene: 'uniform', count: 100_000, measures: ['pick', 'batch', 'ready'] };

const log = (text) => console.error(`${process.uptime().toFixed(0).padStart(4)} s  ${text}`);

function describeMachine() {
  const packages = Object.values(CONTESTANTS).flatMap((contestant) => contestant.package ?? []);
  const versionOf = (name) =>
    JSON.parse(readFileSync(new URL(`node_modules/${name}/package.json`, import.meta.url))).version;
  return {
    date: new Date().toISOString().slice(0, 10),
    hardware: `${cpus()[0].model}, ${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}`,
    versions: {
      'Node.js': process.versions.node,
      ...Object.fromEntries(packages.map((name) => [name, versionOf(name)])),
    },
  };
}

function runAndLog(each, start, label) {
  const name = (contestant) => `    ${CONTESTANTS[contestant].title.padEnd(28)}`;
  log(`${label} ${caseTitle(each)}`);
  return runCase(each, start, {
    built: (who, readyMs) => log(`${name(who)} ${figure(readyMs).padStart(8)} ms until ready`),
    lapped: (lap, laps) => log(`    lap ${lap} of ${laps}`),
    finished: (who, { pickUs }) => log(`${name(who)} ${figure(pickUs).padStart(8)} µs a pick`),
  });
}

/** Each adds its figures to the run. The short ones come first, so that a fault shows early. */
const PARTS = {
  async download(run) {
    log('[Download]');
    run.downloads = await measureDownloads();
  },
  async page(run) {
    log('[Page]');
    const { measurePage, method } = await import('./page/index.js');
    run.page = { method, rows: await measurePage({ log }) };
  },
  async chromium(run, { contestants }) {
    const inBrowser = contestants.filter((name) => !CONTESTANTS[name].native);
    run.chromium = await withChromium((start, version) => {
      run.machine.versions.Chromium = version;
      return runAndLog({ ...HEADLINE, contestants: inBrowser }, start, '[Chromium]');
    });
  },
  async node(run, { cases, contestants }) {
    if (contestants.includes('embree')) compileEmbree();
    run.cases = [];
    for (const [index, each] of cases.entries()) {
      run.cases.push(await runAndLog(each, startInNode, `[${index + 1}/${cases.length}]`));
    }
    run.machine.versions.Embree = run.cases[0]?.results.embree?.version;
  },
};

function readRun(file) {
  try {
    const run = JSON.parse(readFileSync(file));
    if (run.machine && run.cases) return run;
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new UsageError(`--from needs a file that a whole run saved, and ${file} is not one.`);
}

async function main() {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) return console.log(USAGE);
  if (options.write) checkDocs();
  const run = options.from ? readRun(options.from) : { machine: describeMachine(), cases: [] };
  for (const [part, measure] of Object.entries(PARTS)) {
    if (!options.parts.includes(part)) continue;
    await measure(run, options);
    if (!options.isWhole) continue;
    mkdirSync(dirname(SAVED), { recursive: true });
    writeFileSync(SAVED, JSON.stringify(run, null, 1));
  }
  console.log(`\n${report(run)}`);

  const disputed = [...run.cases, run.chromium].filter((each) => each?.problems.length > 0);
  for (const each of disputed) {
    console.error(`\n${caseTitle(each)}: ${each.problems.length} DISAGREEMENTS, among them`);
    for (const problem of each.problems.slice(0, 10)) console.error(`  ${problem}`);
  }
  if (disputed.length > 0) process.exitCode = 1;
  else if (options.write) log(`Wrote ${(await writeDocs(run)).join(', ')}`);
}

try {
  await main();
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(`${error.message}\n\n${USAGE}`);
  process.exitCode = 2;
}
