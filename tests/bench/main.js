// The benchmark: ./build.sh bench --help. It fails when contestants disagree, never on a time.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus, totalmem, type } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from '../support/paths.js';
import { withChromium } from './chromium.js';
import { compileEmbree } from './contestants/embree.js';
import { CONTESTANTS } from './contestants/index.js';
import { measureDownloads } from './download.js';
import { parseOptions, USAGE, UsageError } from './options.js';
import { writeDocs } from './report/docs.js';
import { caseTitle, figure } from './report/format.js';
import { report } from './report/report.js';
import { runCase, runInNode } from './run-case.js';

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

function runAndLog(each, run, label) {
  log(`${label} ${caseTitle(each)}`);
  return runCase(each, run, (name, { pickUs, readyMs }) => {
    const title = CONTESTANTS[name].title.padEnd(28);
    log(`    ${title} ${figure(pickUs).padStart(8)} µs a pick, ready in ${figure(readyMs)} ms`);
  });
}

async function runParts({ parts, cases, contestants, isWhole }) {
  const run = { isWhole, machine: describeMachine(), cases: [] };
  if (parts.includes('node')) {
    if (contestants.includes('embree')) compileEmbree();
    for (const [index, each] of cases.entries()) {
      run.cases.push(await runAndLog(each, runInNode, `[${index + 1}/${cases.length}]`));
    }
    run.machine.versions.Embree = run.cases[0]?.results.embree?.version;
  }
  if (parts.includes('chromium')) {
    const inBrowser = contestants.filter((name) => !CONTESTANTS[name].native);
    run.chromium = await withChromium((runInPage, version) => {
      run.machine.versions.Chromium = version;
      return runAndLog({ ...HEADLINE, contestants: inBrowser }, runInPage, '[Chromium]');
    });
  }
  if (parts.includes('page')) {
    log('[Page]');
    const { measurePage, method } = await import('./page/index.js');
    run.page = { method, rows: await measurePage({ log }) };
  }
  if (parts.includes('download')) {
    log('[Download]');
    run.downloads = await measureDownloads();
  }
  return run;
}

async function main() {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) return console.log(USAGE);
  const run = options.from ? JSON.parse(readFileSync(options.from)) : await runParts(options);
  if (options.isWhole && !options.from) {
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
