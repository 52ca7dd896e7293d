// Writes dist/ from the compiled wasm modules and web/. With the argument `library`, only that.
import { existsSync } from 'node:fs';
import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { writeDeclarations } from './declarations.ts';
import { bundle, loadFrom, modulePath, type Site } from './bundle.ts';

const site: Site = { root: process.cwd(), dist: join(process.cwd(), 'dist') };

async function script(entry: string, name: string, plugins = [] as ReturnType<typeof loadFrom>[]) {
  if (existsSync(entry))
    await writeFile(join(site.dist, name), await bundle(site, entry, { plugins }));
}

async function wasm(name: string) {
  if (existsSync(modulePath(site, name)))
    await copyFile(modulePath(site, name), join(site.dist, name));
}

async function pages(entry: string, name: string) {
  if (!existsSync(entry)) return;
  const outfile = join(site.root, `build/tools/${name}.mjs`);
  await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
  });
  const builders = (await import(pathToFileURL(outfile).href)) as Record<
    string,
    (site: Site) => Promise<void>
  >;
  await builders[name]?.(site);
}

if (process.argv[2] !== 'library') await rm(site.dist, { recursive: true, force: true });
await mkdir(site.dist, { recursive: true });
await wasm('picker.wasm');
await script('web/picker/index.ts', 'raypick.js');
if (process.argv[2] !== 'library') {
  await copyFile('LICENSE', join(site.dist, 'LICENSE.txt'));
  await copyFile('web/build/third-party-notices.txt', join(site.dist, 'THIRD_PARTY_NOTICES.txt'));
  await writeDeclarations(site, ['web/picker/index.ts', 'web/element/index.ts'].filter(existsSync));
  await wasm('app.wasm');
  await script('web/element/index.ts', 'element.js', [
    loadFrom(/\/figures\/index\.ts$/, './figures.js'),
  ]);
  await script('web/figures/index.ts', 'figures.js');
  await script('web/tutorial/page.ts', 'tutorial.js', [
    loadFrom(/\/element\/index\.ts$/, './element.js'),
  ]);
  await pages('web/pages/build.ts', 'buildPages');
  await pages('web/tutorial/build.ts', 'buildTutorial');
}
