// On a phone, wherever a figure's handles go, its labels can be read.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { boxOf, evaluate } from '../../support/locators.js';
import { set, useBrowser } from '../harness.js';
import { FIGURES, MISTAKES, PHONE, centreOf, embed } from './support.js';

/** What is cut by its pane's edge, or printed over something else. */
function faultsIn(element) {
  return evaluate(element, ({ shadowRoot }) =>
    [...shadowRoot.querySelectorAll('.pane')].flatMap((pane) => {
      const room = pane.getBoundingClientRect();
      const labels = [...pane.querySelectorAll('.caption, text:not([display=none])')].map(
        (label) => ({
          text: label.textContent,
          box: label.getBoundingClientRect(),
        }),
      );
      // A label's box takes in its halo, which may overlap.
      const shared = (a, b) =>
        [
          Math.min(a.right, b.right) - Math.max(a.left, b.left),
          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
        ].map((length) => length - 4);
      return labels.flatMap(({ text, box }, i) => {
        const [across, down] = shared(box, room);
        const cut = across < box.width - 6 || down < box.height - 6;
        const under = labels.slice(0, i).filter((other) => Math.min(...shared(box, other.box)) > 0);
        return [
          ...(cut ? [`${text} is cut`] : []),
          ...under.map((other) => `${text} is on ${other.text}`),
        ];
      });
    }),
  );
}

/** In shares of a pane. The last two take `projection` to y = -0.4, and `sphere` inside. */
const PLACES = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
  [0.15, 0.8],
  [0.6, 0.674],
  [0.5, 0.58],
];

/** Readings that must be in the picture wherever the handles are. */
const ALWAYS = {
  viewport: 'text.strong',
  projection: 'text.strong, text.maths',
  sphere: 'text.maths',
  slabs: 'text.maths',
};

describe('labels at 360 px', () => {
  const site = useBrowser({ reuse: true });

  for (const [lang, subjects] of [
    ['en', FIGURES.map((figure) => ({ figure }))],
    ['zh', ['ray', 'viewport', 'sphere', 'unproject'].map((figure) => ({ figure }))],
    ['en', MISTAKES.filter((name) => /^(stale|z-)/.test(name)).map((mistake) => ({ mistake }))],
  ]) {
    it(`are whole and apart in ${lang}: ${subjects.map(Object.values).join(', ')}`, async () => {
      const element = await embed(site, `figure="ray" lang="${lang}"`, PHONE);
      const { mouse } = element.page();
      for (const subject of subjects) {
        await set(element, subject);
        const check = async (where) => {
          const name = `${Object.values(subject)} ${where}`;
          assert.deepEqual(await faultsIn(element), [], name);
          const wanted = element.locator(ALWAYS[subject.figure] ?? 'none');
          assert.equal(await wanted.and(element.locator('[display]')).count(), 0, name);
        };
        const pane = element.locator('.pane:has([role=slider])').first();
        if ((await pane.count()) === 0) continue;
        const room = await boxOf(pane);
        await check('at first');
        await mouse.move(...(await centreOf(pane.getByRole('slider').last())));
        await mouse.down();
        for (const [x, y] of PLACES) {
          await mouse.move(room.x + x * room.width, room.y + y * room.height);
          await check(`at ${x}, ${y}`);
        }
        await mouse.up();
        for (const option of await element.getByRole('radio').all()) {
          await option.check();
          await check(await evaluate(option, (input) => input.parentNode.textContent));
        }
      }
    });
  }
});
