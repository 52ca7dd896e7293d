// examples.html, used as a reader would, under the documented content security policy.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { codeBlock } from '../../support/docs.js';
import { card, labelled } from '../author-support.js';
import {
  assertClose,
  call,
  click,
  drag,
  inWindow,
  ready,
  swipe,
  tap,
  until,
  useBrowser,
} from '../harness.js';

describe('examples.html', () => {
  const site = useBrowser({ reuse: true });
  async function open(id, options) {
    const policy = codeBlock('docs/embedding.md', 'Content Security Policy').trim();
    const { url } = await site.serve({ headers: { 'Content-Security-Policy': policy } });
    const page = await site.visit(`${url}examples.html`, options);
    await page.waitForLoadState('load');
    await page.locator(id).scrollIntoViewIfNeeded();
    const element = await ready(page, id);
    await until(page, async () => (await call(element, 'explain', 0, 0)).search.cubes < 30);
    return element;
  }
  const topAt = (element, x, z) => call(element, 'pickRay', [x, 50, z], [0, -1, 0]);

  it('shows three sources of at most 30 lines, each of which runs when it is pasted', async () => {
    const page = await site.visit('examples.html', { viewport: { width: 360, height: 640 } });
    const sources = await page.locator('pre').allTextContents();
    assert.equal(sources.length, 3);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.doesNotMatch(sources[0], /<script type="module">/);
    for (const source of sources) {
      assert.ok(source.split('\n').length <= 30, source);
      const element = await ready(await site.open(source, { head: '' }));
      assert.ok((await call(element, 'explain', 0, 0)).search.cubes <= 5);
    }
  });

  it('labels a house, and finds what is behind it', async () => {
    const element = await open('#house');
    await labelled(element, ['Chimney', 'Door', 'Roof', 'Tree']);
    await click(element, await call(element, 'project', [-0.8, 0.6, -2.1]));
    assert.match(await card(element), /^Door/);
    await drag(element, { x: 100, y: 400 }, { x: 520, y: 400 });
    await labelled(element, (shown) => shown.includes('Found me!') && !shown.includes('Door'));
  });

  it('adds a block on the face that is clicked, and removes one', async () => {
    const element = await open('#blocks');
    const clickOn = async (point) => click(element, await call(element, 'project', point));
    await clickOn([0.2, 1, 0.3]);
    await clickOn([0, 2, -1]);
    assertClose((await topAt(element, 0, 0)).point, [0, 3, 0]);
    assertClose((await topAt(element, 0, -2)).point, [0, 3, -2]);
    await element.page().getByLabel('Remove blocks').check();
    await clickOn([0, 3, -2]);
    assert.equal(await topAt(element, 0, -2), null);
  });

  it('drags a crate along the floor, and orbits from anywhere else', async () => {
    const element = await open('#yard');
    const at = (point) => call(element, 'project', point);
    const { camera } = await call(element, 'snapshot');
    await drag(element, await at([0.5, 2, 0.5]), await at([1.5, 2, -3.5]));
    assertClose((await call(element, 'pickRay', [1, 1, -20], [0, 0, 1])).point, [1, 1, -5], 0.05);
    assert.equal(await topAt(element, 0, 0), null);
    assert.equal((await call(element, 'snapshot')).camera, camera);
    await drag(element, { x: 30, y: 30 }, { x: 90, y: 30 });
    assert.notEqual((await call(element, 'snapshot')).camera, camera);
  });

  it('drags a crate with a finger', async () => {
    const element = await open('#yard', {
      hasTouch: true,
      isMobile: true,
      viewport: { width: 360, height: 640 },
    });
    await tap(element, { x: 20, y: 20 });
    const ends = [
      [0, 2, 0],
      [0, 2, -4],
    ].map(async (point) => inWindow(element, await call(element, 'project', point)));
    await swipe(element.page(), [await Promise.all(ends)]);
    await until(element.page(), async () => (await topAt(element, 0, -4))?.id === 1);
  });
});
