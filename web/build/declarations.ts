// The package's TypeScript declarations.
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import type { Site } from './bundle.ts';
import { cached } from './cache.ts';

/** Writes the declarations of `entries`, and of the files that they refer to, to dist/types. */
export async function writeDeclarations(site: Site, entries: string[]): Promise<void> {
  const web = join(site.root, 'web');
  const names = (await readdir(web, { recursive: true })).filter((name) => /\.tsx?$/.test(name));
  const sources = names.sort().map(async (name) => [name, await readFile(join(web, name), 'utf8')]);
  const files = await cached([entries, await Promise.all(sources)], () => declare(site, entries));
  for (const [name, text] of files) {
    await mkdir(dirname(join(site.dist, name)), { recursive: true });
    await writeFile(join(site.dist, name), text);
  }
}

async function declare(site: Site, entries: string[]): Promise<[name: string, text: string][]> {
  const { default: ts } = await import('typescript');
  const web = join(site.root, 'web');
  const pending = new Set(entries.map((entry) => join(site.root, entry)));
  const program = ts.createProgram([...pending, join(web, 'modules.d.ts')], {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
    types: [],
    strict: true,
    declaration: true,
    emitDeclarationOnly: true,
    stripInternal: true,
    // Checking is the linters' job.
    noCheck: true,
    rootDir: web,
    outDir: join(site.dist, 'types'),
  });

  const files: [string, string][] = [];
  for (const source of pending) {
    const file = program.getSourceFile(source);
    if (!file) throw new Error(`${source} is not part of the program`);
    let path = '';
    let text = '';
    program.emit(file, (...output) => ([path, text] = output));
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      if (fileName.endsWith('.ts')) pending.add(resolve(dirname(source), fileName));
    }
    // Only some consumers' settings allow an import to end in .ts.
    text = text.replace(/(["']\.{1,2}\/[\w./-]+)\.ts(["'])/g, '$1.js$2');
    files.push([relative(site.dist, path), text]);
  }
  return files;
}
