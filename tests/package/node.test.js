import assert from 'node:assert/strict';
import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../support/paths.js';
import { succeed } from '../support/processes.js';
import { serve } from '../support/server.js';
import { example, HIT, install, pack, SCENE } from './project.js';

describe('from a tarball', () => {
  let project, installed;
  before(async () => {
    project = await install(await pack());
    installed = join(project.folder, 'node_modules/raypick');
  });

  test('the example runs', async () => {
    assert.deepEqual(await project.node(example()), HIT);
  });

  test('it brings no other package, and nothing to compile', () => {
    const visible = (folder) => readdirSync(folder).filter((name) => !name.startsWith('.'));
    assert.deepEqual(visible(join(project.folder, 'node_modules')), ['raypick']);
    assert.deepEqual(
      visible(installed).filter((name) => name !== 'README.md'),
      ['LICENSE', 'dist', 'package.json'],
    );
  });

  test('it carries the notices of what is compiled into it', () => {
    const notices = readFileSync(join(installed, 'dist/THIRD_PARTY_NOTICES.txt'), 'utf8');
    for (const holder of ['Sam Lantinga', 'G-Truc Creation', 'Emscripten authors', 'Rich Felker']) {
      assert.ok(notices.includes(holder), holder);
    }
  });

  test('no file in it names the folder it was built in', () => {
    const files = readdirSync(join(installed, 'dist'), { recursive: true }).filter((file) =>
      file.includes('.'),
    );
    const naming = files.filter((file) =>
      readFileSync(join(installed, 'dist', file)).includes(`${ROOT}/src`),
    );
    assert.deepEqual(naming, []);
  });

  test('CommonJS reaches it through import()', async () => {
    project.write(
      'main.cjs',
      `import('raypick').then((m) => m.createPicker({ ${SCENE} })).then((p) => console.log(JSON.stringify(p.pick(400, 300))));`,
    );
    assert.deepEqual(JSON.parse(await succeed('node', ['main.cjs'], { cwd: project.folder })), HIT);
  });

  test('importing both entries on a server defines no global', async () => {
    const added = await project.node(`
      const before = new Set(Object.keys(globalThis));
      await import('raypick');
      await import('raypick/element');
      console.log(JSON.stringify(Object.keys(globalThis).filter((key) => !before.has(key))));`);
    assert.deepEqual(added, []);
  });

  test('the development build works in Node too, for test runners', async () => {
    assert.deepEqual(await project.node(example(), '-C', 'development'), HIT);
  });

  test('the wasm option says where the wasm is, and an error says so when it is not there', async (t) => {
    const moved = join(project.folder, 'moved here.wasm');
    renameSync(join(installed, 'dist/picker.wasm'), moved);
    t.after(() => renameSync(moved, join(installed, 'dist/picker.wasm')));
    const server = await serve();
    t.after(() => server.close());

    await assert.rejects(project.node(example()), /Error: .*picker\.wasm.*\bwasm\b/);
    const bytes = `(await import('node:fs')).readFileSync('moved here.wasm')`;
    for (const wasm of [
      `new URL('moved here.wasm', import.meta.url)`,
      `'${pathToFileURL(moved)}'`,
      `'${server.url}picker.wasm'`,
      bytes,
      `new WebAssembly.Module(${bytes})`,
    ]) {
      assert.deepEqual(await project.node(example(`wasm: ${wasm}`)), HIT, wasm);
    }
  });
});
