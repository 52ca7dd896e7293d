// A user's project, outside the checkout, with raypick installed in it.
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
