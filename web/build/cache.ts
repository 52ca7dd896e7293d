// The results of slow steps, kept under a hash of their input, in the folder that build.sh names.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const FOLDER = join(process.env.RAYPICK_CACHE ?? '.cache', 'results');
const TOOL_VERSIONS = readFileSync('package-lock.json');

/**
 * What `compute` resolves to, which must be JSON and depend on `input` alone. Its own text and the
 * versions of the npm packages count as input. A rejection is not kept.
 */
export async function cached<T>(input: unknown, compute: () => Promise<T>): Promise<T> {
  const hash = createHash('sha256').update(TOOL_VERSIONS);
  const file = join(FOLDER, hash.update(JSON.stringify([input, String(compute)])).digest('hex'));
  if (existsSync(file)) return JSON.parse(await readFile(file, 'utf8')) as T;

  const result = await compute();
  await mkdir(FOLDER, { recursive: true });
  // Another checkout may be reading.
  const unfinished = `${file}.${process.pid}`;
  await writeFile(unfinished, JSON.stringify(result));
  await rename(unfinished, file);
  return result;
}
