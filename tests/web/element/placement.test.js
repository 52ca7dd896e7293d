// An element that the page hides, or that stands above the place that a link leads to.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  CAMERA,
  SMALL,
  assertClose,
  call,
  documentWith,
  frames,
  ready,
  until,
  useBrowser,
} from '../harness.js';

/** Runs in the page. */
function tryProject(element) {
  try {
    return element.project([0, 0, 0]);
  } catch (error) {
    return error.message;
  }
}

const site = useBrowser({ reuse: true });

describe('a hidden element', () => {
  const NO_SIZE = /^project\(\) cannot be called.*no size.*hidden/;

  async function assertCentred(element) {
    const { x, y } = await element.evaluate(tryProject);
    assertClose([x, y], [200, 150]);
  }

  it('in a closed <details> gives the right pixel or says why not', async () => {
    const page = await site.open(`<details><summary>More</summary>${SMALL}</details>`);
    const element = await ready(page);
    await call(element, 'setCamera', CAMERA);
    // Browsers differ over whether what is in there has a layout.
    const answer = await element.evaluate(tryProject);
    if (typeof answer === 'string') assert.match(answer, NO_SIZE);
    else await assertCentred(element);
    await page.getByText('More').click();
    await assertCentred(element);
  });

  it('under display: none takes a scene, and refuses pixels until it has been shown', async () => {
    const page = await site.open(`<div hidden>${SMALL}<ray-pick figure="ray"></ray-pick></div>`);
    for (const selector of ['[figure]', '[seed]']) {
      const element = await ready(page, selector);
      await call(element, 'setCubes', [{ position: [0, 0, 0] }]);
      await call(element, 'setCamera', CAMERA);
      assert.match(await element.evaluate(tryProject), NO_SIZE);
      await assert.rejects(call(element, 'pick', 150, 75), /pick\(\) cannot be called.*no size/);
    }
    for (const hidden of [false, true]) {
      await page.evaluate((value) => (document.querySelector('div').hidden = value), hidden);
      await assertCentred(page.locator('[seed]'));
    }
  });

  it('in a hidden iframe says why not, and answers once it is shown', async () => {
    const frame = '<iframe src="/embed.html?paused" width="400" height="300" hidden></iframe>';
    const page = await site.open(frame, { head: '' });
    const element = page.frameLocator('iframe').locator('ray-pick');
    await element.evaluate((node) => node.ready);
    await call(element, 'setCamera', CAMERA);
    assert.match(await element.evaluate(tryProject), NO_SIZE);
    await page.evaluate(() => (document.querySelector('iframe').hidden = false));
    await until(page, async () => typeof (await element.evaluate(tryProject)) !== 'string');
    await assertCentred(element);
  });
});

describe('unsized figures above a #fragment', () => {
  const words = (lines) => '<p>A line of the post.</p>'.repeat(lines);
  const figures = ['ray', 'slabs', 'tree'].map(
    (name) => `<ray-pick figure="${name}" paused></ray-pick>`,
  );

  for (const [name, style] of [
    ['with scroll anchoring', ''],
    ['without it, as in Safari', 'overflow-anchor: none'],
  ]) {
    it(`shift nothing as they load, ${name}`, async () => {
      const post = `<body style="${style}"><h1>Title</h1>${figures.join(words(3))}<h2 id="here">Here</h2>${words(60)}`;
      // The script arrives after the first paint, as it does over a network.
      let release;
      const painted = new Promise((resolve) => (release = resolve));
      const routes = {
        '/post.html': documentWith(post, { head: '<script type="module" src="late.js"></script>' }),
        '/late.js': (_, response) =>
          painted.then(() => response.writeHead(302, { Location: '/element.js' }).end()),
      };
      const { url } = await site.serve({ routes });
      const page = await site.visit(`${url}post.html#here`, { waitUntil: 'commit' });
      await page.locator('#here').waitFor();
      await frames(page);
      release();
      const top = () =>
        page.evaluate(() => document.getElementById('here').getBoundingClientRect().top);
      await page.locator('[figure=tree] .figure').waitFor({ state: 'attached' });
      for (const element of await page.locator('ray-pick').all())
        await element.evaluate((node) => node.ready);
      await frames(page);
      assertClose(await top(), 0, 1);
      const shift = await page.evaluate(() => {
        const observer = new PerformanceObserver(() => {});
        observer.observe({ type: 'layout-shift', buffered: true });
        return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
      });
      assert.equal(shift, 0);
    });
  }
});
