// The ways in which the element arrives on a page, and what it says when it cannot.
import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { codeBlock } from '../../support/docs.js';
import { DIST } from '../../support/paths.js';
import { temporaryFolder } from '../../support/processes.js';
import { SMALL, assertPicks, documentWith, events, ready, until, useBrowser } from '../harness.js';

const WITH_FALLBACK = '<ray-pick paused style="width: 400px">A still picture.</ray-pick>';

const scriptAt = (url) => `<script type="module" src="${url}"></script>`;
const failure = (page) =>
  page.locator('ray-pick').evaluate((node) => node.ready.catch((error) => error.message));

/** Runs in the page. */
function withoutWebGl2() {
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const { getContext } = prototype;
    prototype.getContext = function (kind, ...rest) {
      return kind === 'webgl2' ? null : getContext.call(this, kind, ...rest);
    };
  }
}

describe('loading', () => {
  const site = useBrowser({ reuse: true });

  it('works from a sub-path', async () => {
    const server = await site.serve({ base: '/blog/2020/raypick/' });
    await assertPicks(await ready(await site.visit(`${server.url}?seed=7&paused`)));
  });

  it('works when the server gives the wasm the wrong type, with one download', async () => {
    const routes = { '/page.html': documentWith(SMALL) };
    const server = await site.serve({ routes, types: { '.wasm': 'text/plain' } });
    await assertPicks(await ready(await site.visit(`${server.url}page.html`)));
    assert.equal(server.requests.filter((path) => path === '/app.wasm').length, 1);
  });

  it('works from another origin with CORS, figures included', async () => {
    const cdn = await site.serve({ headers: { 'Access-Control-Allow-Origin': '*' } });
    const page = await site.open(`${SMALL}<ray-pick figure="ray"></ray-pick>`, {
      head: scriptAt(`${cdn.url}element.js`),
    });
    await assertPicks(await ready(page, '[seed]'));
    await ready(page, '[figure]');
    assert.deepEqual(cdn.requests.sort(), ['/app.wasm', '/element.js', '/figures.js']);
  });

  it('can be imported twice', async () => {
    const head = scriptAt('/element.js') + scriptAt('/element.js?again');
    await assertPicks(await ready(await site.open(SMALL, { head })));
  });

  it('can be imported on a server, where it defines nothing', async () => {
    const globals = Object.getOwnPropertyNames(globalThis);
    const module = await import('raypick/element');
    assert.deepEqual(Object.keys(module), ['RayPickElement']);
    assert.deepEqual(Object.getOwnPropertyNames(globalThis), globals);
  });

  it('runs under the documented strict policy, and asks no other origin for anything', async () => {
    const policy = codeBlock('docs/embedding.md', 'Content Security Policy').trim();
    const headers = { 'Content-Security-Policy': `${policy}; require-trusted-types-for 'script'` };
    const server = await site.serve({ headers });
    const init = () => {
      window.violations = [];
      addEventListener('securitypolicyviolation', (event) =>
        window.violations.push(event.violatedDirective),
      );
    };
    const page = await site.visit(`${server.url}?seed=7&paused`, { init });
    const element = await ready(page);
    await assertPicks(element);
    await element.getByRole('button', { name: 'Show the working' }).click();
    await element.locator('[part=panel] .content > *').first().waitFor();
    assert.equal(
      await element.locator('[part=overlay]').evaluate((node) => getComputedStyle(node).position),
      'absolute',
    );
    assert.deepEqual(await page.evaluate(() => window.violations), []);
    const origins = await page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => new URL(name).origin),
    );
    assert.deepEqual([...new Set(origins)], [server.origin]);
  });

  it('opens as one file with no server, alone in its folder, working panel included', async () => {
    const file = join(temporaryFolder(), 'raypick.html');
    copyFileSync(join(DIST, 'raypick.html'), file);
    const page = await site.visit(`${pathToFileURL(file)}?seed=7&paused`, { offline: true });
    const element = await ready(page);
    await assertPicks(element);
    await element.getByRole('button', { name: 'Show the working' }).click();
    await element.locator('[part=panel] .content > *').first().waitFor();
  });

  it('says what to do when index.html is opened as a file', async () => {
    const page = await site.visit(pathToFileURL(join(DIST, 'index.html')), { expectErrors: true });
    await page.getByText('Open raypick.html').waitFor();
  });

  it('says that it is loading, and hides the fallback meanwhile', async () => {
    const server = await site.serve({
      routes: { '/page.html': documentWith(WITH_FALLBACK), '/app.wasm': () => {} },
    });
    for (const path of ['page.html', 'index.html']) {
      const page = await site.visit(server.url + path, { waitUntil: 'domcontentloaded' });
      await page.locator('ray-pick').getByText('Loading the 3D view').waitFor();
      assert.doesNotMatch(await page.locator('body').innerText(), /A still picture/);
    }
  });

  it('without WebGL2, shows the fallback and names the cause', async () => {
    const page = await site.open(WITH_FALLBACK, { init: withoutWebGl2 });
    await page.getByText('needs WebGL2').waitFor();
    assert.match(await page.locator('body').innerText(), /A still picture\./);
    assert.match(await failure(page), /WebGL2/);
    assert.equal((await events(page, 'error')).length, 1);

    const demo = await site.visit('/?lang=zh', { init: withoutWebGl2 });
    await demo.getByText('需要 WebGL2').waitFor();
  });

  it('without WebAssembly, names that', async () => {
    const page = await site.visit('/', { init: () => delete window.WebAssembly });
    await page.getByText('needs WebAssembly').waitFor();
  });

  for (const [problem, route, cause] of [
    ['missing', (_, response) => response.writeHead(404).end(), /could not be downloaded[^]*404/],
    ['cut off', (request) => request.destroy(), /could not be downloaded[^]*app\.wasm/],
    ['a web page', '<!doctype html>Not found', /WebAssembly.*could not be started/],
  ]) {
    it(`names the cause when the wasm is ${problem}, and can try again`, async () => {
      const server = await site.serve({ routes: { '/app.wasm': route } });
      const page = await site.visit(`${server.url}?seed=7&paused`, { expectErrors: true });
      await page.getByText(cause).first().waitFor();
      delete server.routes['/app.wasm'];
      await page.getByRole('button', { name: 'Try again' }).click();
      await assertPicks(await ready(page));
    });
  }

  it('names the file when element.js or figures.js is missing', async () => {
    const missing = (_, response) => response.writeHead(404).end();
    for (const [file, query] of [
      ['element.js', ''],
      ['figures.js', '?figure=ray'],
    ]) {
      const server = await site.serve({ routes: { [`/${file}`]: missing } });
      const page = await site.visit(server.url + query, { expectErrors: true });
      await until(page, () => page.getByText(`${file} could not be loaded`).isVisible());
    }
  });
});
