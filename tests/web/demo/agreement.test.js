// Seeded random use of the demo. After each step the card, highlight, working and link agree.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { evaluate } from '../../support/locators.js';
import { seededRandom } from '../../library/support/random.js';
import {
  assertHighlighted,
  card,
  copy,
  numbersIn,
  openDemo,
  readCard,
  readWorking,
  sceneBox,
} from '../demo-page.js';
import { assertClose, atRest, call, click, drag, ready, until, useBrowser } from '../harness.js';

const SEEDS = [1, 2];
const ROUNDS = 2;
const TESTS = ['exact', 'sphere', 'inner-sphere', 'aabb', 'triangles'];
const WINDOWS = [
  { width: 760, height: 480 },
  { width: 380, height: 720 },
  { width: 900, height: 400 },
  { width: 560, height: 680 },
];

const named = (hit) =>
  hit && [hit.kind === 'ship' ? 'ship' : `cube ${hit.id}`, hit.distance.toFixed(2)];

/** Runs in the page. The result is JSON, which Playwright carries far faster than many objects. */
function surveyPixels(node) {
  const canvas = node.shadowRoot.querySelector('[part=canvas]');
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const found = { cube: [], ship: [], sky: [] };
  for (let y = 3; y < height - 3; y += 7) {
    for (let x = 3; x < width - 3; x += 7) {
      if (node.shadowRoot.elementFromPoint(left + x, top + y) !== canvas) continue;
      found[node.pick(x, y)?.kind ?? 'sky'].push({ x, y });
    }
  }
  return JSON.stringify(found);
}

/** Pixels that the mouse can reach, by what is under them. */
const reachablePixels = async (element) => JSON.parse(await evaluate(element, surveyPixels));

/** A reader, and what they have been told: `pick` has the answer of every test at their click. */
class Reader {
  test = 'exact';
  pick = null;

  constructor(page, element, random) {
    Object.assign(this, { page, element, random });
  }

  async click() {
    const { element } = this;
    const pixels = await reachablePixels(element);
    const kinds = ['cube', 'cube', 'cube', 'ship', 'sky'].filter((kind) => pixels[kind].length);
    const pixel = this.random.choice(pixels[this.random.choice(kinds)]);
    const { x, y, hit } = await click(element, pixel);
    const { width, height } = await sceneBox(element);
    const hits = {};
    for (const test of TESTS) hits[test] = await call(element, 'pick', x, y, { test });
    assert.deepEqual(hit, hits[this.test]);
    this.pick = { hits, click: [x, y, width, height] };
  }

  async orbit() {
    const from = this.random.choice((await reachablePixels(this.element)).sky);
    const to = {
      x: from.x + this.random.choice([-70, -25, 25, 70]),
      y: from.y + this.random.choice([-15, 15]),
    };
    await drag(this.element, from, to);
  }

  async resize() {
    await this.page.setViewportSize(this.random.choice(WINDOWS));
  }

  async switchTest() {
    this.test = this.random.choice(TESTS.filter((test) => test !== this.test));
    await this.page.getByRole('combobox', { name: 'Test' }).selectOption(this.test);
  }

  async hold(keys, moved) {
    const { page, element } = this;
    const [key, before] = [this.random.choice(keys), (await call(element, 'snapshot'))[moved]];
    await page.keyboard.down(key);
    await until(page, async () => (await call(element, 'snapshot'))[moved] !== before);
    await page.keyboard.up(key);
    await atRest(element, moved);
    await this.assertCardAgrees();
    // How far a held key goes depends on the clock. The steps that follow start from a seeded place.
    const place = before.split(/[ ,]+/).map(Number);
    for (const axis of [0, 2]) place[axis] += this.random.between(-2, 2);
    await evaluate(element, (node, given) => node.setAttribute(...given), [moved, place.join(' ')]);
  }

  fly() {
    return this.hold(['KeyW', 'KeyA', 'KeyS', 'KeyD'], 'ship');
  }

  slide() {
    return this.hold(['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'], 'camera');
  }

  async openLink() {
    const link = await copy(this.page);
    await this.resize();
    await this.page.goto(link);
    await ready(this.page);
  }

  async assertCardAgrees() {
    assert.deepEqual(
      await readCard(this.element),
      named(this.pick?.hits[this.test] ?? null),
      'the card',
    );
  }

  /** `twin` is a second element, of another size, which is given this one's link. */
  async assertAgreement(twin) {
    const { element, pick } = this;
    const hit = pick?.hits[this.test] ?? null;
    const working = await readWorking(element);
    await this.assertCardAgrees();
    assert.deepEqual(working.hit, named(hit), 'the working');
    if (pick) assertClose(working.click, pick.click, 0.051);
    const shown = await card(element).textContent();
    assert.equal(/A miss/.test(shown), pick !== null && !hit);
    if (hit) assertClose(numbersIn(shown.split('Point')[1]).slice(0, 3), hit.point, 0.0051);
    await this.page.mouse.move(0, 0);
    await assertHighlighted(element, hit?.kind === 'cube' ? hit.id : null);

    const link = await call(element, 'snapshot');
    await evaluate(
      twin,
      (node, attributes) => {
        for (const name of ['ray', 'pixel']) node.removeAttribute(name);
        for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
      },
      link,
    );
    assert.equal(await card(twin).textContent(), shown, 'the link’s card');
    const linked = await readWorking(twin);
    assert.deepEqual(
      [linked.hit, linked.click],
      [working.hit, working.click],
      'the link’s working',
    );
  }
}

describe('the demo under random use', () => {
  const site = useBrowser({ reuse: true });
  const STEPS = ['click', 'click', 'orbit', 'resize', 'switchTest', 'fly', 'slide', 'openLink'];

  for (const seed of SEEDS) {
    it(`keeps its card, highlight, working and link in agreement, with seed ${seed}`, async () => {
      const random = seededRandom(seed);
      const twin = await ready(
        await site.open('<ray-pick paused style="width: 240px; height: 200px">'),
      );
      const address = `/?seed=${seed}&cubes=12&paused&theme=light`;
      const { page, element } = await openDemo(site, address, { viewport: WINDOWS[0] });
      const reader = new Reader(page, element, random);

      // Each round has every step, in an order of its own.
      const shuffled = () =>
        STEPS.map((step) => [random.next(), step])
          .sort(([a], [b]) => a - b)
          .map(([, step]) => step);
      const taken = [];
      for (const step of Array.from({ length: ROUNDS }, shuffled).flat()) {
        taken.push(step);
        try {
          await reader[step]();
          await reader.assertAgreement(twin);
        } catch (cause) {
          throw new Error(`After ${taken.join(', ')}: ${cause.message}`, { cause });
        }
      }
    });
  }
});
