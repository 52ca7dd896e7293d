// doctor.html, by both ways in.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import axe from 'axe-core';
import { codeBlock } from '../support/docs.js';
import { useBrowser } from '../web/harness.js';

const STRICT = {
  'Content-Security-Policy': codeBlock('docs/embedding.md', 'Content Security Policy').trim(),
};
const WIDE = { viewport: { width: 1000, height: 700 } };
const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } };

const answerOf = (page) => page.locator('.answer [aria-live]');
const says = (page, text) => answerOf(page).filter({ hasText: text }).waitFor();
const button = (page, name) => page.getByRole('button', { name });
const linkWith = (parts) => `doctor.html#${new URLSearchParams({ v: 1, ...parts })}`;

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
    [],
  );
}

/** The middles of the screen drawing's shapes, in widths of the user's viewport from its corner. */
function middles(page, selector) {
  return page.locator(`.screen ${selector}`).evaluateAll((shapes) => {
    const viewport = document.querySelector('.screen rect').getBBox();
    return shapes.map((shape) => {
      const { x, y, width, height } = shape.getBBox();
      return [x + width / 2 - viewport.x, y + height / 2 - viewport.y].map(
        (n) => n / viewport.width,
      );
    });
  });
}

async function run(page, code, answer) {
  await page.locator('#code').fill(code);
  await button(page, 'Run').click();
  await says(page, answer);
}

describe('the doctor’s page', () => {
  const site = useBrowser();

  it('opens on a worked case under the strict policy, and has one for each way of printing', async () => {
    const server = await site.serve({ headers: STRICT });
    const page = await site.visit(`${server.url}doctor.html`, WIDE);
    await says(page, 'Your viewport starts 96 px lower');
    assert.match(await page.locator('.change ins').innerText(), /clientY - viewport\.y/);

    const [[x, y], [ghostX, ghostY]] = [
      (await middles(page, '.cube'))[0],
      (await middles(page, '.ghost'))[0],
    ];
    assert.ok(Math.hypot(800 * x - 612, 800 * y - 208) < 8, 'the cube is under its pixel');
    assert.ok(Math.hypot(ghostX - x, 800 * (y - ghostY) - 96) < 1, 'its outline is 96 px higher');
    await page.getByRole('radio', { name: '2' }).click();
    await page.locator('.comparison .wrong', { hasText: '-0.6744' }).waitFor();

    const loaded = server.requests.length;
    for (const [label, answer] of [
      ['three.js: wrong since the camera moved', 'a camera that stood at (0, 2, 10)'],
      ['Unity: wrong towards the sides', 'an aspect of 1.33'],
      ['NumPy: two mistakes at once', /y is not flipped.*pixel ratio of 1\.25/],
      ['Bare numbers: one click is too few', 'Add the ray at pixel (632, 120)'],
    ]) {
      await page.getByLabel('Worked cases').selectOption({ label });
      await says(page, answer);
    }
    assert.equal(await page.locator('.ghost polygon').count(), 0, 'an open case draws no guess');
    await page.locator('#rays').press('Control+End');
    await page.keyboard.type('\n632 120 0 0 10 0.3887 0.3016 -0.8706');
    await says(page, 'Your rays are right');
    assert.deepEqual(server.requests.slice(loaded), []);
    assert.ok(!server.requests.includes('/app.wasm'));
  });

  it('names the line of a fault, offers the other reading, and keeps a case in its link', async () => {
    const page = await site.visit(codeBlock('docs/doctor.md', 'Links').trim(), {
      ...WIDE,
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await says(page, 'The y axis is not flipped');
    await page.getByLabel('Pixels count from').selectOption('bottom');
    await says(page, 'Your rays are right');

    await page.locator('#camera').fill('fov 60\nposition 0 0\ntarget 0 0 0');
    await says(page, 'Camera · Line 2 · The position takes 3 numbers');
    assert.equal(await page.locator('.gutter .faulty').innerText(), '2');
    await page.locator('#camera').fill('0 0 0 0 0 0 60');
    await says(page, 'The target must differ from the position');

    await page.locator('#camera').fill('0 0 -10 0 0 0 60\n<img src=x> 7');
    await page.locator('#rays').fill('600 150 0,35 -0,26 0,90');
    await says(page, 'Your rays are right');
    await button(page, 'Read as 0 and 5').click();
    const separated = page.locator('.understood td', { hasText: '26, 0, 90' });
    await separated.waitFor();
    await button(page, 'Copy link').click();
    await page.getByText('Link copied').waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());

    await button(page, 'Clear').click();
    await says(page, 'Give the width and height');
    await page.goBack();
    await separated.waitFor();
    assert.equal(page.url(), link);
    await page.reload();
    await button(page, 'Read as 0.5').waitFor();
    assert.equal(await page.locator('main img').count(), 0);
    await assertAccessible(page);
  });

  it('runs a function only when asked, and shows its errors with their line', async () => {
    const server = await site.serve();
    const page = await site.visit(`${server.url}doctor.html`, WIDE);
    await page.getByLabel('Write your function').click();
    const listing = await page.locator('#code').inputValue();
    await run(page, listing, 'Your rays are right');
    await run(page, listing.replace('v, 0)', 'v, 1)'), 'The direction has w = 1');
    await page.getByLabel('Axes').selectOption('left');
    await says(page, 'Run it again');

    await run(page, 'function rayAt() {\n  const a = ;\n}', /Line 2 · .*SyntaxError/);
    await run(
      page,
      'function rayAt() {\n\n  return missing;\n}',
      /Line 3 · .*missing is not defined/,
    );
    await run(page, 'function rayAt() {\n  if (true) {\n\n\n}\n', /Line 5 · .*SyntaxError/);
    await run(page, 'function pick() {}', 'no function called rayAt');
    await run(
      page,
      'export const rayAt = () => ({ direction: [0, NaN, 1] });',
      /rayAt\(672, 144\)\.direction\[1\].*NaN/,
    );
    await run(page, 'function rayAt() { for (;;); }', 'stopped after 2 seconds');
    assert.equal(await page.locator('iframe').count(), 0);
    await button(page, 'Back to the listing').click();
    await page.locator('#code').press('Control+Enter');
    await says(page, 'Your rays are right');

    const before = server.requests.length;
    await page.goto('about:blank');
    await page.goto(server.url + linkWith({ code: listing }));
    await says(page, 'Press Run');
    await assertAccessible(page);
    assert.ok(!server.requests.slice(before).includes('/doctor-sandbox.html'));
  });

  it('says so when the host’s policy keeps a function from running', async () => {
    const server = await site.serve({ headers: STRICT });
    const page = await site.visit(server.url + linkWith({ code: 'let a;' }), {
      expectErrors: true,
    });
    await page.clock.install();
    await button(page, 'Run').click();
    await page.locator('iframe').waitFor({ state: 'attached' });
    await page.clock.fastForward('01:00');
    await says(page, 'content security policy forbids its script');
  });

  it('answers in Chinese on a phone, and recovers from a failed download', async () => {
    const routes = { '/doctor.wasm': (_, response) => response.writeHead(503).end() };
    const server = await site.serve({ routes });
    const options = { ...PHONE, colorScheme: 'dark', expectErrors: true };
    const page = await site.visit(`${server.url}doctor.html?lang=zh`, options);
    await says(page, 'doctor.wasm 加载失败');
    delete routes['/doctor.wasm'];
    await button(page, '重试').tap();
    await says(page, '靠下 96 像素');

    await page.getByLabel('示例', { exact: true }).selectOption({ index: 4 });
    await says(page, '像素比 1.25');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.equal(
      await page.locator('.remedy a').first().getAttribute('href'),
      'tutorial.html?lang=zh#no-y-flip',
    );
    await assertAccessible(page);

    await page.getByLabel('编写函数').tap();
    assert.match(await page.locator('#code').inputValue(), /\/\/ 1\. \p{Script=Han}/u);
    await button(page, '运行').tap();
    await says(page, '你的射线是对的');
    await page.waitForFunction(
      () => document.querySelector('.answer h2').getBoundingClientRect().top >= 0,
    );
    await page.getByLabel('English').tap();
    await says(page, /^The answer.*Your rays are right/);
    assert.equal(new URL(page.url()).search, '?lang=en');
  });
});
