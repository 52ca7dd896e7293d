// Writes dist/three.js, which imports three.js and the library and holds neither.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bundle, loadFrom, type Site } from '../build/bundle.ts';

export async function buildThree(site: Site): Promise<void> {
  for (const suffix of ['.js', '.development.js']) {
    const plugins = [loadFrom(/\/picker\/index\.ts$/, `./raypick${suffix}`)];
    const script = await bundle(site, 'web/three/index.ts', {
      external: ['three'],
      banner: { js: '/*! raypick: MIT */' },
      plugins,
    });
    await writeFile(join(site.dist, `three${suffix}`), script);
  }
}
