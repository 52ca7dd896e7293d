// Runs the test files named as arguments side by side, and prints each one's report and time.
// Its first argument is a file, which is given the numbers of passed and failed tests.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { ROOT } from './paths.js';
import { run, temporaryFolder } from './processes.js';

const TIMES = join(ROOT, 'build/test-times.json');
/** One more than the cores, since a browser test spends part of its time waiting for frames. */
const AT_ONCE = availableParallelism() + 1;
/** A promise in a page can stay pending for ever, and would hold up the whole run. */
const LIMIT = { timeout: 20 * 60_000, killSignal: 'SIGKILL' };

const readIfThere = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : '');

async function runFile(file) {
  const tap = join(temporaryFolder(), 'report.tap');
  const reporters = [
    ...['--test-reporter=spec', '--test-reporter-destination=stdout'],
    ...['--test-reporter=tap', `--test-reporter-destination=${tap}`],
  ];
  const started = Date.now();
  // With --test, Node would only start a second process to do this.
  const { status, output } = await run(process.execPath, [...reporters, file], LIMIT);
  const seconds = (Date.now() - started) / 1000;
  console.log(
    `${output}${file} ${status === null ? 'was stopped after' : 'took'} ${seconds.toFixed(1)} s\n`,
  );

  const count = (name) =>
    Number(RegExp(`^# ${name} (\\d+)$`, 'm').exec(readIfThere(tap))?.[1] ?? 0);
  const passed = count('pass');
  // Node lets a skipped test pass, and counts no test for a failed hook or an early exit.
  const failed = Math.max(count('tests') - passed, status === 0 && passed > 0 ? 0 : 1);
  return { file, seconds, passed, failed };
}

const [totals, ...paths] = process.argv.slice(2);
const times = JSON.parse(readIfThere(TIMES) || '{}');
const lastTime = (file) => times[file] ?? Number.MAX_VALUE;
// The slowest start first, so that no core is idle at the end.
const queue = [...new Set(paths.map((path) => relative('.', path)))].sort(
  (a, b) => lastTime(b) - lastTime(a),
);

const results = [];
await Promise.all(
  Array.from({ length: AT_ONCE }, async () => {
    while (queue.length > 0) results.push(await runFile(queue.shift()));
  }),
);

for (const { file, seconds, failed } of results.sort((a, b) => b.seconds - a.seconds)) {
  console.log(`${seconds.toFixed(1).padStart(7)} s  ${file}${failed ? `: ${failed} FAILED` : ''}`);
  times[file] = seconds;
}
mkdirSync(dirname(TIMES), { recursive: true });
writeFileSync(TIMES, JSON.stringify(times));

const sum = (key) => results.reduce((total, result) => total + result[key], 0);
writeFileSync(totals, `${sum('passed')} ${sum('failed')}\n`);
process.exitCode = sum('failed') > 0 ? 1 : 0;
