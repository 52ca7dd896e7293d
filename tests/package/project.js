// A user's project, outside the checkout, with raypick installed in it.
import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/paths.js';
import { succeed, temporaryFolder } from '../support/processes.js';

/** The first example of the docs, as source text, and what it must give. */
export const SCENE = `
  viewport: { width: 800, height: 600 },
  camera: { position: [0, 0, -10], target: [0, 0, 0], fov: 90 },
  cubes: [{ position: [0, 0, 0] }],`;
export const HIT = { kind: 'cube', id: 0, distance: 9, point: [0, 0, -1], normal: [0, 0, -1] };

export const example = (options = '') => `
  import { createPicker } from 'raypick';
  const picker = await createPicker({ ${SCENE} ${options} });
  console.log(JSON.stringify(picker.pick(400, 300)));`;

/** The options of diagnose(), as source text, for a picker that does not flip y. */
export const SYMPTOM = `
  viewport: { width: 800, height: 600 },
  camera: { position: [0, 0, 10], fov: 60, handedness: 'right' },
  samples: [{ x: 600, y: 150, direction: [0.3468, -0.2601, -0.9011] }],`;

/** A server's code, for a bundler. */
export const SERVER = `
  import { createPicker } from 'raypick';
  import { diagnose } from 'raypick/doctor';
  import 'raypick/element';
  Promise.all([createPicker({ ${SCENE} }), diagnose({ ${SYMPTOM} })]).then(([picker, diagnosis]) =>
    console.log(JSON.stringify([picker.pick(400, 300), diagnosis.mistakes])));`;

/** A bundle of SERVER gives its answers, in a folder with no package in it. */
export async function assertRunsAlone(bundle) {
  const output = await succeed(process.execPath, [bundle], { cwd: temporaryFolder() });
  assert.deepEqual(JSON.parse(output), [HIT, ['no-y-flip']]);
}

/** The path of a program that a test package installs. */
export const tool = (path) => join(ROOT, 'tests/node_modules', path);

/** Resolves to the path of a new `npm pack` tarball. dist/ is built already. */
export async function pack() {
  const folder = temporaryFolder();
  await succeed('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], { cwd: ROOT });
  return join(folder, readdirSync(folder)[0]);
}

/** Runs `npm install <source>` in a new project. */
export async function install(source, env = {}) {
  const folder = temporaryFolder();
  const project = {
    folder,
    write: (name, text) => writeFileSync(join(folder, name), text),

    /** Runs a module in the project, and resolves to the JSON that it prints. */
    async node(code, ...flags) {
      project.write('main.mjs', code);
      return JSON.parse(await succeed(process.execPath, [...flags, 'main.mjs'], { cwd: folder }));
    },
  };
  project.write('package.json', '{ "private": true, "type": "module" }');
  await succeed('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source], {
    cwd: folder,
    env: { ...process.env, npm_config_update_notifier: 'false', ...env },
  });
  return project;
}
