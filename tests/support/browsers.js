// Chromium, Firefox and WebKit behind one small interface, for what all three must do.
import { once } from 'node:events';
import { createServer } from 'node:net';
import puppeteer from 'puppeteer-core';
import { launchChromium } from './chromium.js';
import { findProgram } from './paths.js';
import { start, temporaryFolder, until } from './processes.js';

const VIEWPORT = { width: 1024, height: 768 };

/**
 * @typedef {object} Browser One tab, of at least 1024 × 768 CSS pixels.
 * @property {(url: string) => Promise<unknown>} open Loads a page.
 * @property {(fn: Function, argument?: unknown) => Promise<unknown>} evaluate Calls `fn`, which may
 *   be async, in the page. The argument and the result travel as JSON.
 * @property {(x: number, y: number) => Promise<unknown>} click A real click, at whole CSS pixels.
 * @property {() => Promise<Buffer>} screenshot The viewport, as a PNG.
 * @property {() => Promise<void>} close
 */

/** Playwright's pages and Puppeteer's agree this far. */
function drivePage(page) {
  return {
    open: (url) => page.goto(url, { timeout: 120_000 }),
    evaluate: (fn, argument) => page.evaluate(fn, argument),
    click: (x, y) => page.mouse.click(x, y),
    screenshot: async () => Buffer.from(await page.screenshot()),
  };
}

/** Neither Firefox nor WebKit has WebGL2 without a display. Resolves to their environment. */
async function startDisplay(onClose) {
  const xvfb = start(
    findProgram('Xvfb'),
    '-displayfd 1 -screen 0 1280x1024x24 -nolisten tcp'.split(' '),
  );
  onClose(() => xvfb.stop());
  const [display] = await xvfb.prints(/^\d+$/m);
  return {
    PATH: process.env.PATH,
    HOME: temporaryFolder(),
    DISPLAY: `:${display}`,
    NO_AT_BRIDGE: '1',
  };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function chromium(onClose) {
  const browser = await launchChromium({ full: true });
  onClose(() => browser.close());
  return drivePage(await browser.newPage({ viewport: VIEWPORT }));
}

async function firefox(onClose) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram('firefox-esr', 'firefox'),
    headless: false,
    env: await startDisplay(onClose),
    defaultViewport: VIEWPORT,
    timeout: 120_000,
    extraPrefsFirefox: {
      'webgl.force-enabled': true,
      // Every name resolves to this machine, so Firefox's own services call nobody.
      'network.dns.forceResolve': '127.0.0.1',
    },
  });
  onClose(() => browser.close());
  return drivePage(await browser.newPage());
}

async function webkit(onClose) {
  const env = await startDisplay(onClose);
  const port = await freePort();
  const driver = start(findProgram('WebKitWebDriver'), [`--port=${port}`], { env });
  onClose(() => driver.stop());

  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  await until('WebKitWebDriver to listen', () => send('GET', '/status').catch(() => null));
  const session = `/session/${(await send('POST', '/session', { capabilities: {} })).sessionId}`;
  onClose(() => send('DELETE', session));
  await send('POST', `${session}/timeouts`, { script: 120_000 });
  await send('POST', `${session}/window/rect`, { x: 0, y: 0, width: 1100, height: 900 });

  return {
    open: (url) => send('POST', `${session}/url`, { url }),
    evaluate: (fn, argument = null) =>
      send('POST', `${session}/execute/sync`, {
        script: `return (${fn})(arguments[0]);`,
        args: [argument],
      }),
    click(x, y) {
      const actions = [
        { type: 'pointerMove', x: Math.round(x), y: Math.round(y) },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ];
      return send('POST', `${session}/actions`, {
        actions: [{ type: 'pointer', id: 'mouse', actions }],
      });
    },
    screenshot: async () => Buffer.from(await send('GET', `${session}/screenshot`), 'base64'),
  };
}

const DRIVERS = { chromium, firefox, webkit };

export const BROWSERS = Object.keys(DRIVERS);

/** @returns {Promise<Browser>} */
export async function openBrowser(name) {
  const cleanups = [];
  async function close() {
    // A browser that has crashed must not leave its display running.
    while (cleanups.length > 0) await cleanups.pop()().catch(console.error);
  }
  try {
    return { ...(await DRIVERS[name]((cleanup) => cleanups.push(cleanup))), close };
  } catch (error) {
    await close();
    throw error;
  }
}
