// The demo for every reader: by screen reader, on a small phone, in light and in dark.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertAccessible } from '../../support/axe.js';
import {
  P,
  FULL,
  SMALL,
  click,
  colourAt,
  drawn,
  findPixel,
  oneCube,
  ready,
  tap,
  until,
  useBrowser,
} from '../harness.js';

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 320, height: 640 } };

/** Every control and the overlay is inside the window, big enough to tap, and clear of the others. */
async function assertLaidOut(page) {
  const boxes = await page
    .locator(':is(button, select, a, [part=overlay]):visible')
    .evaluateAll((nodes) =>
      nodes.map((node) => ({
        name: node.ariaLabel ?? node.textContent,
        ...node.getBoundingClientRect().toJSON(),
      })),
    );
  assert.ok(boxes.length > 4);
  for (const box of boxes) {
    assert.ok(box.left >= 0 && box.right <= 320, `${box.name} is outside`);
    assert.ok(box.width >= 24 && box.height >= 24, `${box.name} is too small`);
    const overlaps = (other) =>
      other !== box &&
      other.left < box.right - 1 &&
      box.left < other.right - 1 &&
      other.top < box.bottom - 1 &&
      box.top < other.bottom - 1;
    assert.equal(boxes.find(overlaps)?.name, undefined, `${box.name} is covered`);
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
}

describe('accessibility', () => {
  const site = useBrowser({ reuse: true });

  for (const [name, path, options] of [
    ['the demo, light, in English', '/?', {}],
    [
      'the demo, dark, in Chinese, on a phone',
      '/?lang=zh&test=round',
      { colorScheme: 'dark', ...PHONE },
    ],
    [
      'the page for frames, in classic mode',
      '/embed.html?mode=classic',
      { viewport: { width: 500, height: 400 } },
    ],
  ]) {
    it(`axe finds nothing in ${name}`, async () => {
      const page = await site.visit(`${path}&seed=7&paused`, options);
      const element = await ready(page);
      await assertAccessible(page);
      await click(element, await findPixel(element));
      await element.locator('.working-button').click();
      await element.locator('[part=panel] .content > *').first().waitFor();
      await assertAccessible(page);
    });
  }

  it('axe finds nothing in an article with two elements, each with its working open', async () => {
    const page = await site.open(`<main><h1>Article</h1>${SMALL}${SMALL}</main>`);
    for (const n of [0, 1]) {
      const element = await ready(page, `ray-pick >> nth=${n}`);
      await element.locator('.working-button').click();
      await element.locator('[part=panel] .content > *').first().waitFor();
    }
    await assertAccessible(page);
  });

  it('announces hits and misses in words', async () => {
    const element = await oneCube(await site.open(FULL));
    const announced = () => element.locator('[aria-live]').first().textContent();
    await click(element, P);
    assert.equal(await announced(), 'Hit: Cube 0, at distance 9.02, point (0.60, 0.30, 1.00).');
    await click(element, { x: 600, y: 300 });
    assert.match(await announced(), /^Miss/);
  });

  for (const lang of ['en', 'zh']) {
    it(`fits a 320 px phone, in ${lang}`, async () => {
      const demo = await site.visit(`/?seed=7&paused&lang=${lang}`, PHONE);
      const article = await site.open('<ray-pick seed="7" paused></ray-pick>', { lang, ...PHONE });
      for (const page of [demo, article]) {
        const element = await ready(page);
        await assertLaidOut(page);
        await tap(element, await findPixel(element));
        await assertLaidOut(page);
      }
      await article.locator('.pads-button').tap();
      await assertLaidOut(article);
    });
  }

  it('follows light and dark as they change', async () => {
    const page = await site.open(SMALL, { fresh: true });
    const element = await oneCube(page);
    const sky = async () => (await colourAt(element, { x: 200, y: 20 }))[1];
    await drawn(element);
    assert.ok((await sky()) > 200);
    await page.emulateMedia({ colorScheme: 'dark' });
    await until(page, async () => (await sky()) < 60);
    // A site's own switch comes before the system's setting.
    const declare = (scheme) =>
      page.evaluate((value) => (document.documentElement.style.colorScheme = value), scheme);
    await declare('light');
    await until(page, async () => (await sky()) > 200);
    await page.emulateMedia({ colorScheme: 'light' });
    await declare('dark');
    await until(page, async () => (await sky()) < 60);
  });
});
