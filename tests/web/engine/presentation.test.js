// Which element shows the WebGL canvas, how the others get their pictures, and the first frame.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { isPicture, loseContext, watchGraphics } from '../graphics.js';
import { SMALL, call, click, frames, oneCube, ready, set, until, useBrowser } from '../harness.js';

const tag = (id, more = 'paused') =>
  `<ray-pick id="${id}" seed="7" ${more} style="float: left; width: 300px; height: 240px"></ray-pick>`;
const picture = (element) => element.evaluate((node) => window.pictureOf(node));
const read = (page, name) => page.evaluate((key) => window[key], name);
const shows = (element, isWebGl) =>
  until(element.page(), async () => {
    const shown = await picture(element);
    return isPicture(shown) && shown.isWebGl === isWebGl;
  });

/** The colours on the screen at some pixels of the window. */
async function onScreen(page, ...pixels) {
  const png = (await page.screenshot()).toString('base64');
  return page.evaluate(
    async ([data, points]) => {
      const image = await createImageBitmap(await (await fetch(`data:;base64,${data}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return points.map((at) => [...context.getImageData(...at, 1, 1).data.subarray(0, 3)]);
    },
    [png, pixels],
  );
}

const site = useBrowser({ reuse: true });

describe('the WebGL canvas', () => {
  const open = (body, options) => site.open(body, { init: watchGraphics, ...options });

  it('is shown itself by a lone element, which copies nothing', async () => {
    const page = await open(tag('a', ''));
    const element = await ready(page);
    await shows(element, true);
    await click(element, { x: 150, y: 120 });
    await element.evaluate((node) => (node.style.width = '320px'));
    await until(page, async () => (await picture(element)).width === 320);
    await frames(page);
    assert.deepEqual([await read(page, 'copies'), await read(page, 'waits')], [0, []]);
  });

  it('goes to the element in use with no blank moment, and the others never wait', async () => {
    const page = await open(tag('a', '') + tag('b', ''));
    const [a, b] = [await ready(page, '#a'), await ready(page, '#b')];
    await until(page, async () => isPicture(await picture(a)) && isPicture(await picture(b)));
    // An observer runs before the browser paints, so it sees whatever a reader could.
    await page.evaluate(() => {
      window.swaps = [];
      for (const element of document.querySelectorAll('ray-pick')) {
        const observer = new MutationObserver(() => window.swaps.push(window.pictureOf(element)));
        observer.observe(element.shadowRoot.querySelector('[part=canvas]'), { childList: true });
      }
    });

    for (const [used, other] of [
      [b, a],
      [a, b],
      [b, a],
    ]) {
      await used.hover();
      await shows(used, true);
      await shows(other, false);
    }
    const copies = await read(page, 'copies');
    await until(page, async () => (await read(page, 'copies')) > copies + 3);
    await shows(b, true);

    const swaps = await read(page, 'swaps');
    assert.ok(swaps.length >= 4 && swaps.every(isPicture), JSON.stringify(swaps));
    assert.deepEqual(await read(page, 'waits'), []);
    assert.equal(await page.evaluate(() => window.contexts.length), 1);
  });

  it('goes to the element that moves, and on when its holder is removed', async () => {
    const page = await open(tag('a') + tag('b') + tag('c'));
    const [a, b] = [await ready(page, '#a'), await ready(page, '#b')];
    for (const [moving, still] of [
      [a, b],
      [b, a],
    ]) {
      await set(still, { paused: true });
      await set(moving, { paused: false });
      await shows(moving, true);
      await shows(still, false);
    }
    await b.evaluate((node) => node.remove());
    await set(a, { seed: 8 });
    await shows(a, true);
  });

  it('looks the same as a copy, under the author’s ::part(canvas) styles too', async () => {
    const style = `<style>body { margin: 0 } ::part(canvas) { border: 6px solid rgb(255 0 0 / 50%);
      padding: 6px; background: lime; filter: invert(1) }</style>`;
    const page = await open(style + tag('a') + tag('b'));
    const [a, b] = [await oneCube(page, '#a'), await oneCube(page, '#b')];
    // Two still views may both be left with copies, so one draws until it has the WebGL canvas.
    await until(page, async () => {
      await call(b, 'setCubes', [{ position: [0, 0, 0] }]);
      await frames(page);
      const [copy, shown] = [await picture(a), await picture(b)];
      return copy.colours > 20 && shown.colours > 20 && !copy.isWebGl && shown.isWebGl;
    });

    const probes = (left) => [3, 9, 150].map((x) => [left + x, 120]);
    const [border, padding, cube] = await until(page, async () => {
      const colours = await onScreen(page, ...probes(0), ...probes(300));
      return `${colours.slice(0, 3)}` === `${colours.slice(3)}` && colours;
    });
    assert.deepEqual(padding, [255, 0, 255]);
    assert.ok(Math.abs(border[0] - 127) < 3 && border[2] === 255, `the border is ${border}`);
    assert.ok(cube[0] > cube[2] + 25, `${cube} is not an inverted blue`);
  });

  it('is under one rounded clip, since each costs a pass over the picture', async () => {
    const element = await ready(await open(tag('a')));
    const clips = await element.evaluate(({ shadowRoot }) => {
      const found = [];
      // The demo is positioned against the frame, so nothing between them clips it.
      const demo = shadowRoot.querySelector('.demo');
      for (let box = demo.querySelector('canvas'); demo.contains(box); box = box.parentNode) {
        const { overflowX, overflowY, borderTopLeftRadius } = getComputedStyle(box);
        const cuts = overflowX !== 'visible' && overflowY !== 'visible';
        if (cuts && borderTopLeftRadius !== '0px') found.push(box.part.value || box.className);
      }
      return found;
    });
    assert.deepEqual(clips, ['canvas']);
  });

  it('is as sharp as the screen under a scale that changes', async () => {
    const page = await open(`<div style="scale: 1.48; transform-origin: 0 0">${tag('a')}</div>`);
    const element = await ready(page);
    const hasWidth = (width) => until(page, async () => (await picture(element)).width === width);
    await hasWidth(444);
    await page.evaluate(() => (document.querySelector('div').style.scale = 2));
    await hasWidth(600);
    await page.evaluate(() => {
      Object.assign(document.querySelector('div').style, { transition: 'scale 0.2s', scale: 1.2 });
    });
    await hasWidth(360);
  });
});

/** Runs in the page: a driver that cannot compile in the background, so nothing is compiled ahead. */
function withoutParallelCompile() {
  const gl = WebGL2RenderingContext.prototype;
  const { getExtension } = gl;
  gl.getExtension = function (name) {
    return name === 'KHR_parallel_shader_compile' ? null : getExtension.call(this, name);
  };
}

/** Runs in the page: a driver with both extensions, which finishes compiling when it is told to. */
function withExtensions() {
  const gl = WebGL2RenderingContext.prototype;
  const { getExtension, getProgramParameter, drawElementsInstanced } = gl;
  const COMPLETION_STATUS = 0x91b1;
  Object.assign(window, { compiled: false, polls: 0, waited: false, convention: null, draws: [] });
  gl.getExtension = function (name) {
    if (name === 'KHR_parallel_shader_compile') return {};
    if (name !== 'WEBGL_provoking_vertex') return getExtension.call(this, name);
    this.canvas.addEventListener('webglcontextlost', () => (window.convention = null));
    const provokingVertexWEBGL = (mode) => (window.convention = mode);
    return { FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL };
  };
  gl.getProgramParameter = function (program, name) {
    if (name === COMPLETION_STATUS) return ++window.polls && window.compiled;
    window.waited ||= !window.compiled;
    return getProgramParameter.call(this, program, name);
  };
  gl.drawElementsInstanced = function (...given) {
    window.draws.push(window.convention);
    drawElementsInstanced.apply(this, given);
  };
}

describe('programs', () => {
  it('are compiled only when a picture needs them', async () => {
    const page = await site.open(SMALL.replace('paused', 'paused cubes="40"'), {
      init: `(${watchGraphics})(); (${withoutParallelCompile})()`,
    });
    const element = await ready(page);
    await shows(element, true);
    await until(page, async () => (await read(page, 'links')) >= 4);
    await frames(page);
    assert.equal(await read(page, 'links'), 4, 'cubes, ship, ground and shadows');
    await set(element, { test: 'sphere' });
    await until(page, async () => (await read(page, 'links')) === 5);
  });

  it('are one for the first frame, which is shown before the others are compiled', async () => {
    const countLinks = () => {
      window.linksByFrame = [];
      const gl = WebGL2RenderingContext.prototype;
      const { clear } = gl;
      // A message is taken only after the frame has been handed on.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => window.linksByFrame.push(window.links);
      gl.clear = function (mask) {
        port2.postMessage(null);
        clear.call(this, mask);
      };
    };
    const page = await site.open(SMALL, {
      init: `(${watchGraphics})(); (${withoutParallelCompile})(); (${countLinks})()`,
    });
    await until(page, async () => (await read(page, 'linksByFrame')).length >= 2);
    assert.deepEqual(await read(page, 'linksByFrame'), [1, 4]);
  });

  it('are polled where the driver allows, and take the first vertex, after a loss too', async () => {
    const page = await site.open(SMALL, { init: `(${watchGraphics})(); (${withExtensions})()` });
    const element = await ready(page);
    await until(page, async () => (await read(page, 'polls')) > 3);
    assert.equal(await read(page, 'links'), 4, 'the same four, side by side');
    assert.deepEqual([await read(page, 'waited'), await read(page, 'draws')], [false, []]);
    await page.evaluate(() => (window.compiled = true));
    await shows(element, true);

    for (const restored of [true, false]) {
      await page.evaluate(loseContext);
      if (restored) await page.evaluate(() => window.loser.restoreContext());
      await call(element, 'setCamera', { position: [0, 5, restored ? -30 : -35] });
      await shows(element, true);
    }
    assert.deepEqual([...new Set(await read(page, 'draws'))], [0x8e4d]);
  });
});
