import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ROOT } from '../support/paths.js';

/** The build's own esbuild. */
export const esbuild = createRequire(join(ROOT, 'package.json'))('esbuild');

/** Imports a TypeScript module, by its path from the root. */
export async function importSource(path) {
  const entryPoints = [join(ROOT, path)];
  const { outputFiles } = await esbuild.build({
    entryPoints,
    bundle: true,
    format: 'esm',
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
