// A page that holds web/engine and nothing else, for the tests of what it draws.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, afterEach, before } from 'node:test';
import { build } from 'esbuild';
import { collectErrors, launchChromium } from '../../support/chromium.js';
import { ROOT } from '../../support/paths.js';
import { serve } from '../../support/server.js';

const MODULES = join(ROOT, 'build/wasm/modules');

/** Resolves to `{ open, close }`. `open()` gives a fresh page, with `engine` loaded unless told not to. */
async function startEnginePages() {
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, 'tests/web/engine/picture-hooks.js')],
    alias: { '#glue/app': join(MODULES, 'app.cjs') },
    bundle: true,
    format: 'esm',
    write: false,
  });
  const wasm = await readFile(join(MODULES, 'app.wasm'));
  const server = await serve({
    routes: {
      '/index.html':
        '<!doctype html><title>Host</title><link rel="icon" href="data:,">' +
        '<body style="margin: 0"><script type="module" src="engine.js"></script>',
      '/engine.js': outputFiles[0].text,
      '/app.wasm': wasm,
      '/app.txt': wasm,
    },
  });
  // SwiftShader rounds an edge alike wherever in the window it is drawn, so pixels compare exactly.
  const browser = await launchChromium({ mesa: false });

  return {
    async open({ load = true, init, ...options } = {}) {
      const page = await browser.newPage(options);
      const problems = collectErrors(page);
      // A misuse of WebGL is only a warning.
      page.on('console', (message) => {
        if (/INVALID_|too many/i.test(message.text())) problems.push(message.text());
      });
      if (init) await page.addInitScript(init);
      await page.goto(`${server.origin}/index.html`);
      if (load)
        await page.evaluate('loadEngine("app.wasm").then((it) => void (window.engine = it))');
      return { page, problems };
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

/** Gives a file's tests one `page`, on which any problem fails the test, and `open()` for more. */
export function useEngine() {
  let pages, problems;
  const site = { page: undefined, open: (options) => pages.open(options) };
  before(async () => {
    pages = await startEnginePages();
    ({ page: site.page, problems } = await pages.open());
  });
  afterEach(() => assert.deepEqual(problems.splice(0), []));
  after(() => pages?.close());
  return site;
}
