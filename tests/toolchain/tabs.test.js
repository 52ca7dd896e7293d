// A test that borrows a used tab cannot tell.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium } from '../support/chromium.js';
import { serve } from '../support/server.js';
import { createTabs } from '../support/tabs.js';

const PAGE = '<!doctype html><body style="margin: 0; height: 3000px">';

async function look({ page, errors }, url) {
  await page.goto(url);
  const found = await page.evaluate(async () => {
    window.moved = new Promise((resolve) => {
      onpointermove = ({ buttons, shiftKey }) => resolve({ buttons, shiftKey });
    });
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    const isHovered = document.body.matches(':hover');
    return { isHovered, scrollY, innerWidth, entries: history.length, mark: window.mark };
  });
  await page.mouse.move(20, 20);
  return { ...found, ...(await page.evaluate(() => window.moved)), errors: [...errors] };
}

test('a tab is lent again as it was at first, and only for the same options', async (t) => {
  const [browser, server] = await Promise.all([launchChromium(), serve({ routes: { '/': PAGE } })]);
  t.after(() => Promise.all([browser.close(), server.close()]));
  const tabs = createTabs(browser, () => {});

  const first = await tabs.borrow({});
  const { page } = first;
  const atFirst = await look(first, server.url);
  await page.setViewportSize({ width: 300, height: 300 });
  await page.keyboard.down('Shift');
  await page.mouse.down();
  await page.evaluate(() => {
    window.mark = true;
    history.pushState(null, '', '#further');
    scrollTo(0, 500);
    console.error('Left behind');
  });
  await first.giveBack();

  for (const options of [{ fresh: true }, { hasTouch: true }, { init: () => {} }]) {
    assert.notEqual((await tabs.borrow(options)).page, page);
  }
  const second = await tabs.borrow({});
  assert.equal(second.page, page);
  assert.deepEqual(await look(second, server.url), atFirst);
  assert.notEqual((await tabs.borrow({})).page, page, 'it is lent to one test at a time');
});
