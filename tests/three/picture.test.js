// Picks against what WebGLRenderer draws, pixel by pixel.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { ROOT } from '../support/paths.js';
import { serve } from '../support/server.js';
import { NEWEST, OLDEST } from './support/versions.js';

const imports = {
  three: '/three/build/three.module.js',
  'three/addons/': '/three/examples/jsm/',
  'raypick/three': '/three.js',
};
const PAGE = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`;

const browser = await launchChromium();
after(() => browser.close());

/** Calls a function of picture-page.js. */
async function inPage(t, { folder }, name, ...given) {
  const mounts = { '/three/': folder, '/tests/': join(ROOT, 'tests') };
  const server = await serve({ mounts, routes: { '/': PAGE } });
  const page = await browser.newPage();
  t.after(() => Promise.all([page.close(), server.close()]));
  const errors = collectErrors(page);
  await page.goto(server.url);
  const result = await page.evaluate(
    async ([name, given]) => (await import('/tests/three/support/picture-page.js'))[name](...given),
    [name, given],
  );
  assert.deepEqual(errors, []);
  return result;
}

for (const [version, seeds] of [
  [NEWEST, [1, 2, 3]],
  [OLDEST, [4, 5]],
]) {
  test(`${version.name}: random scenes under random edits`, async (t) => {
    const result = await inPage(t, version, 'compareRandomScenes', seeds, 5);
    const report = JSON.stringify(result, null, 1);
    t.diagnostic(`${result.drawn} pixels drawn, ${result.onEdges} undecided on edges`);
    assert.equal(result.wrong, 0, report);
    assert.ok(result.drawn > 4000 * seeds.length, report);
    assert.ok(result.onEdges < result.drawn / 100, report);
  });

  test(`${version.name}: lines, points and sprites`, async (t) => {
    const results = await inPage(t, version, 'compareThinObjects');
    assert.equal(Object.keys(results).length, 11);
    for (const [name, { drawn, missed, stray }] of Object.entries(results)) {
      assert.ok(name === 'The back of a sprite' ? drawn === 0 : drawn > 100, name);
      assert.deepEqual({ name, missed, stray }, { name, missed: 0, stray: 0 });
    }
  });
}
