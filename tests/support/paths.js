import { accessSync, constants } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = resolve(fileURLToPath(import.meta.url), '../../..');
export const DIST = join(ROOT, 'dist');

function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The full path of the first of `names` that is on the PATH. A missing program fails the test. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => resolve(folder, name)))
    .find(isExecutable);
  if (!found) throw new Error(`${names.join(' or ')} was not found. ./build.sh test installs it.`);
  return found;
}
