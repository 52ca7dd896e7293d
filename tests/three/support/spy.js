// raypick/three on a library that counts the work that it is given.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DIST } from '../../support/paths.js';
import { FOLDERS, load } from './versions.js';

const SPY = `data:text/javascript,${encodeURIComponent(`
  import * as library from '${pathToFileURL(join(DIST, 'raypick.js'))}';
  export const calls = [];
  export async function createPicker(options) {
    const counted = (name, method) => (...given) => {
      const { positions, indices, matrices } = Object(given.at(-1));
      // The library reads only the vertices that are in use.
      const most = 3 * (indices?.length ?? Infinity);
      calls.push([name, Math.min((positions ?? matrices)?.length ?? 0, most)]);
      return method(...given);
    };
    const methods = Object.entries(await library.createPicker(options));
    return Object.fromEntries(methods.map(([name, method]) => [name, counted(name, method)]));
  }`)}`;
const { calls } = await import(SPY);

export const SPIED = await load(FOLDERS.newest, SPY);

/** While `work` runs: all calls, the numbers that they hand over, and what becomes of trees. */
export async function count(work) {
  calls.length = 0;
  await work();
  const named = (wanted) => calls.filter(([name]) => name === wanted).length;
  return {
    calls: calls.length,
    numbers: calls.reduce((sum, [, numbers]) => sum + numbers, 0),
    built: named('addGeometry'),
    refitted: named('updateGeometry'),
    freed: named('removeGeometry'),
    meshes: named('addMesh') - named('removeMesh'),
  };
}
