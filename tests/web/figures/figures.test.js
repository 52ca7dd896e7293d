// Each figure alone on a page: act on it, and compare what it shows with values worked out here.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { call, colourAt, isGold, nextEvent, set, until, useBrowser } from '../harness.js';
import {
  FIGURES,
  MISTAKES,
  assertShown,
  centreOf,
  choose,
  clickPane,
  dot,
  dragBy,
  embed,
  inPane,
  numbersIn,
  radians,
  read,
  reading,
  slide,
  through,
  unit,
  yawed,
} from './support.js';

/** The focal length is 150 pixels. */
const AHEAD = { position: [0, 0, 0], target: [0, 0, 1], fov: 90 };

describe('figures', () => {
  const site = useBrowser({ reuse: true });

  async function withScene(figure, cubes) {
    const element = await embed(site, `figure="${figure}"`);
    await call(element, 'setCubes', cubes);
    await call(element, 'setCamera', AHEAD);
    return element;
  }

  it('ray: a click is followed from the pixel to the hit, which is drawn and reported', async () => {
    const element = await withScene('ray', [{ position: [0, 0, 4] }]);
    const page = element.page();
    const { hit } = await nextEvent(page, 'pick', () => clickPane(element, 0, [230, 135]));
    const direction = [0.2, 0.1, 1];
    assertShown(await read(element, 'Pixel'), [230, 135], 0);
    assertShown(await read(element, 'On the window'), [0.15, 0.1]);
    assertShown(await read(element, 'Ray’s direction'), unit(direction));
    assertShown(await read(element, 'Hit'), [0, 3 * Math.hypot(...direction)]);
    assertShown(hit.point, [0.6, 0.3, 3], 6);
    await until(page, async () => isGold(await colourAt(element, { x: 180, y: 170 })));

    await page.mouse.move(...(await inPane(element, 0, [20, 280])));
    assert.equal(await reading(element, 'Hit').innerText(), 'nothing');
    await page.mouse.move(0, 0);
    assertShown(await read(element, 'Pixel'), [230, 135], 0);
  });

  it('ray: pointing in either view moves the ray in the other', async () => {
    const element = await embed(site, 'figure="ray"');
    const [pointer, onWindow] = await element.locator('.handle').all();
    await clickPane(element, 0, [100, 220]);
    const lowLeft = await centreOf(onWindow);
    await clickPane(element, 0, [320, 60]);
    const highRight = await centreOf(onWindow);
    assert.ok(highRight[0] > lowLeft[0] + 20 && highRight[1] < lowLeft[1] - 20);

    await element.page().mouse.click(...lowLeft);
    const [x, y] = await read(element, 'Pixel');
    assert.ok(Math.hypot(x - 100, y - 220) < 6, `came back to ${x}, ${y}`);
    assertShown(await centreOf(pointer), await inPane(element, 0, [x, y]), 0);
  });

  it('viewport: the formula follows the pointer, and the viewport’s corner and size', async () => {
    const element = await embed(site, 'figure="viewport"');
    const handle = (name) => element.getByRole('slider', { name });
    const scale = (await element.locator('.paper').evaluate((path) => path.getBBox().width)) / 800;
    const by = (x, y) => [x * scale, y * scale];
    await dragBy(handle('Move the viewport'), by(-80, -50));
    await dragBy(handle('Resize the viewport'), by(-160, -60));
    await dragBy(handle('Pointer'), by(-428, 67));
    assertShown(await read(element, 'Viewport'), [400, 300, 40, 30], 0);
    assertShown(await read(element, 'Pixel'), [140, 255], 0);
    const [forX, forY] = [
      [2, 140, 40, 400, 1, -0.5],
      [1, 2, 255, 30, 300, -0.5],
    ];
    assert.deepEqual(await read(element, 'Centred'), [...forX, ...forY]);

    await dragBy(handle('Pointer'), by(400, 0));
    await element.getByText('Outside the viewport').waitFor();
  });

  it('projection: the lens changes the direction, and leaves the centred point', async () => {
    const element = await embed(site, 'figure="projection"');
    for (const [fov, aspect] of [
      [30, 0.6],
      [80, 1.25],
    ]) {
      await slide(element, 'Field of view', fov);
      await slide(element, 'Aspect', aspect);
      const half = Math.tan(radians(fov / 2));
      assertShown(await read(element, 'Centred'), [0.6, 0.5]);
      const diagonal = [0, 1 / (aspect * half), 11, 1 / half];
      assertShown(await read(element, 'The projection’s diagonal'), diagonal);
      const direction = (await read(element, 'Direction in view space')).slice(-3);
      assertShown(direction, [0.6 * aspect * half, 0.5 * half, 1]);
    }
    // The pane is 2.3 units high.
    await clickPane(element, 1, [200 - 75, 150 + 45]);
    const direction = (await read(element, 'Direction in view space')).slice(-3);
    assertShown(direction, [(-75 * 2.3) / 300, (-45 * 2.3) / 300, 1]);
  });

  it('view: walking changes the world’s numbers alone, and w = 1 adds the position', async () => {
    const element = await embed(site, 'figure="view"');
    const inView = through([544, 174], [800, 600], 50);
    const direction = () => read(element, 'Direction, then normalised');
    for (const angle of [-20, 60]) {
      await slide(element, 'Walk the camera', angle);
      const [x, y, z] = yawed([0, 0, -2.6], angle);
      const eye = [x, y, z + 2.6];
      const turned = yawed(inView, angle);
      assertShown(await read(element, 'Origin, with w = 1'), [0, 0, 0, ...eye]);
      await choose(element, 'w = 0');
      const [sin, , cos] = yawed([0, 0, 1], angle);
      const rows = [cos, 0, sin, eye[0], 0, 1, 0, 0, -sin, 0, cos, eye[2], 0, 0, 0, 1];
      assertShown(await direction(), [...rows, ...inView, 0, ...unit(turned)]);
      await choose(element, 'w = 1');
      assertShown((await direction()).slice(-3), unit(turned.map((part, i) => part + eye[i])));
    }
  });

  it('sphere: each of the five cases has its roots, and dragging moves between them', async () => {
    const element = await embed(site, 'figure="sphere"');
    const cases = [
      ['One', [-2.6, 1], 0, /just touches/],
      ['None', [-2.6, 0.4], 22, /passes by/],
      ['Inside', [-0.3, -0.3], 20, /way out/],
      ['Behind', [1.4, 0.5], 12, /is behind/],
      ['Two roots', [-2.6, -0.6], 24, /smaller root/],
    ];
    for (const [name, origin, angle, verdict] of cases) {
      await choose(element, name);
      const b = 2 * dot([Math.cos(radians(angle)), Math.sin(radians(angle))], origin);
      const discriminant = b * b - 4 * (dot(origin, origin) - 1);
      const signs = Math.abs(discriminant) < 1e-9 ? [0] : discriminant < 0 ? [] : [-1, 1];
      const roots = signs.map((sign) => (sign * Math.sqrt(Math.abs(discriminant)) - b) / 2);
      assertShown((await read(element, 'Equation and discriminant')).slice(-1), [discriminant]);
      assertShown(await read(element, 'Roots'), roots);
      assertShown(await read(element, 'Hit'), roots.filter((root) => root >= 0).slice(0, 1));
      assert.match(await reading(element, 'Hit').innerText(), verdict);
    }
    const origin = element.getByRole('slider', { name: 'origin' });
    const [from, to] = [await centreOf(origin), await centreOf(element.locator('circle.inside'))];
    await dragBy(origin, [to[0] - from[0], to[1] - from[1]]);
    assertShown(await read(element, 'Roots'), [-1, 1], 1);
    assert.ok(await element.getByRole('radio', { name: 'Inside' }).isChecked());
  });

  it('error: the shares are those of a disc, a square and a hexagon', async () => {
    const element = await embed(site, 'figure="error"');
    const shares = async () =>
      numbersIn((await element.locator('.bars dd').allInnerTexts()).join());
    const hexagon = 4 * Math.sqrt(3);
    const cases = [
      ['Face on', 'Inner sphere', 1 - Math.PI / 4, 0],
      ['Face on', 'Enclosing sphere', 0, 1 - 4 / (3 * Math.PI)],
      ['Face on', 'Aligned box', 0, 0],
      ['Corner on', 'Inner sphere', 1 - Math.PI / hexagon, 0],
      ['Corner on', 'Aligned box', 0, 1 / 4],
      ['Corner on', 'Exact', 0, 0],
    ];
    for (const [pose, test, missed, falseHits] of cases) {
      await element.getByRole('button', { name: pose }).click();
      await choose(element, test);
      const fractions = (await shares()).map((percent) => percent / 100);
      assertShown(fractions, [1 - missed, missed, falseHits]);
      const painted = async (look) =>
        (await element.locator(`path${look}`).getAttribute('d')) !== '';
      assert.equal(await painted('.missed'), missed > 0);
      assert.equal(await painted('[fill^=url]'), falseHits > 0);
    }
    await set(element, { test: 'inner-sphere' });
    const radii = await element.locator('path.right').evaluate((path) => {
      const { width } = path.ownerSVGElement.getBoundingClientRect();
      return Array.from({ length: 500 }, (_, i) => {
        const { x, y } = path.getPointAtLength((i * path.getTotalLength()) / 500);
        return Math.hypot(x - width / 2, y - width / 2) - width / 4;
      });
    });
    assert.ok(Math.max(...radii.map(Math.abs)) < 0.2, 'the disc’s edge is smooth');
    const [, still] = await shares();
    assert.ok(still > 50);
    await element.getByRole('button', { name: 'Turn', exact: true }).click();
    await until(element.page(), async () => (await shares())[1] !== still);
  });

  it('slabs: the intervals are where the ray crosses each pair of faces', async () => {
    const element = await withScene('slabs', [{ position: [1, 0.5, 4], scale: [0.5, 0.4, 1] }]);
    await clickPane(element, 0, [260, 120]);
    const length = Math.hypot(0.4, 0.2, 1);
    const depths = { x: [1.25, 3.75], y: [0.5, 4.5], z: [3, 5], all: [3, 3.75] };
    for (const [name, [enter, exit]] of Object.entries(depths)) {
      assertShown(await read(element, name), [enter * length, exit * length]);
    }
    assertShown(await read(element, 'Normal'), [0, 0, -1]);
    await choose(element, 'z');
    const labels = await element.locator('.pane').last().locator('text').allTextContents();
    assertShown(numbersIn(labels.join(' ')), [-1, 1, 3 * length, 5 * length]);

    await clickPane(element, 0, [290, 120]);
    const longer = Math.hypot(0.6, 0.2, 1);
    assertShown(await read(element, 'all'), [3 * longer, 2.5 * longer]);
    assert.match(await reading(element, 'Hit').innerText(), /do not overlap/);
  });

  it('triangles: the weights are shares of the area, on the ship and beside it', async () => {
    const element = await embed(site, 'figure="triangles"');
    const minus = (a, b) => a.map((x, i) => x - b[i]);
    const area = (a, b, c) => {
      const [u, v] = [minus(b, a), minus(c, a)];
      return Math.sqrt(dot(u, u) * dot(v, v) - dot(u, v) ** 2);
    };
    await slide(element, 'Turn the ship', 90);
    await clickPane(element, 0, [215, 200]);
    const { hit, tests } = await call(element, 'explain', 215, 200);
    const [a, b, c] = tests[0].triangle.corners;
    const parts = [area(hit.point, b, c), area(a, hit.point, c), area(a, b, hit.point)];
    assertShown(
      await read(element, 'Point'),
      parts.map((part) => part / area(a, b, c)),
    );
    assert.equal((await read(element, 'Triangle'))[0], hit.triangle);

    // The large triangle's corners are (56, 268), (344, 268) and (200, 57).
    await clickPane(element, 1, [164, 226]);
    const gamma = (268 - 226) / (268 - 57);
    const beta = (164 - 56 - 144 * gamma) / 288;
    assertShown(await read(element, 'Point'), [1 - beta - gamma, beta, gamma]);
    assert.equal((await read(element, 'Triangle'))[0], hit.triangle);

    await clickPane(element, 0, [10, 290]);
    assert.equal(await reading(element, 'Triangle').innerText(), 'none');
  });

  it('nearest: every cube on the ray has its distance, and the shortest wins', async () => {
    const element = await withScene('nearest', [
      { position: [0, 0, 5] },
      { position: [-2, 0, 3], scale: 0.5 },
      { position: [0, 0, 2], scale: 0.25 },
    ]);
    const rows = () => element.locator('.bars dd').allInnerTexts();
    const at = (depth, slope) => `t = ${(depth * Math.hypot(slope, 1)).toFixed(2)}`;
    await clickPane(element, 0, [215, 150]);
    assert.deepEqual(await rows(), [
      `${at(4, 0.1)} · hidden`,
      'missed',
      `${at(1.75, 0.1)} · nearest`,
    ]);
    await clickPane(element, 0, [230, 150]);
    assert.deepEqual(await rows(), [`${at(4, 0.2)} · nearest`, 'missed', 'missed']);
  });

  it('tree: the steps add up to the count, and end at the cube that brute force finds', async () => {
    const element = await embed(site, 'figure="tree"');
    await call(element, 'setCamera', {
      position: [3.5, 20, -7.5],
      target: [3.5, 0, -7.5],
      up: [0, 0, 1],
    });
    await clickPane(element, 0, [200, 150]);
    await slide(element, 'Step', 0);
    const story = () => element.locator('.story').innerText();
    const next = element.getByRole('button', { name: 'Next step' });
    let tests = 0;
    while (await next.count()) {
      await next.click();
      tests += Number(/test the (\d) inside/.exec(await story())?.[1] ?? 1);
      assert.deepEqual(await read(element, 'So far'), [tests]);
    }
    assert.deepEqual(await read(element, 'Whole search'), [tests]);
    assert.deepEqual(await read(element, 'Brute force'), [64 * 64]);
    assert.ok(tests > 6 && tests < 100, `${tests} tests`);
    // Straight down onto column 35 of row 24 of the hills.
    const top = 3 * Math.sin(3.5 / 7) * Math.cos(-7.5 / 8) + 0.44;
    assertShown(numbersIn(await story()).slice(-2), [24 * 64 + 35, 20 - top]);
  });

  it('every figure takes an author’s cubes and camera, however odd, and keeps its picture', async () => {
    const element = await embed(site, 'figure="ray"');
    const scenes = [
      [[], { orthographicHeight: 5, handedness: 'right' }],
      [[{ position: [0, 0, 0], scale: 0 }], { position: [0, 9, 0], up: [0, 0, 1] }],
      [[{ position: [0, 0, 0], scale: 50 }], { fov: 170 }],
    ];
    const subjects = [
      ...FIGURES.map((figure) => ({ figure, mistake: null })),
      ...MISTAKES.map((mistake) => ({ mistake })),
    ];
    for (const subject of subjects) {
      const texts = await element.evaluate(
        (node, [given, all]) => {
          Object.assign(node, given);
          return all.map(([cubes, camera]) => {
            node.setCubes(cubes);
            node.setCamera(camera);
            return node.shadowRoot.querySelector('.pane')?.closest('.figure').innerHTML;
          });
        },
        [subject, scenes],
      );
      for (const text of texts) {
        assert.ok(text, `${JSON.stringify(subject)} has no picture`);
        assert.doesNotMatch(text, /NaN|undefined|Infinity/, JSON.stringify(subject));
      }
    }
  });
});
