// Runs clang-tidy on the files listed on standard input, with the flags that each is built with.
// Arguments: the clang-tidy command, and Emscripten's sysroot.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';

interface Job {
  file: string;
  options: string[];
  /** Rebuilt whenever the file, a header of it or a flag changes. */
  object?: string;
}

const [command, sysroot] = process.argv.slice(2);

/** What em++ adds for clang unasked. */
const EMSCRIPTEN_FLAGS = [
  '--target=wasm32-unknown-emscripten',
  `--sysroot=${sysroot}`,
  '-nostdinc++',
  `-isystem${sysroot}/include/c++/v1`,
  `-isystem${sysroot}/include/compat`,
];

function jobsOf(build: string, flags: string[]): Job[] {
  const database = join(build, 'compile_commands.json');
  if (!existsSync(database)) return [];
  const entries = JSON.parse(readFileSync(database, 'utf8')) as { file: string; command: string }[];
  return entries.map((entry) => ({
    file: entry.file,
    options: ['-p', build, ...flags.map((flag) => `--extra-arg=${flag}`)],
    object: join(build, / -o (\S+)/.exec(entry.command)?.[1] ?? 'unknown'),
  }));
}

function modified(file: string): number {
  return existsSync(file) ? statSync(file).mtimeMs : NaN;
}

/** A pass is remembered beside the object file, since a run takes seconds for each file. */
async function check({ file, options, object }: Job): Promise<void> {
  const inputs = [object ?? file, '.clang-tidy', 'tests/.clang-tidy'];
  const stamp = object && `${object}.tidy`;
  if (stamp && inputs.every((input) => modified(input) < modified(stamp))) return;
  try {
    await promisify(execFile)(command, ['--quiet', file, ...options], { maxBuffer: Infinity });
    if (stamp) writeFileSync(stamp, '');
  } catch (error) {
    const { stdout, message } = error as { stdout?: string; message: string };
    console.error(stdout || message);
    process.exitCode = 1;
  }
}

const built = [...jobsOf('build/wasm', EMSCRIPTEN_FLAGS), ...jobsOf('build/native', [])];
const files = (await text(process.stdin)).split('\n').filter(Boolean);
// The parts of a unity build have no command of their own. clang-tidy borrows a neighbour's.
const BORROWED = ['-p', 'build/native'];
const queue = files
  .map((file) => resolve(file))
  .map((file) => built.find((job) => job.file === file) ?? { file, options: BORROWED });
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let job; (job = queue.pop());) await check(job);
  }),
);
