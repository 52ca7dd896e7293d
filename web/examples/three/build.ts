// Writes dist/three-example/. It holds a copy of three.js, so the package leaves it out.
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bundle, loadFrom, minifyCss, type Site } from '../../build/bundle.ts';

const STYLESHEETS = ['web/element/theme.css', 'web/examples/three/style.css'];

export async function buildThreeExample(site: Site): Promise<void> {
  const folder = join(site.dist, 'three-example');
  await mkdir(folder, { recursive: true });
  await copyFile(join(site.root, 'web/examples/three/index.html'), join(folder, 'index.html'));
  const sheets = STYLESHEETS.map((path) => readFile(join(site.root, path), 'utf8'));
  await writeFile(
    join(folder, 'style.css'),
    await minifyCss((await Promise.all(sheets)).join('\n')),
  );
  const plugins = [loadFrom(/\/picker\/index\.ts$/, '../raypick.js')];
  const script = await bundle(site, 'web/examples/three/main.ts', { plugins });
  await writeFile(join(folder, 'main.js'), script);
}
