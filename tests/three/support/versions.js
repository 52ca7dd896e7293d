// raypick/three, bound to the newest and to the oldest three.js that it supports.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DIST, ROOT } from '../../support/paths.js';

export const FOLDERS = {
  newest: join(ROOT, 'node_modules/three'),
  oldest: join(ROOT, 'tests/three/node_modules/three-oldest'),
};

const urlOf = (...path) => pathToFileURL(join(...path)).href;

export const importCode = (code) => import(`data:text/javascript,${encodeURIComponent(code)}`);

/** The built entry, with its two imports pointed at the given three.js and library. */
export async function load(folder, library = urlOf(DIST, 'raypick.js')) {
  const three = urlOf(folder, 'build/three.module.js');
  const built = readFileSync(join(DIST, 'three.js'), 'utf8');
  assert.match(built, /from"three".*/);
  const code = built
    .replaceAll('from"three"', `from"${three}"`)
    .replaceAll('from"./raypick.js"', `from"${library}"`);
  const THREE = await import(three);
  return { THREE, name: `r${THREE.REVISION}`, folder, ...(await importCode(code)) };
}

export const NEWEST = await load(FOLDERS.newest);
export const OLDEST = await load(FOLDERS.oldest);
export const VERSIONS = [NEWEST, OLDEST];
