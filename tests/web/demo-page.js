// Reads what the demo page shows of a pick: its card, its highlight, its working and its link.
import assert from 'node:assert/strict';
import { boxOf, evaluate } from '../support/locators.js';
import { call, ready, until } from './harness.js';

export const CLIPBOARD = ['clipboard-read', 'clipboard-write'];

export const card = (element) => element.locator('[part=overlay]');
export const sceneBox = (element) => boxOf(element.locator('[part=canvas]'));
export const numbersIn = (text) => text.match(/-?[\d.]+/g).map(Number);

export async function openDemo(site, address, options) {
  const page = await site.visit(address, { permissions: CLIPBOARD, ...options });
  return { page, element: await ready(page) };
}

export async function copy(page, name = 'Copy link') {
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await page.getByRole('button', { name }).click();
  return until(page, () => page.evaluate(() => navigator.clipboard.readText()));
}

/** The card's object and distance, such as `['cube 12', '31.50']`, or null. */
export async function readCard(element) {
  const found = /^(Cube \d+|Ship) Distance ([\d.]+)/.exec(await card(element).textContent());
  return found && [found[1].toLowerCase(), found[2]];
}

/** Opens the panel if need be. `hit` is as from `readCard`, and `click` is x, y, width, height. */
export async function readWorking(element) {
  const panel = element.locator('[part=panel]');
  if (await panel.isHidden())
    await element.getByRole('button', { name: 'Show the working' }).click();
  await panel.locator('.working').waitFor();
  const text = (await panel.textContent()).replace(/\p{Cf}/gu, '');
  const hit = /(cube \d+|ship): the nearest hit, at t = (\d+\.\d\d)/.exec(text);
  const [across, down] = text.matchAll(/2\(([\d.]+)−0\)([\d.]+)/g);
  const click = across && [across[1], down[1], across[2], down[2]].map(Number);
  return { text, hit: hit && hit.slice(1), click };
}

/** Runs in the page. Counts the gold samples on a cube, its other samples, and gold elsewhere. */
function countGold(node, id) {
  const { width, height } = node.shadowRoot.querySelector('[part=canvas]').getBoundingClientRect();
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(node.shadowRoot.querySelector('canvas'), 0, 0, width, height);
  const { data, width: stride } = context.getImageData(0, 0, width, height);
  const filter = (each, kind) => kind === 'cube' && each === id;
  const count = { gold: 0, plain: 0, stray: 0 };
  for (let y = 1; y < height - 1; y += 3) {
    for (let x = 1; x < width - 1; x += 3) {
      const [red, green, blue] = data.subarray(4 * (y * stride + x));
      // In full shade, gold has 0.65 as much green as red. Lit, it has 0.75.
      const isGold = red > blue + 70 && green > blue + 50 && green > 0.63 * red;
      const isLitGold = isGold && green > 0.68 * red;
      const seen = node.pick(x + 0.5, y + 0.5, { test: 'exact' });
      if (seen && filter(seen.id, seen.kind)) count[isGold ? 'gold' : 'plain']++;
      // The test's volume is gold too, and the ship is nearly so.
      else if (isLitGold && seen?.kind !== 'ship' && !node.pick(x, y, { filter, radius: 3 }))
        count.stray++;
    }
  }
  return count;
}

/** Waits until this cube, or none for null, is the one that is drawn in gold. */
export async function assertHighlighted(element, id) {
  let count;
  const agrees = async () => {
    count = await evaluate(element, countGold, id);
    // A sliver may be all marker and edge.
    return count.stray < 4 && (count.gold + count.plain < 12 || count.gold > count.plain / 2);
  };
  await until(element.page(), agrees).catch(() =>
    assert.fail(`cube ${id} is not the highlight: ${JSON.stringify(count)}`),
  );
}

export const overlaps = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** A point of the world is in the picture, and the card is not over it. */
export async function assertInView(element, point) {
  const { x, y, visible } = await call(element, 'project', point);
  assert.ok(visible, `${point} is drawn at (${x}, ${y})`);
  const scene = await sceneBox(element);
  const spot = { x: scene.x + x - 4, y: scene.y + y - 4, width: 8, height: 8 };
  await until(element.page(), async () => !overlaps(spot, await boxOf(card(element))));
}
