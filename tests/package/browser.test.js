import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { start, succeed } from '../support/processes.js';
import { useApp } from './app.js';
import { tool } from './project.js';

const app = useApp();

test('a page and a module worker, with no bundler', async (t) => {
  const file = (name) => `./node_modules/raypick/dist/${name}.js`;
  app.write({ library: file('raypick'), element: file('element'), doctor: file('doctor') });
  // Many hosts do not know the type of a .wasm file.
  const types = { '.wasm': 'application/octet-stream' };
  await app.assertWorks(t, await app.serve(t, { root: app.project.folder, base: '/app/', types }));
});

// Vite 6 bundles with esbuild and Rollup. Vite 8 uses Rolldown, and does not run on Node 18.
const [major, minor] = process.versions.node.split('.').map(Number);
const VITES = major > 20 || (major === 20 && minor >= 19) ? ['vite', 'vite8'] : ['vite'];

for (const name of VITES) {
  const vite = tool(`${name}/bin/vite.js`);
  const { version } = JSON.parse(readFileSync(tool(`${name}/package.json`), 'utf8'));

  describe(`Vite ${version}, with no configuration`, () => {
    const options = () => ({ cwd: app.project.folder, env: { ...process.env, NO_COLOR: '1' } });
    before(() => {
      app.write();
      rmSync(join(app.project.folder, 'node_modules/.vite'), { recursive: true, force: true });
    });

    test('dev', async (t) => {
      const server = start('node', [vite, '--host', '127.0.0.1'], options());
      t.after(() => server.stop());
      const [url] = await server.prints(/http:\/\/127\.0\.0\.1:\d+\//);
      await app.assertWorks(t, url);
      assert.doesNotMatch(server.output, /warn|error/i);
    });

    test('production', async (t) => {
      const output = await succeed('node', [vite, 'build'], options());
      assert.doesNotMatch(output, /warn|externalized|doesn't exist/i);
      const assets = readdirSync(join(app.project.folder, 'dist/assets')).join(' ');
      assert.match(assets, /\bapp-\S+\.wasm.*\bfigures-\S+\.js.*\bpicker-\S+\.wasm/);

      await app.assertWorks(t, await app.serve(t, { root: join(app.project.folder, 'dist') }));
    });
  });
}
