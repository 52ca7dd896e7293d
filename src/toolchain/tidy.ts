// Runs clang-tidy on the files listed on standard input, with the flags that each is built with.
// Arguments: the clang-tidy command, and Emscripten's sysroot.
//
// Most of its time goes on the standard library's headers, once for each run. So files with the
// same flags are joined and checked in one run, and a pass is kept under a hash of what was read.
import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { recall, remember } from '../../web/build/cache.ts';

interface Source {
  file: string;
  flags: string[];
  /** What its verdict depends on, with no path of this checkout. */
  key: unknown;
}

const [command, sysroot] = process.argv.slice(2);
const ROOT = process.cwd();
const CACHE = resolve(process.env.RAYPICK_CACHE ?? '.cache');
const MOST_FILES_IN_A_RUN = 12;

/** What em++ adds for clang unasked. */
const EMSCRIPTEN_FLAGS = [
  '--target=wasm32-unknown-emscripten',
  `--sysroot=${sysroot}`,
  '-nostdinc++',
  `-isystem${sysroot}/include/c++/v1`,
  `-isystem${sysroot}/include/compat`,
];

const read = (file: string) => readFileSync(file, 'utf8');
const tidy = (...args: string[]) => promisify(execFile)(command, args, { maxBuffer: Infinity });

/** The words of a command as CMake quotes it. */
function splitCommand(line: string): string[] {
  const words = line.match(/(?:\\.|"(?:\\.|[^"\\])*"|[^\s"\\])+/g) ?? [];
  return words.map((word) => word.replace(/\\(.)|"/g, '$1'));
}

/** Each file's flags in a build, less its precompiled header, which is another compiler's. */
function flagsIn(build: string, extra: string[]): [string, string[]][] {
  const database = read(join(build, 'compile_commands.json'));
  return (JSON.parse(database) as { file: string; command: string }[]).map((entry) => {
    const [, ...words] = splitCommand(entry.command);
    const isDropped = (word: string) => /^-(include|o|c)$/.test(word);
    const flags = words
      .filter((word, i) => !isDropped(word) && !isDropped(words[i - 1]) && !/^-O/.test(word))
      .map((word) => (word.startsWith('-I') ? `-I${resolve(build, word.slice(2))}` : word));
    return [entry.file, [...flags, ...extra]];
  });
}

/** The text of `file` and of each of our headers that it reaches. */
function contents(file: string, flags: string[]): string[] {
  const folders = flags.filter((flag) => flag.startsWith('-I')).map((flag) => flag.slice(2));
  const reached = new Set([file]);
  for (const current of reached) {
    for (const [, header] of read(current).matchAll(/^\s*#\s*include\s*["<](.+?)[">]/gm)) {
      const found = [dirname(current), ...folders]
        .map((folder) => resolve(folder, header))
        .find((path) => existsSync(path) && statSync(path).isFile());
      if (found) reached.add(found);
    }
  }
  return [...reached].map(read);
}

/** Resolves to the findings, which are empty after a pass. */
async function findings(...args: string[]): Promise<string> {
  try {
    await tidy('--quiet', ...args);
    return '';
  } catch (error) {
    const { stdout, message } = error as { stdout?: string; message: string };
    return stdout || message;
  }
}

function record(sources: Source[], found: string): void {
  if (found) {
    console.error(found);
    process.exitCode = 1;
  } else {
    for (const { key } of sources) remember(key, true);
  }
}

/** Checks files as one. A finding may come of the joining, so its file is checked again alone. */
async function check(sources: Source[]): Promise<void> {
  const [{ file, flags }] = sources;
  if (sources.length === 1) return record(sources, await findings(file, '--', ...flags));

  // Several checks look at the main file alone, so the text is copied and not included. A macro
  // makes readability-duplicate-include start afresh.
  const texts = sources.map((source) => `#define JOINED\n#undef JOINED\n${read(source.file)}`);
  const scratch = mkdtempSync(join(ROOT, 'build/tidy-'));
  const joined = join(scratch, 'joined.cpp');
  writeFileSync(joined, texts.join(''));
  if (file.startsWith(join(ROOT, 'tests'))) cpSync('tests/.clang-tidy', `${scratch}/.clang-tidy`);
  const folders = new Set(sources.map((source) => `-iquote${dirname(source.file)}`));
  const found = await findings(joined, '--', ...flags, ...folders);
  rmSync(scratch, { recursive: true });

  const owners = sources.flatMap((source, i) =>
    texts[i]
      .split('\n')
      .slice(1)
      .map(() => source),
  );
  const lines = [...found.matchAll(/joined\.cpp:(\d+):\d+: error/g)];
  const blamed = new Set(lines.map(([, line]) => owners[Number(line) - 1]));
  if (blamed.size === 0) return record(sources, found);
  const others = sources.filter((source) => !blamed.has(source));
  for (const source of blamed) await check([source]);
  if (others.length > 0) await check(others);
}

const native = flagsIn('build/native', []);
const built = new Map([...native, ...flagsIn('build/wasm', EMSCRIPTEN_FLAGS)]);
// C++ that CMake does not build, such as the benchmark's, borrows the flags of a test.
const [, borrowed] = native[native.length - 1];
const settings = [
  (await tidy('--version')).stdout,
  ...['.clang-tidy', 'tests/.clang-tidy', 'src/toolchain/tidy.ts'].map(read),
];

const groups = new Map<string, Source[]>();
for (const name of (await text(process.stdin)).split('\n').filter(Boolean)) {
  const file = resolve(name);
  const flags = built.get(file) ?? borrowed;
  const portable = [file, ...flags].map((word) => word.replace(CACHE, '').replace(ROOT, ''));
  const key = [settings, portable, contents(file, flags)];
  if (recall(key)) continue;
  const group = built.has(file) ? JSON.stringify([portable[0].split('/', 3), flags]) : file;
  groups.set(group, [...(groups.get(group) ?? []), { file, flags, key }]);
}

const queue: Source[][] = [];
for (const group of groups.values()) {
  const size = Math.ceil(group.length / Math.ceil(group.length / MOST_FILES_IN_A_RUN));
  while (group.length > 0) queue.push(group.splice(0, size));
}
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let sources; (sources = queue.pop());) await check(sources);
  }),
);
