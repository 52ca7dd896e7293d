// Compiles embree.cpp and runs it on a scene.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { directionAt, PIXELS } from '../scenes.js';
import { least } from '../timing.js';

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

/** The same steps as a Trial. The program answers with one line of JSON for each. */
export function startEmbree(scene) {
  const child = spawn(program, { stdio: ['pipe', 'pipe', 'inherit'] });
  const ended = once(child, 'exit');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  // A write fails only if the program has ended, which ask() reports.
  child.stdin.on('error', () => {});
  async function ask(input) {
    child.stdin.write(input);
    const { value, done } = await lines.next();
    if (done) throw new Error(`Embree ended with ${(await ended).find((why) => why !== null)}`);
    return JSON.parse(value);
  }

  const passes = [];
  return {
    build: () => ask(serialise(scene)),
    lap: async () => passes.push(await ask('l')),
    async finish() {
      const { version, answers } = await ask('f');
      const still = {
        ids: answers.map(([id]) => id),
        distances: answers.map(([id, distance]) => (id < 0 ? Infinity : distance)),
      };
      return { version, pickUs: (1000 * least(passes)) / PIXELS, answers: { still } };
    },
    async close() {
      child.kill();
      await ended;
    },
  };
}
