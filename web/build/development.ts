// Before version 8, Vite's dev server copies a package's script to another folder, and the wasm
// that stood beside it is no longer found. The `development` export carries its wasm inside it.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Site } from './bundle.ts';

/** Writes dist/`name`.development.js from dist/`name`.js and the file `wasm` beside it. */
export async function writeDevelopmentCopy(site: Site, name: string, wasm: string): Promise<void> {
  const code = await readFile(join(site.dist, `${name}.js`), 'utf8');
  const parts = code.split(`new URL("./${wasm}",import.meta.url)`);
  if (parts.length !== 2) throw new Error(`${name}.js should name ${wasm} in one URL`);
  const bytes = await readFile(join(site.dist, wasm), 'base64');
  const inline = `new URL("data:application/wasm;base64,${bytes}")`;
  await writeFile(join(site.dist, `${name}.development.js`), parts.join(inline));
}
