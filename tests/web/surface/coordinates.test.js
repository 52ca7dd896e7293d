// A real click on P's pixel gives P, wherever and however the page has put the element.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  FULL,
  P,
  assertClose,
  assertP,
  call,
  click,
  clickWindow,
  colourAt,
  drawn,
  isGold,
  oneCube,
  tap,
  until,
  useBrowser,
} from '../harness.js';

const FILLING = '<ray-pick paused style="height: 100%"></ray-pick>';
const canvasSize = (element) =>
  element.evaluate((node) => {
    const { width, height } = node.shadowRoot.querySelector('canvas');
    return `${width}x${height}`;
  });

describe('a click on P', () => {
  const site = useBrowser({ reuse: true });

  for (const ratio of [1, 1.25, 2, 3]) {
    it(`at a device pixel ratio of ${ratio}, on a canvas with that many pixels`, async () => {
      const element = await oneCube(await site.open(FULL, { deviceScaleFactor: ratio }));
      const detail = await click(element, P);
      assertP(detail);
      assertClose([detail.x, detail.y], [P.x, P.y], 1e-4);
      const size = `${800 * ratio}x${600 * ratio}`;
      await until(element.page(), async () => (await canvasSize(element)) === size);
    });
  }

  it('after the ratio changes twice while the page is open', async () => {
    const page = await site.open(FULL, { fresh: true });
    const element = await oneCube(page);
    const session = await page.context().newCDPSession(page);
    for (const [ratio, width] of [
      [2, 901],
      [1.5, 902],
    ]) {
      const metrics = { width, height: 700, deviceScaleFactor: ratio, mobile: false };
      await session.send('Emulation.setDeviceMetricsOverride', metrics);
      const size = `${800 * ratio}x${600 * ratio}`;
      await until(page, async () => (await canvasSize(element)) === size);
      assertP(await click(element, P));
    }
  });

  it('keeps the fraction of a pixel', async () => {
    const element = await oneCube(await site.open(FULL, { deviceScaleFactor: 2 }));
    assertClose((await click(element, { x: 433, y: 300 })).hit.point, [0.99, 0, 1]);
    assert.equal((await click(element, { x: 433.5, y: 300.5 })).hit, null);
  });

  it('as a tap', async () => {
    assertP(await tap(await oneCube(await site.open(FULL, { hasTouch: true })), P));
  });

  it('in a scrolled container on a scrolled page', async () => {
    const page = await site.open(`<body style="margin: 0"><div style="height: 1000px"></div>
      <div id="box" style="width: 600px; height: 400px; overflow: auto">
        <div style="padding: 500px 300px; width: 800px">${FULL}</div>
      </div><div style="height: 1000px"></div>`);
    const element = await oneCube(page);
    await page.evaluate(() => {
      scrollTo(0, 950);
      document.getElementById('box').scrollTo(350, 620);
    });
    assertP(await clickWindow(page, { x: 300 - 350 + P.x, y: 50 + 500 - 620 + P.y }));
    assertP({ hit: await call(element, 'pick', P.x, P.y) });
  });

  it('inside a border and padding', async () => {
    const style = 'width: 800px; height: 600px; border: 7px solid; padding: 11px 23px';
    const page = await site.open(`<ray-pick paused style="${style}"></ray-pick>`);
    await oneCube(page);
    assertP(await clickWindow(page, { x: 8 + 7 + 23 + P.x, y: 8 + 7 + 11 + P.y }));
  });

  it('inside a border and padding on the canvas part', async () => {
    const page = await site.open(`<ray-pick paused style="width: 830px; height: 624px"></ray-pick>
      <style>::part(canvas) { border: 4px solid; padding: 6px 20px 10px 2px }</style>`);
    await oneCube(page);
    assertP(await clickWindow(page, { x: 8 + 4 + 2 + P.x, y: 8 + 4 + 6 + P.y }));
  });

  // The box's centre is at (400, 300) in the window, and P is (20, −10) from it.
  const turned = (degrees, scale) => {
    const [sin, cos] = [Math.sin, Math.cos].map((f) => scale * f((degrees * Math.PI) / 180));
    return { x: 400 + 20 * cos + 10 * sin, y: 300 + 20 * sin - 10 * cos };
  };
  for (const [style, at] of [
    ['scale: 0.5', turned(0, 0.5)],
    ['rotate: 30deg', turned(30, 1)],
    ['rotate: 180deg', turned(180, 1)],
    ['transform: rotate(-70deg) scale(0.75)', turned(-70, 0.75)],
    ['scale: -1 1', { x: 380, y: 290 }],
    ['zoom: 0.5', { x: 210, y: 145 }],
  ]) {
    it(`under an ancestor with ${style}`, async () => {
      const page = await site.open(
        `<body style="margin: 0"><div style="width: 800px; ${style}">${FULL}</div>`,
      );
      await oneCube(page);
      assertP(await clickWindow(page, at), 1e-3);
    });
  }

  for (const [name, style] of [
    ['is resized alone', 'width: 400px; height: 500px'],
    ['starts at 0 × 0', 'width: 0; height: 0'],
    ['starts with display: none', 'display: none'],
  ]) {
    it(`in a container that ${name}`, async () => {
      const page = await site.open(`<div id="box" style="${style}">${FILLING}</div>`);
      const element = await oneCube(page);
      // No frame passes between the resize and this pick.
      const hit = await element.evaluate((node, { x, y }) => {
        node.parentElement.style.cssText = 'width: 800px; height: 600px';
        return node.pick(x, y);
      }, P);
      assertP({ hit });
      await drawn(element);
      assertP(await click(element, P));
      assert.equal(await canvasSize(element), '800x600');
    });
  }

  it('inside another element’s shadow root, whose page still hears the event', async () => {
    const page = await site.open(`<div><template shadowrootmode="open">${FULL}</template></div>`);
    const element = await oneCube(page);
    await page.evaluate(() =>
      document.addEventListener('pick', (event) => (window.heard = event.detail)),
    );
    await click(element, P);
    assertP(await page.evaluate(() => window.heard));
  });

  it('on each of two elements, of which only that one is highlighted', async () => {
    const page = await site.open(FULL + FULL, { viewport: { width: 900, height: 1250 } });
    const first = await oneCube(page, 'ray-pick >> nth=0');
    const second = await oneCube(page, 'ray-pick >> nth=1');
    const onFace = { x: 380, y: 320 };
    assertP(await click(second, P));
    await until(page, async () => isGold(await colourAt(second, onFace)));
    await drawn(first);
    assert.ok(!isGold(await colourAt(first, onFace)));
    assertP(await click(first, P));
  });
});
