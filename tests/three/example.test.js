// The example page, by mouse and by touch.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { ROOT } from '../support/paths.js';
import { succeed } from '../support/processes.js';
import { serve } from '../support/server.js';
import { NEWEST } from './support/versions.js';

const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const server = await serve({ headers: { 'Content-Security-Policy': policy } });
const browser = await launchChromium();
after(() => Promise.all([browser.close(), server.close()]));

async function open(t, options) {
  const viewport = { width: 640, height: 480 };
  const page = await browser.newPage({ viewport, reducedMotion: 'reduce', ...options });
  const errors = collectErrors(page);
  t.after(() => page.close());
  await page.goto(`${server.url}three-example/`);
  const shows = (text) => page.getByText(text).waitFor();

  /** Where the page's first camera draws a point. */
  async function pixelOf(...point) {
    const { THREE } = NEWEST;
    const { x, y, width, height } = await page.locator('canvas').boundingBox();
    const camera = new THREE.PerspectiveCamera(32, width / height);
    camera.zoom = Math.min(camera.aspect / 1.25, 1);
    camera.updateProjectionMatrix();
    camera.position.set(0, 17, 27);
    camera.lookAt(0, 1, 0);
    camera.updateMatrixWorld();
    const centred = new THREE.Vector3(...point).project(camera);
    return [x + (width * (1 + centred.x)) / 2, y + (height * (1 - centred.y)) / 2];
  }
  return { page, errors, shows, pixelOf };
}

test('hover, drag, lasso, resize and motion, by mouse', async (t) => {
  const { page, errors, shows, pixelOf } = await open(t);
  const { mouse } = page;
  await shows('Point at something');
  await mouse.move(...(await pixelOf(6, 2, -1.5)));
  await shows(/^Turbine 3, tower/);

  await mouse.down();
  // Out to sea and back, where it is still held at the same spot.
  await mouse.move(...(await pixelOf(13, 2, 0)));
  await mouse.move(...(await pixelOf(7, 2, 4)));
  await mouse.up();
  await shows('1 selected');
  await mouse.move(...(await pixelOf(6, 3, -1.5)));
  await shows(/^(Tree|Ground|Sky)/);
  await mouse.move(...(await pixelOf(7, 2, 4)));
  await shows(/^Turbine 3, tower/);

  // Over the trees, and across the tops of two turbines.
  const [, low] = await pixelOf(-6, 5, 0.5);
  const { y: top } = await page.locator('canvas').boundingBox();
  await mouse.move(10, top + 2);
  await mouse.down();
  await mouse.move(340, top + 2);
  await mouse.move(340, low - 12);
  await mouse.move(10, low - 12);
  await mouse.up();
  await shows('2 selected');

  await page.setViewportSize({ width: 360, height: 560 });
  await page.waitForFunction(() => document.querySelector('canvas').width === 360);
  await mouse.move(...(await pixelOf(1.2, 2.95, 4)));
  await shows(/^Flag, cloth/);

  // A blade comes by, under a pointer that keeps still.
  await mouse.move(...(await pixelOf(-6, 6.3, 1)));
  const play = page.getByRole('button', { name: 'Play' });
  await play.focus();
  const named = () => /^Turbine 1, blade [23]/.test(document.querySelector('#pointed').textContent);
  await Promise.all([page.waitForFunction(named, null, { timeout: 120_000 }), play.press('Enter')]);
  assert.deepEqual(errors, []);
});

test('a finger is forgiven a few pixels', async (t) => {
  const { page, shows, pixelOf } = await open(t, { hasTouch: true });
  await shows('Point at something');
  const [x, y] = await pixelOf(-0.5, 3.8, -4.5);
  await page.touchscreen.tap(x + 7, y);
  await shows('1 selected');
  await shows(/^Turbine 2/);
});

test('a failed download is reported', async (t) => {
  server.routes['/picker.wasm'] = (_, response) => response.writeHead(404).end();
  t.after(() => delete server.routes['/picker.wasm']);
  await (await open(t)).shows(/could not start.*picker\.wasm/);
});

test('the package holds the entry, and not the example', async () => {
  const output = await succeed('npm', ['pack', '--dry-run', '--ignore-scripts'], { cwd: ROOT });
  assert.match(output, /dist\/three\.js/);
  assert.doesNotMatch(output, /three-example/);
});
