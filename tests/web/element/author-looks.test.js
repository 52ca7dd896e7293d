// A figure looks like its author's: framing, the floor, controls, the theme and labels.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  card,
  figure,
  FRONT,
  labelled,
  MIDDLE,
  pixelAt,
  shift,
  shows,
  SQUARE,
} from '../author-support.js';
import {
  assertClose,
  call,
  click,
  colourAt,
  drag,
  drawn,
  frames,
  ready,
  set,
  SMALL,
  until,
  useBrowser,
} from '../harness.js';

const ONE = { cubes: [{ position: [0, 0, 0] }] };

describe('an author’s figure', () => {
  const site = useBrowser({ reuse: true });
  const open = async (scene, attributes, options) =>
    ready(await site.open(figure(scene, attributes), options));
  const cameraOf = async (element) => (await call(element, 'snapshot')).camera;

  /** How much of the view's width or height the points span. All must be in it. */
  async function assertFramed(element, points) {
    const seen = await Promise.all(points.map((point) => call(element, 'project', point)));
    assert.ok(
      seen.every(({ visible }) => visible),
      JSON.stringify(seen),
    );
    const { width, height } = await element.boundingBox();
    const span = (axis) =>
      Math.max(...seen.map((at) => at[axis])) - Math.min(...seen.map((at) => at[axis]));
    assert.ok(Math.max(span('x') / width, span('y') / height) > 0.4, JSON.stringify(seen));
  }

  it('is framed wherever it is and however large, until a camera is given', async () => {
    const element = await ready(await site.open(SMALL));
    for (const [centre, scale] of [
      [0, 1],
      [5000, 0.01],
      [-300, 200],
    ]) {
      const ends = [-4, 4].map((step) => [centre + step * scale, centre, centre]);
      await call(
        element,
        'setCubes',
        ends.map((position) => ({ position, scale })),
      );
      await assertFramed(element, ends);
    }
    await call(element, 'setCubes', []);
    for (const y of [50, 60]) await call(element, 'addMesh', { ...SQUARE, matrix: shift(0, y, 0) });
    await assertFramed(element, [
      [0, 49, 0],
      [0, 61, 0],
    ]);

    await call(element, 'updateMesh', 1, { matrix: shift(40, 50, 0) });
    assert.equal((await call(element, 'project', [40, 50, 0])).visible, false);
    await call(element, 'frameScene');
    await element.evaluate((node) => (node.style.width = '140px'));
    await assertFramed(element, [
      [-1, 50, 0],
      [41, 50, 0],
    ]);

    await call(element, 'setCamera', FRONT);
    await call(element, 'setCubes', [{ position: [900, 0, 0] }]);
    assert.equal(await cameraOf(element), '0,0,-10,0,0,0');
  });

  it('keeps its camera and floor still while things move', async () => {
    const element = await open(ONE, 'controls="floor"');
    await call(element, 'updateCube', 0, { color: 'red' });
    await shows(element, MIDDLE, 'red');
    const floor = () =>
      Promise.all(
        [0, 7, 14, 21, 28, 35].map((step) => colourAt(element, { x: 30 + step, y: 215 + step })),
      );
    const [camera, before] = [await cameraOf(element), await floor()];
    assert.ok(new Set(before.map(String)).size > 2, 'there is a floor to look at');
    for (const [y, color] of [
      [0.4, 'lime'],
      [-0.4, 'blue'],
    ]) {
      await call(element, 'setCubes', [{ position: [0.2, y, 0], color }]);
      await shows(element, MIDDLE, color === 'lime' ? 'green' : color);
      assert.deepEqual([await cameraOf(element), await floor()], [camera, before]);
    }
    await set(element, { controls: 'none' });
    await until(element.page(), async () => new Set((await floor()).map(String)).size === 1);
  });

  it('offers only what is there, and what `controls` keeps', async () => {
    const page = await site.open(SMALL.replace('400px; height: 300px', '700px; height: 500px'), {
      hasTouch: true,
      isMobile: true,
    });
    const element = await ready(page);
    const PARTS = {
      card: '[part=overlay]',
      test: 'select',
      working: '[aria-label="Show the working"]',
      zoom: '[aria-label="Zoom in"]',
      pause: '[aria-label="Resume the spin"]',
      ship: '[aria-label="Fly forward"]',
      camera: '[aria-label="Camera up"]',
    };
    const shown = async () => {
      const counts = await Promise.all(
        Object.values(PARTS).map((it) => element.locator(`${it}:visible`).count()),
      );
      return Object.keys(PARTS)
        .filter((_, i) => counts[i] > 0)
        .join(' ');
    };
    const words = () =>
      element.evaluate(
        ({ shadowRoot }) =>
          shadowRoot.querySelector('[part=overlay]').textContent +
          shadowRoot.querySelector('[part=canvas]').ariaLabel,
      );
    assert.equal(await shown(), 'card test working zoom pause ship camera');
    assert.match(await words(), /fly the ship.*spaceship/);
    await call(element, 'setCubes', ONE.cubes);
    assert.equal(await shown(), 'card test working zoom camera');
    assert.doesNotMatch(await words(), /ship/);
    for (const [controls, expected] of [
      ['none', ''],
      ['Card, test', 'card test'],
      ['working toolbar pads', 'working'],
      ['toolbar camera', 'zoom'],
      ['pads camera', 'camera'],
      ['card flor', 'camera'],
      [null, 'card test working zoom camera'],
    ]) {
      await set(element, { controls });
      assert.equal(await shown(), expected, controls);
    }
  });

  it('tells of the reader’s camera, and without `camera` leaves the wheel and keys to the page', async () => {
    const page = await site.open(`${figure({ ...ONE, camera: FRONT })}<p style="height: 3000px">`);
    const element = await ready(page);
    await element.evaluate((node) => {
      window.moves = [];
      node.addEventListener('camerachange', ({ detail }) => window.moves.push(detail));
      document.addEventListener('camerachange', () => window.moves.push('bubbled'));
    });
    const moves = () => page.evaluate(() => window.moves.splice(0));
    await call(element, 'setCamera', FRONT);
    await call(element, 'updateCube', 0, { scale: 2 });
    await click(element, MIDDLE);
    assert.deepEqual(await moves(), []);

    await drag(element, MIDDLE, { x: 260, y: 150 });
    const { position, target } = (await moves()).at(-1);
    assertClose([...position, ...target], (await cameraOf(element)).split(',').map(Number));
    assert.ok(Math.abs(position[0]) > 1);
    await element.getByRole('button', { name: 'Reset the view' }).click();
    assert.deepEqual(await moves(), [{ position: [0, 0, -10], target: [0, 0, 0] }]);

    await set(element, { controls: 'card' });
    await drag(element, MIDDLE, { x: 260, y: 150 });
    assert.equal((await click(element, MIDDLE)).hit.id, 0);
    await page.mouse.wheel(0, 40);
    await page.waitForFunction(() => scrollY === 40);
    await page.keyboard.press('ArrowDown');
    await page.waitForFunction(() => scrollY > 40);
    assert.deepEqual([await moves(), await cameraOf(element)], [[], '0,0,-10,0,0,0']);
  });

  it('takes its `theme` over the page’s', async () => {
    const element = await open(ONE, 'theme="dark"', { colorScheme: 'light' });
    await drawn(element);
    const sky = async () => (await colourAt(element, { x: 300, y: 4 }))[0];
    const cardColour = () =>
      element.locator('[part=overlay]').evaluate((node) => getComputedStyle(node).color);
    assert.ok((await sky()) < 60);
    assert.equal(await cardColour(), 'rgb(233, 237, 244)');
    await set(element, { theme: 'auto' });
    await until(element.page(), async () => (await sky()) > 200);
    assert.equal(await cardColour(), 'rgb(26, 33, 48)');
  });

  it('has labels that follow their objects, and hide behind nearer ones', async () => {
    const element = await open({
      camera: FRONT,
      cubes: [{ position: [0, 0, 0], label: 'Box' }],
      meshes: [{ ...SQUARE, matrix: shift(6, 0, 0), label: 'Sheet' }],
    });
    const assertOver = ([left, , right, bottom], { x, y }) =>
      assertClose([(left + right) / 2, bottom], [x, y - 12], 1.5);
    assertOver((await labelled(element, ['Box', 'Sheet'])).Sheet, pixelAt(6, 0.65));
    await call(element, 'updateCube', 0, { position: [-3, -4, 0] });
    assertOver((await labelled(element, ['Box', 'Sheet'])).Box, pixelAt(-3, -3.35));

    const wall = await call(element, 'addCube', {
      position: [4, 0, -3],
      scale: [2, 2, 0.1],
      pickable: false,
    });
    await labelled(element, ['Box']);
    await call(element, 'removeCube', wall);
    await call(element, 'updateCube', 0, { position: [0, 0, -20] });
    await labelled(element, ['Sheet']);
    await call(element, 'updateMesh', 0, { label: '' });
    await labelled(element, []);
  });

  it('has labels that never overlap or leave it, and the picked one is among them', async () => {
    const cubes = Array.from({ length: 300 }, (_, i) => ({
      position: [1.3 * (i % 20) - 12.4, 1.3 * Math.floor(i / 20) - 9, 0],
      scale: 0.3,
      label: `Number ${i}`,
    }));
    const element = await open({ camera: FRONT, cubes }, 'controls="none"');
    await call(element, 'setPick', ...Object.values(pixelAt(...cubes[250].position)));
    const boxes = Object.values(await labelled(element, (shown) => shown.includes('Number 250')));
    assert.ok(boxes.length > 5);
    boxes.forEach((a, i) => {
      assert.ok(a[0] >= 0 && a[1] >= 0 && a[2] <= 400 && a[3] <= 300, `${a}`);
      assert.ok(
        !boxes.slice(i + 1).some((b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]),
      );
    });
  });

  it('names a labelled object on the card and to a screen reader, as text', async () => {
    const label = '<img src=x> “１” & 太阳';
    const element = await open({ camera: FRONT, cubes: [{ position: [0, 0, 0], label }] });
    await labelled(element, [label]);
    await click(element, MIDDLE);
    assert.ok((await card(element)).startsWith(`${label} Cube 0`));
    const said = await element.locator('[aria-live]').textContent();
    assert.ok(said.startsWith(`Hit: ${label} (Cube 0)`), said);
    assert.equal(await element.locator('img').count(), 0);
    await call(element, 'updateCube', 0, { label: 'Renamed' });
    await frames(element.page(), 1);
    assert.match(await card(element), /^Renamed Cube 0/);
  });
});
