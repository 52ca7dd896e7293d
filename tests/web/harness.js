// One browser and one server for a file of tests, and the scene that most of them click on.
import assert from 'node:assert/strict';
import { after, afterEach, before } from 'node:test';
import { launchChromium } from '../support/chromium.js';
import { boxOf, evaluate } from '../support/locators.js';
import { serve } from '../support/server.js';
import { createTabs } from '../support/tabs.js';

const TIMEOUT_MS = 60_000;

export const SCRIPT = '<script type="module" src="/element.js"></script>';

/** A small element whose picture is still, so that software WebGL has little to do. */
export const SMALL = '<ray-pick seed="7" paused style="width: 400px; height: 300px"></ray-pick>';

/** The size at which P's pixel is defined. */
export const FULL = '<ray-pick paused style="width: 800px; height: 600px"></ray-pick>';

export const CAMERA = { position: [0, 0, 10], fov: 90, near: 0.1, far: 100, handedness: 'right' };

/**
 * One cube at the origin, seen by CAMERA at 800 × 600. Its front face is 9 units away, where a unit
 * is 300 / 9 pixels, so 20 pixels right and 10 up from the centre is (0.6, 0.3, 1).
 */
export const P = { x: 420, y: 290, point: [0.6, 0.3, 1], distance: Math.hypot(0.6, 0.3, 9) };

export function documentWith(body, { head = SCRIPT, lang = 'en' } = {}) {
  return `<!doctype html><html lang="${lang}"><head><meta charset="utf-8"><title>Host</title>
    <meta name="viewport" content="width=device-width, initial-scale=1">${head}</head>
    <body>${body}</body></html>`;
}

/** Runs in each page before its own scripts: records the element's events, for `events()`. */
function recordEvents() {
  const log = { pick: [], hover: [], error: [] };
  Object.defineProperty(window, Symbol.for('events'), { value: log });
  for (const type of Object.keys(log)) {
    const record = ({ detail }) => {
      if (!detail) return;
      const { error } = detail;
      log[type].push(error ? { name: error.name, message: error.message } : detail);
    };
    window.addEventListener(type, record, { capture: true });
  }
}

/**
 * Call once in a file. After each test its pages are closed, and an uncaught error fails it.
 *
 * With `reuse`, a page is cleared instead, for the next test that asks for the same options. A test
 * that leaves more on it (a route, an emulation, a clock, a held key) must then ask for `fresh: true`.
 */
export function useBrowser({ reuse = false, ...serverOptions } = {}) {
  let browser;
  let tabs;
  const opened = [];
  const servers = [];
  let pageCount = 0;

  const site = {
    server: undefined,

    /** Another server, closed after the test. */
    async serve(options) {
      const server = await serve(options);
      servers.push(server);
      return server;
    },

    /** Opens an address, or a path on the server. Other options are those of `tabs.borrow`. */
    async visit(address, { expectErrors = false, waitUntil, ...options } = {}) {
      const { page, errors, giveBack } = await tabs.borrow({ fresh: !reuse, ...options });
      opened.push({ giveBack, errors: expectErrors ? [] : errors });
      await page.goto(new URL(address, site.server.url).href, { waitUntil });
      return page;
    },

    /** Opens a page with this body, which loads the element unless `head` says otherwise. */
    open(body, { head, lang, ...options } = {}) {
      const path = `/host-${pageCount++}.html`;
      site.server.routes[path] = documentWith(body, { head, lang });
      return site.visit(path, options);
    },
  };

  before(async () => {
    site.server = await serve(serverOptions);
    browser = await launchChromium();
    tabs = createTabs(browser, (context) => {
      context.setDefaultTimeout(TIMEOUT_MS);
      return context.addInitScript(recordEvents);
    });
  });
  afterEach(async () => {
    const errors = opened.flatMap((entry) => entry.errors);
    await Promise.all(opened.splice(0).map(({ giveBack }) => giveBack()));
    await Promise.all(servers.splice(0).map((server) => server.close()));
    assert.deepEqual(errors, []);
  });
  after(async () => {
    await browser?.close();
    await site.server?.close();
  });
  return site;
}

/** Resolves to a locator for the element, once its methods can be called. */
export async function ready(page, selector = 'ray-pick') {
  const element = page.locator(selector);
  await element.evaluate(async (node) => {
    await customElements.whenDefined('ray-pick');
    await node.ready;
  });
  return element;
}

export function call(element, method, ...args) {
  return evaluate(element, (node, [name, given]) => node[name](...given), [method, args]);
}

export function thrownBy(element, method, ...args) {
  return evaluate(
    element,
    (node, [name, given]) => {
      try {
        node[name](...given);
        return 'nothing';
      } catch (error) {
        return String(error);
      }
    },
    [method, args],
  );
}

export function set(element, properties) {
  return evaluate(element, (node, given) => void Object.assign(node, given), properties);
}

/** As `ready`, with P's cube and camera. */
export async function oneCube(page, selector) {
  const element = await ready(page, selector);
  await call(element, 'setCubes', [{ position: [0, 0, 0] }]);
  await call(element, 'setCamera', CAMERA);
  return element;
}

export function events(page, type) {
  return page.evaluate((name) => window[Symbol.for('events')][name], type);
}

/** Runs `action`, and resolves to the detail of the next event of that type. */
export async function nextEvent(page, type, action) {
  const { length } = await events(page, type);
  await action();
  await page.waitForFunction(
    ([name, count]) => window[Symbol.for('events')][name].length > count,
    [type, length],
  );
  return (await events(page, type))[length];
}

/** Where a pixel of an untransformed element's drawn area is in the window. */
export async function inWindow(element, { x, y }) {
  const box = await boxOf(element.locator('[part=canvas]').first());
  return { x: box.x + x, y: box.y + y };
}

/** A real click at a position in the window. Resolves to the `pick` event's detail. */
export function clickWindow(page, { x, y }) {
  return nextEvent(page, 'pick', () => page.mouse.click(x, y));
}

export async function click(element, pixel) {
  return clickWindow(element.page(), await inWindow(element, pixel));
}

export async function tap(element, pixel) {
  const { x, y } = await inWindow(element, pixel);
  return nextEvent(element.page(), 'pick', () => element.page().touchscreen.tap(x, y));
}

export async function drag(element, from, to) {
  const { mouse } = element.page();
  const [start, end] = [await inWindow(element, from), await inWindow(element, to)];
  await mouse.move(start.x, start.y);
  await mouse.down();
  await mouse.move(end.x, end.y, { steps: 4 });
  await mouse.up();
}

/** Real fingers, each moving `[from, to]` in the window. `whileDown` runs before they lift. */
export async function swipe(page, fingers, whileDown) {
  const session = await page.context().newCDPSession(page);
  const send = (type, share) => {
    const touchPoints = fingers.map(([from, to], id) => ({
      id,
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
    }));
    return session.send('Input.dispatchTouchEvent', { type, touchPoints });
  };
  await send('touchStart', 0);
  for (let step = 1; step <= 6; step++) await send('touchMove', step / 6);
  await whileDown?.();
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await session.detach();
}

/** Waits for some animation frames: the time in which something that should not happen would. */
export function frames(page, count = 5) {
  return page.evaluate(async (remaining) => {
    while (remaining-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

/** Resolves to the first truthy result of `check`, which runs in Node once a frame. */
export async function until(page, check) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    const result = await check();
    if (result) return result;
    assert.ok(Date.now() < deadline, `never became true: ${check}`);
    await frames(page, 1);
  }
}

/** The red, green and blue that were drawn at a CSS pixel. */
export function colourAt(element, pixel) {
  return evaluate(
    element,
    (node, { x, y }) => {
      const canvas = node.shadowRoot.querySelector('canvas');
      const scale = canvas.width / canvas.clientWidth;
      // It may be the WebGL canvas, which has no 2D context.
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      if (scale > 0) context.drawImage(canvas, -Math.floor(x * scale), -Math.floor(y * scale));
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    },
    pixel,
  );
}

export const isGold = ([red, green, blue]) => red > blue + 50 && green > blue + 20;

/** Waits for a picture with more in it than a background. */
export function drawn(element) {
  return until(element.page(), () =>
    evaluate(element, (node) => {
      const canvas = node.shadowRoot.querySelector('canvas');
      if (!canvas?.width) return false;
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      context.drawImage(canvas, 0, 0);
      const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
      let [least, most] = [255, 0];
      for (let red = 0; red < data.length && most - least <= 40; red += 4) {
        least = Math.min(least, data[red]);
        most = Math.max(most, data[red]);
      }
      return most - least > 40;
    }),
  );
}

/** A whole pixel well inside some object that `wanted` describes, and clear of the controls. */
export async function findPixel(element, wanted = { kind: 'cube' }) {
  const found = await evaluate(
    element,
    (node, description) => {
      const canvas = node.shadowRoot.querySelector('[part=canvas]');
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const matches = (hit) => Object.entries(description).every(([key, is]) => hit?.[key] === is);
      for (let y = 8; y < height; y += 2) {
        for (let x = 8; x < width; x += 2) {
          const hit = node.pick(x, y);
          if (!matches(hit)) continue;
          const same = (near) => near?.id === hit.id && near.kind === hit.kind;
          const ring = [-2, 2].flatMap((d) => [node.pick(x + d, y), node.pick(x, y + d)]);
          const isClear = node.shadowRoot.elementFromPoint(left + x, top + y) === canvas;
          if (ring.every(same) && isClear) return { x, y, hit };
        }
      }
      return null;
    },
    wanted,
  );
  assert.ok(found, `nothing like ${JSON.stringify(wanted)} can be seen`);
  return found;
}

export function assertClose(actual, expected, tolerance = 1e-6) {
  const [got, wanted] = [[actual].flat(), [expected].flat()];
  const close = wanted.every((value, i) => Math.abs(got[i] - value) <= tolerance);
  assert.ok(
    got.length === wanted.length && close,
    `${actual} is not within ${tolerance} of ${expected}`,
  );
}

export function assertP({ hit }, tolerance) {
  assert.deepEqual([hit?.kind, hit?.id], ['cube', 0]);
  assertClose(hit.point, P.point, tolerance);
  assertClose(hit.distance, P.distance, tolerance);
}

/** The main path: it draws, and a real click on a cube names that cube. */
export async function assertPicks(element) {
  await drawn(element);
  const { x, y, hit } = await findPixel(element);
  await element.locator('[part=canvas]').click({ position: { x, y } });
  await element.locator('[part=overlay].has-hit').waitFor();
  assert.match(await element.locator('[part=overlay]').innerText(), RegExp(`^\\S+ ${hit.id}\\b`));
}

/** Waits for the camera or ship to stop, and resolves to where. */
export async function atRest(element, name) {
  let last;
  return until(element.page(), async () => {
    const before = last;
    await frames(element.page(), 3);
    last = (await call(element, 'snapshot'))[name];
    return last === before && last;
  });
}
