// Checks of the package's declarations, as installed in a project.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../support/paths.js';
import { run } from '../support/processes.js';

const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** The package's scripts, as subpaths: `.`, `./element` and so on. */
export const ENTRIES = Object.keys(manifest.exports).filter((path) => !/\.\w+$/.test(path));

/** `source` passes the strictest TypeScript. */
export async function assertCompiles(project, source, module, moduleResolution, jsx = {}) {
  const main = jsx.jsx ? 'main.tsx' : 'main.ts';
  const compilerOptions = {
    ...jsx,
    target: 'es2022',
    module,
    moduleResolution,
    types: [],
    noEmit: true,
    strict: true,
    exactOptionalPropertyTypes: true,
    noUncheckedIndexedAccess: true,
    skipLibCheck: false,
    skipDefaultLibCheck: true,
  };
  project.write(main, source);
  project.write('tsconfig.json', JSON.stringify({ compilerOptions, files: [main] }));
  const tsc = join(ROOT, 'node_modules/.bin/tsc');
  const { status, output } = await run('node', [tsc], { cwd: project.folder });
  assert.equal(status, 0, output);
}

/** The same for JSX, with React's or Preact's own types. */
export function assertJsxCompiles(project, source, framework) {
  if (framework === 'react') link(project, '@types/react', 'tests');
  else link(project, framework);
  const jsx = { jsx: 'react-jsx', jsxImportSource: framework };
  return assertCompiles(project, source, 'esnext', 'bundler', jsx);
}

function link(project, name, from = '.') {
  const path = join(project.folder, 'node_modules', name);
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path)) symlinkSync(join(ROOT, from, 'node_modules', name), path);
}

/** Gives the project the optional peers, with their types, as their users have them. */
export function addPeers(project) {
  const peers = Object.keys(manifest.peerDependencies ?? {});
  for (const name of new Set(peers.flatMap((peer) => [peer, peer.replace(/^(?!@)/, '@types/')]))) {
    link(project, name);
  }
}

/** Each entry loads, and declares just the values that it exports, none of them as `any`. */
export async function assertEveryEntryTyped(project) {
  addPeers(project);
  const names = ENTRIES.map((path) => `raypick${path.slice(1)}`);
  const exported = await project.node(`
    const modules = await Promise.all(${JSON.stringify(names)}.map((name) => import(name)));
    console.log(JSON.stringify(modules.map(Object.keys)));`);
  assert.ok(exported.flat().includes('createPicker'));

  const uses = names.map(
    (name, i) => `
      import * as entry${i} from '${name}';
      export const typed${i}: Typed<typeof entry${i}> = { ${exported[i].map((key) => `${key}: true`)} };`,
  );
  const typed = 'type Typed<T> = { [K in keyof T]: 0 extends 1 & T[K] ? never : true };';
  await assertCompiles(project, typed + uses.join(''), 'nodenext', 'nodenext');
}
