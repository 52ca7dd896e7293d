import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { start, succeed } from '../support/processes.js';
import { serve } from '../support/server.js';
import { HIT, install, pack, SCENE, tool } from './project.js';

/** Picks with the library, in a module worker, and with the element, and loads a figure. */
const main = (library, element) => `
  import { createPicker } from '${library}';
  import '${element}';

  async function run() {
    const picker = await createPicker({ ${SCENE} });
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    const answer = await new Promise((resolve, reject) => {
      worker.onmessage = resolve;
      worker.onerror = (event) => reject(new Error('worker: ' + event.message));
    });

    const [view, figure] = document.querySelectorAll('ray-pick');
    await Promise.all([view.ready, figure.ready]);
    const scene = { ${SCENE} };
    view.setCubes(scene.cubes);
    view.setCamera(scene.camera);
    const { x, y } = view.project([0, 0, 0]);
    return { library: picker.pick(400, 300), worker: answer.data, element: view.pick(x, y) };
  }
  window.result = run().then(JSON.stringify);`;

const worker = (library) => `
  import { createPicker } from '${library}';
  createPicker({ ${SCENE} }).then((picker) => postMessage(picker.pick(400, 300)), reportError);`;

const PAGE = `<!doctype html>
  <link rel="icon" href="data:,">
  <ray-pick paused style="width: 400px; height: 300px"></ray-pick>
  <ray-pick paused figure="viewport"></ray-pick>
  <script type="module" src="./main.js"></script>`;

let browser, project;
before(async () => {
  project = await install(await pack());
  browser = await launchChromium();
});
after(() => browser?.close());

function writeApp(library, element) {
  project.write('index.html', PAGE);
  project.write('main.js', main(library, element));
  project.write('worker.js', worker(library));
}

async function assertWorks(t, url) {
  const page = await browser.newPage();
  t.after(() => page.close());
  const errors = collectErrors(page);
  await page.goto(url, { timeout: 120_000 });
  const result = await page.evaluate(() => window.result);
  assert.deepEqual(errors, []);
  assert.deepEqual(JSON.parse(result), { library: HIT, worker: HIT, element: HIT });
}

test('a page and a module worker, with no bundler', async (t) => {
  writeApp('./node_modules/raypick/dist/raypick.js', './node_modules/raypick/dist/element.js');
  // Many hosts do not know the type of a .wasm file.
  const server = await serve({
    root: project.folder,
    base: '/app/',
    types: { '.wasm': 'application/octet-stream' },
  });
  t.after(() => server.close());
  await assertWorks(t, server.url);
});

// Vite 6 bundles with esbuild and Rollup. Vite 8 uses Rolldown, and does not run on Node 18.
const [major, minor] = process.versions.node.split('.').map(Number);
const VITES = major > 20 || (major === 20 && minor >= 19) ? ['vite', 'vite8'] : ['vite'];

for (const name of VITES) {
  const vite = tool(`${name}/bin/vite.js`);
  const { version } = JSON.parse(readFileSync(tool(`${name}/package.json`), 'utf8'));

  describe(`Vite ${version}, with no configuration`, () => {
    const options = () => ({ cwd: project.folder, env: { ...process.env, NO_COLOR: '1' } });
    before(() => {
      writeApp('raypick', 'raypick/element');
      rmSync(join(project.folder, 'node_modules/.vite'), { recursive: true, force: true });
    });

    test('dev', async (t) => {
      const server = start('node', [vite, '--host', '127.0.0.1'], options());
      t.after(() => server.stop());
      const [url] = await server.prints(/http:\/\/127\.0\.0\.1:\d+\//);
      await assertWorks(t, url);
      assert.doesNotMatch(server.output, /warn|error/i);
    });

    test('production', async (t) => {
      const output = await succeed('node', [vite, 'build'], options());
      assert.doesNotMatch(output, /warn|externalized|doesn't exist/i);
      const assets = readdirSync(join(project.folder, 'dist/assets')).join(' ');
      assert.match(assets, /\bapp-\S+\.wasm.*\bfigures-\S+\.js.*\bpicker-\S+\.wasm/);

      const server = await serve({ root: join(project.folder, 'dist') });
      t.after(() => server.close());
      await assertWorks(t, server.url);
    });
  });
}
