// What keeps a reader's function apart rests on the browser, so it is tried in all three.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BROWSERS, openBrowser } from '../support/browsers.js';
import { until } from '../support/processes.js';
import { serve } from '../support/server.js';

/** Each way of reaching `url` is tried on line 2, and the outcomes are thrown from line 6. */
const reachFor = (
  url,
) => `const attempt = (way) => { try { way(); return 'reached'; } catch { return 'refused'; } };
const ways = [() => importScripts('${url}.js'), () => { const r = new XMLHttpRequest(); r.open('GET', '${url}', false); r.send(); }];
fetch('${url}', { mode: 'no-cors' }).catch(() => {});
const outcomes = ways.map(attempt);
function rayAt() {
  throw new Error([origin, typeof document, ...outcomes].join(' '));
}`;

for (const name of BROWSERS) {
  test(`${name}: a function has no page, origin or network, and is stopped if it loops`, async (t) => {
    const server = await serve({ routes: { '/outside': 'reached', '/outside.js': '' } });
    t.after(() => server.close());
    const browser = await openBrowser(name);
    t.after(() => browser.close());
    await browser.open(`${server.url}doctor.html?lang=en#v=1&code=`);

    const textOf = (selector) =>
      browser.evaluate((s) => document.querySelector(s)?.textContent ?? '', selector);
    async function run(code) {
      await until('the editor', async () => (await textOf('.primary')) === 'Run');
      const [x, y] = await browser.evaluate(async (text) => {
        const editor = document.getElementById('code');
        editor.value = text;
        editor.dispatchEvent(new Event('input'));
        await new Promise((resolve) => setTimeout(resolve));
        const button = document.querySelector('.primary');
        button.scrollIntoView({ block: 'center' });
        const box = button.getBoundingClientRect();
        return [box.x + 20, box.y + 10];
      }, code);
      await browser.click(x, y);
      return until('the fault', () => textOf('#code-fault'));
    }

    assert.match(
      await run(reachFor(`${server.url}outside`)),
      /^Line 6 .*null undefined refused refused/,
    );
    assert.match(await run('\n\nconst = 1;'), /^Line 3 .*SyntaxError/);
    assert.match(await run('for (;;);'), /stopped after 2 seconds/);
    assert.deepEqual(
      server.requests.filter((path) => path.startsWith('/outside')),
      [],
    );
  });
}
