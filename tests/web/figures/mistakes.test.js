// Each mistake alone on a page, against the same mistake made here.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { call, useBrowser } from '../harness.js';
import {
  MISTAKES,
  assertShown,
  choose,
  clickPane,
  dot,
  embed,
  radians,
  read,
  reading,
  slide,
  through,
  unit,
  yawed,
} from './support.js';

const PANE = [400, 250];
const PIXEL = [260, 75];
const V = through(PIXEL, PANE, 50);
const [X, Y] = V;

function degreesBetween(a, b) {
  return (Math.acos(dot(unit(a), unit(b))) * 180) / Math.PI;
}

const [SIN, COS] = [Math.sin(radians(30)), Math.cos(radians(30))];
const NEW_X = X * COS + SIN;

/** The setting to try, the right and wrong directions there, and the setting that hides the error. */
const CASES = {
  'no-y-flip': { right: V, wrong: [X, -Y, 1] },
  'device-pixels': {
    knob: ['Device pixel ratio', 2, 1],
    right: V,
    wrong: through([130, 37.5], PANE, 50),
  },
  'no-projection': {
    knob: ['Field of view', 70],
    right: through(PIXEL, PANE, 70),
    wrong: [0.3, 0.4, 1],
  },
  // The eye is at (1, 0, 0), and the view matrix puts the origin at (-cos 30°, 0, -sin 30°).
  'view-not-inverted': {
    knob: ['Move and turn', 30, 0],
    right: yawed(V, 30),
    wrong: yawed(V, -30),
    offset: Math.hypot(1 + COS, SIN),
  },
  'direction-as-point': { knob: ['Move the camera', -0.5, 0], right: V, wrong: [X - 0.5, Y, 1] },
  'z-flipped': { right: V, wrong: [X, Y, -1] },
  overwrite: {
    knob: ['Turn the camera', 30, 0],
    right: yawed(V, 30),
    wrong: [NEW_X, Y, COS - NEW_X * SIN],
  },
  'viewport-offset': {
    knob: ['Header above', 50, 0],
    right: V,
    wrong: through([260, 125], PANE, 50),
  },
  'stale-size': {
    knob: ['Widen the window', 25, 0],
    right: V,
    wrong: through(PIXEL, [320, 250], 50),
  },
  'stale-camera': { knob: ['Move and turn', 30, 0], right: yawed(V, 30), wrong: V, offset: 1 },
  // The far plane's w is 1 / 1000, and the ray aims at that point from the eye.
  'no-w-divide': { knob: ['Move the camera', -0.5, 0], right: V, wrong: [X + 0.5 * 0.999, Y, 1] },
  transposed: {
    knob: ['Move and turn', 30, 0],
    right: yawed(V, 30),
    wrong: yawed(V, -30),
    offset: 1,
  },
  // The picture is 2 units high, so the pixel is at (0.48, 0.4).
  'not-orthographic': { right: [0, 0, 1], wrong: [0.48, 0.4, 1], offset: Math.hypot(0.48, 0.4) },
};

describe('mistakes', () => {
  const site = useBrowser({ reuse: true });
  const answers = (element) =>
    Promise.all(['Should pick', 'Picks'].map((name) => reading(element, name).innerText()));

  for (const mistake of MISTAKES) {
    it(`${mistake}: is wrong from the start, by the right amount, until it is fixed`, async () => {
      const element = await embed(site, `mistake="${mistake}"`);
      const [should, does] = await answers(element);
      assert.notEqual(does, should);
      await choose(element, 'Fixed');
      assert.deepEqual(await answers(element), [should, should]);
      await choose(element, 'Broken');
      if (mistake === 'not-normalised') return assertUnnormalised(element);

      const { knob, right, wrong, offset = 0 } = CASES[mistake];
      await clickPane(element, 0, PIXEL);
      if (knob) await slide(element, knob[0], knob[1]);
      assertShown(await read(element, 'Direction is off by'), [degreesBetween(right, wrong)], 1);
      assertShown(await read(element, 'Origin is off by'), [offset]);
      if (knob?.length !== 3) return;
      await slide(element, knob[0], knob[2]);
      assert.deepEqual(await read(element, 'Direction is off by'), [0]);
    });
  }

  async function assertUnnormalised(element) {
    const centre = [0.6, 0.4, 3];
    await call(element, 'setCubes', [{ position: centre, scale: 0.5 }]);
    await clickPane(element, 0, PIXEL);
    const length = Math.hypot(...V);
    const firstRoot = (d) =>
      dot(d, centre) - Math.sqrt(dot(d, centre) ** 2 - dot(centre, centre) + 0.75);
    assertShown(await read(element, 'The direction’s length'), [length]);
    assertShown(await read(element, 'Should pick'), [0, firstRoot(unit(V))]);
    assertShown(await read(element, 'Picks'), [0, firstRoot(V)]);
    await choose(element, 'Cube');
    assertShown(await read(element, 'Should pick'), [0, 2.5 * length]);
    assertShown(await read(element, 'Picks'), [0, 2.5]);
  }

  it('an outline shows where the broken picker finds the cube, and the cross where it aims', async () => {
    const element = await embed(site, 'mistake="no-y-flip"');
    await call(element, 'setCamera', { position: [0, 0, 0], target: [0, 0, 1], fov: 90 });
    // At 125 pixels to the unit, its faces at depths 4 and 5 span y from 1 to 2.
    await call(element, 'setCubes', [{ position: [0, 1.5, 4.5], scale: 0.5 }]);
    const camera = element.locator('.pane').first();
    const span = (selector) =>
      camera.locator(selector).evaluate((mark) => {
        const { y, height } = mark.getBBox();
        return [y, y + height];
      });
    assertShown(await span('.footprint'), [150, 187.5], 0);
    await clickPane(element, 0, [200, 170]);
    assertShown(await span('.cross'), [80 - 6, 80 + 6], 0);
    assert.equal((await answers(element))[0], 'nothing');
    assertShown(await read(element, 'Picks'), [0, 4 * Math.hypot(0.36, 1)]);
    await choose(element, 'Fixed');
    assertShown(await span('.footprint'), [62.5, 100], 0);
  });
});
