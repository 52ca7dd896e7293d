// The imports of web/ run one way, between files and between folders. Imports of types count too.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/paths.js';

const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?'(\.{1,2}\/[^']+\.tsx?)'/g;

const imports = readdirSync(join(ROOT, 'web'), { recursive: true })
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap((file) =>
    [...readFileSync(join(ROOT, 'web', file), 'utf8').matchAll(RELATIVE_IMPORT)].map(([, path]) => [
      file,
      posix.join(posix.dirname(file), path),
    ]),
  );

/** A path along `[from, to]` edges that ends where it began, or undefined if there is none. */
function findCycle(edges) {
  const cleared = new Set();
  const visit = (node, path) => {
    if (path.includes(node)) return [...path.slice(path.indexOf(node)), node];
    if (cleared.has(node)) return undefined;
    for (const [from, to] of edges) {
      const cycle = from === node && visit(to, [...path, node]);
      if (cycle) return cycle;
    }
    cleared.add(node);
    return undefined;
  };
  return edges.map(([from]) => visit(from, [])).find(Boolean);
}

const folderImports = imports
  .map((files) => files.map((file) => file.split('/')[0]))
  // web/build runs each folder's own build script, and lends those scripts its bundler.
  .filter(([from, to]) => from !== to && from !== 'build');

test('no file of web/ imports itself, by any route', () => {
  assert.ok(imports.length > 100);
  assert.equal(findCycle(imports)?.join(' → '), undefined);
});

test('no folder of web/ imports itself through another', () => {
  assert.equal(findCycle(folderImports)?.join(' → '), undefined);
});

test('an import of the element by the figures would be caught', () => {
  assert.ok(findCycle([...folderImports, ['figures', 'element']]));
});
