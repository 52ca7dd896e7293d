// The package's TypeScript declarations.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import ts from 'typescript';
import type { Site } from './bundle.ts';

/** Writes the declarations of `entries`, and of the files that they refer to, to dist/types. */
export async function writeDeclarations(site: Site, entries: string[]): Promise<void> {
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

  for (const source of pending) {
    const file = program.getSourceFile(source);
    if (!file) throw new Error(`${source} is not part of the program`);
    let path = '';
    let text = '';
    program.emit(file, (...output) => ([path, text] = output));
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      if (fileName.endsWith('.ts')) pending.add(resolve(dirname(source), fileName));
    }
    await mkdir(dirname(path), { recursive: true });
    // Only some consumers' settings allow an import to end in .ts.
    await writeFile(path, text.replace(/(["']\.{1,2}\/[\w./-]+)\.ts(["'])/g, '$1.js$2'));
  }
}
