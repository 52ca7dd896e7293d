// The results of slow steps, kept under a hash of their input, in the folder that build.sh names.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDER = join(process.env.RAYPICK_CACHE ?? '.cache', 'results');

function fileOf(input: unknown): string {
  return join(FOLDER, createHash('sha256').update(JSON.stringify(input)).digest('hex'));
}

/** What was remembered for this input, if anything. Both are JSON. */
export function recall(input: unknown): unknown {
  const file = fileOf(input);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

export function remember(input: unknown, result: unknown): void {
  const file = fileOf(input);
  mkdirSync(FOLDER, { recursive: true });
  // Another checkout may be reading.
  writeFileSync(`${file}.${process.pid}`, JSON.stringify(result));
  renameSync(`${file}.${process.pid}`, file);
}

/** What `compute` resolves to. It may depend on `input`, its own text and the npm packages. */
export async function cached<T>(input: unknown, compute: () => Promise<T>): Promise<T> {
  const key = [input, String(compute), readFileSync('package-lock.json', 'utf8')];
  const known = recall(key);
  if (known !== undefined) return known as T;
  const result = await compute();
  remember(key, result);
  return result;
}
