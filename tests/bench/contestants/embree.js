// Compiles embree.cpp and runs it on a scene.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { directionAt, PIXELS } from '../scenes.js';

const source = fileURLToPath(new URL('embree.cpp', import.meta.url));
const program = fileURLToPath(new URL('../../../build/bench/embree', import.meta.url));

export function compileEmbree() {
  if (statSync(program, { throwIfNoEntry: false })?.mtimeMs > statSync(source).mtimeMs) return;
  mkdirSync(dirname(program), { recursive: true });
  const flags = ['-std=c++20', '-O3', source, '-lembree3', '-o', program];
  try {
    execFileSync(process.env.CXX ?? 'c++', flags, { stdio: 'inherit' });
  } catch (cause) {
    throw new Error(
      'Could not compile the Embree contestant. Install a C++20 compiler and Embree 3 ' +
        '(libembree-dev on Debian), or leave it out with --contestants.',
      { cause },
    );
  }
}

function serialise({ camera, pixels, matrices, mesh }) {
  const directions = new Float32Array(3 * PIXELS);
  for (let index = 0; index < PIXELS; index++) {
    const { x, y, z } = directionAt(pixels[2 * index], pixels[2 * index + 1], {});
    directions.set([x, y, z], 3 * index);
  }
  const eye = Float32Array.of(0, 0, camera.z);
  const parts = [eye, directions, matrices, mesh?.positions, mesh?.indices].flatMap(
    (array = new Float32Array()) => [Uint32Array.of(array.byteLength), array],
  );
  return Buffer.concat(parts.map((part) => Buffer.from(part.buffer)));
}

export function runEmbree(scene) {
  const folder = mkdtempSync(join(tmpdir(), 'raypick-bench-'));
  try {
    const [input, output] = [join(folder, 'scene'), join(folder, 'answers')];
    writeFileSync(input, serialise(scene));
    const figures = JSON.parse(execFileSync(program, [input, output], { encoding: 'utf8' }));
    const bytes = readFileSync(output);
    const still = {
      ids: Int32Array.from({ length: PIXELS }, (_, at) => bytes.readInt32LE(8 * at)),
      distances: Float64Array.from({ length: PIXELS }, (_, at) => bytes.readFloatLE(8 * at + 4)),
    };
    return { ...figures, picks: PIXELS, answers: { still } };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
