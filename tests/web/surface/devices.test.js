// A trackpad, a pen, and a browser that is older than light-dark().
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { DIST } from '../../support/paths.js';
import {
  SMALL,
  assertClose,
  call,
  click,
  colourAt,
  documentWith,
  events,
  frames,
  nextEvent,
  oneCube,
  ready,
  until,
  useBrowser,
} from '../harness.js';

const camera = async (element) => (await call(element, 'snapshot')).camera;
const distance = async (element) => {
  const [x, y, z, ...target] = (await camera(element)).split(',').map(Number);
  return Math.hypot(x - target[0], y - target[1], z - target[2]);
};

const site = useBrowser({ reuse: true });

describe('a trackpad’s pinch', () => {
  /** Resolves to whether the page kept it from the browser. A delta of −100 spreads the fingers by e. */
  async function pinch(page, delta) {
    await page.evaluate(() => {
      window.pinched = new Promise((resolve) => {
        addEventListener('wheel', (event) => resolve(event.defaultPrevented), { passive: false });
      });
    });
    await frames(page); // The compositor learns of a wheel listener with the next frame.
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, delta);
    await page.keyboard.up('Control');
    return page.evaluate(() => window.pinched);
  }

  it('zooms the full-page demo as far as the fingers spread', async () => {
    const page = await site.visit('/?seed=7&paused', { viewport: { width: 500, height: 400 } });
    const element = await ready(page);
    const before = await distance(element);
    await page.mouse.move(250, 200);
    assert.equal(await pinch(page, -20), true);
    assertClose(before / (await distance(element)), Math.exp(0.2), 1e-3);
  });

  it('is the browser’s until a click engages the element, and then zooms, in Safari too', async () => {
    const page = await site.open(SMALL);
    const element = await oneCube(page);
    await page.mouse.move(200, 150);
    assert.equal(await pinch(page, -10), false);
    assert.equal(await distance(element), 10);

    await click(element, { x: 200, y: 150 });
    assert.equal(await pinch(page, -10), true);
    assertClose(await distance(element), 10 * Math.exp(-0.1), 1e-3);

    // Only Safari makes these events, so they are made here as it documents them.
    const kept = await element
      .locator('[part=canvas]')
      .evaluate((canvas) =>
        Object.entries({ gesturestart: 1, gesturechange: 0.8 }).map(
          ([type, scale]) =>
            !canvas.dispatchEvent(Object.assign(new Event(type, { cancelable: true }), { scale })),
        ),
      );
    assert.deepEqual(kept, [true, true]);
    assertClose(await distance(element), (10 * Math.exp(-0.1)) / 0.8, 1e-3);
  });
});

describe('a pen', () => {
  it('hovers, scrolls past without nudging the camera, and drags after a tap', async () => {
    const page = await site.open(`<body style="margin: 0">${SMALL}`, { fresh: true });
    const element = await oneCube(page);
    const session = await page.context().newCDPSession(page);
    const pen = (type, x, y, buttons) =>
      session.send('Input.dispatchMouseEvent', {
        ...{ type, x, y, buttons, pointerType: 'pen', clickCount: 1 },
        button: buttons || type === 'mouseReleased' ? 'left' : 'none',
      });
    const stroke = async (from, to) => {
      await pen('mousePressed', 200, from, 1);
      for (let y = from; y > to;) await pen('mouseMoved', 200, (y -= 8), 1);
      await pen('mouseReleased', 200, to, 0);
    };
    const touchAction = () =>
      element.locator('[part=canvas]').evaluate((node) => getComputedStyle(node).touchAction);

    const { hit } = await nextEvent(page, 'hover', () => pen('mouseMoved', 200, 150, 0));
    assert.equal(hit.id, 0);

    const start = await camera(element);
    await stroke(200, 152);
    assert.deepEqual([await camera(element), await events(page, 'pick')], [start, []]);
    assert.equal(await touchAction(), 'pan-y pinch-zoom');

    await nextEvent(page, 'pick', () => stroke(150, 150));
    // A pen that is lifted out of range leaves, as a mouse that moves away does.
    await pen('mouseMoved', 600, 500, 0);
    assert.equal(await touchAction(), 'none');
    await stroke(200, 152);
    assert.notEqual(await camera(element), start);
    await element.getByRole('button', { name: 'Done' }).click();
    assert.equal(await touchAction(), 'pan-y pinch-zoom');
  });
});

describe('without light-dark()', () => {
  const FILES = ['element.js', 'figures.js', 'index.html', 'tutorial.css'];

  /** The site as an older browser reads it: with that function's name unknown. */
  function serveOld(routes = {}) {
    const hide = (file) =>
      readFileSync(join(DIST, file), 'utf8').replaceAll('light-dark(', 'unknown(');
    const styles = readFileSync(join(DIST, 'index.html'), 'utf8').match(/(?<=href=")[\w-]+\.css/g);
    for (const file of [...FILES, ...(styles ?? [])]) routes[`/${file}`] = hide(file);
    return site.serve({ routes });
  }

  /** Runs in the page: the colours of everything in it, shadow roots included. */
  function allColours() {
    const names = ['color', 'background-color', 'border-top-color', 'fill', 'stroke'];
    const under = (root) =>
      [...root.querySelectorAll(':not(head, head *, script)')].flatMap((node) => {
        const style = getComputedStyle(node);
        const own = `${node.localName}: ${names.map((name) => style.getPropertyValue(name))}`;
        return [own, ...(node.shadowRoot ? under(node.shadowRoot) : [])];
      });
    return [...new Set(under(document))].sort();
  }

  const post = (scheme) =>
    documentWith(
      `<body style="color-scheme: ${scheme}">${SMALL}<ray-pick figure="error" paused></ray-pick>`,
    );
  const POSTS = {
    '/plain.html': post('normal'),
    '/light.html': post('light'),
    '/dark.html': post('dark'),
  };

  for (const [address, colorScheme] of [
    ['plain.html', 'dark'],
    ['light.html', 'dark'],
    ['dark.html', 'light'],
    ['index.html?seed=7&paused', 'light'],
    ['index.html?seed=7&paused&theme=dark', 'light'],
  ]) {
    it(`${address} has the same colours for a reader who prefers ${colorScheme}`, async () => {
      const servers = [await site.serve({ routes: POSTS }), await serveOld({ ...POSTS })];
      const pages = [];
      for (const { url } of servers) {
        const page = await site.visit(url + address, {
          colorScheme,
          viewport: { width: 420, height: 400 },
        });
        for (const element of await page.locator('ray-pick').all())
          await element.evaluate((node) => node.ready);
        pages.push(page);
      }
      const look = async (page) => ({
        sky: await colourAt(page.locator('ray-pick').first(), { x: 200, y: 3 }),
        colours: await page.evaluate(allColours),
      });
      let seen;
      await until(pages[0], async () => {
        seen = await Promise.all(pages.map(look));
        return seen[0].sky.some(Boolean) && JSON.stringify(seen[0]) === JSON.stringify(seen[1]);
      }).catch(() => assert.deepEqual(seen[1], seen[0]));
      assert.ok(seen[0].colours.length > 10);
    });
  }

  it('the tutorial has the same colours', async () => {
    const seen = [];
    for (const { url } of [site.server, await serveOld()]) {
      const options = {
        colorScheme: 'dark',
        init: () => delete window.customElements,
        expectErrors: true,
      };
      const page = await site.visit(`${url}tutorial.html`, options);
      seen.push(await page.evaluate(allColours));
    }
    assert.deepEqual(seen[1], seen[0]);
    assert.ok(seen[0].length > 10);
  });
});
