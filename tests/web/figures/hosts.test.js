// The figures outside the article: in the demo's panel, and on an author's page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { codeBlock } from '../../support/docs.js';
import { boxOf } from '../../support/locators.js';
import { ROOT } from '../../support/paths.js';
import { click, oneCube, ready, useBrowser } from '../harness.js';
import { FIGURES, MISTAKES, assertShown, read, through, unit } from './support.js';

describe('figures.js', () => {
  const site = useBrowser({ reuse: true });

  it('shows the same steps for a click in the demo', async () => {
    const page = await site.open(
      '<ray-pick paused style="width: 800px; height: 600px"></ray-pick>',
    );
    const element = await oneCube(page);
    await element.getByRole('button', { name: 'Show the working' }).click();
    await element.getByText('Click or tap the scene').waitFor();
    const { width, height } = await boxOf(element.locator('[part=canvas]'));
    const pixel = [Math.round(width / 2) + 12, Math.round(height / 2) - 8];
    await click(element, { x: pixel[0], y: pixel[1] });

    const [x, y] = through(pixel, [width, height], 90);
    const centred = await read(element, '1. Centre the pixel');
    assertShown([centred[5], centred[11]], [(x * height) / width, y]);
    assertShown((await read(element, '2. Undo the projection')).slice(-3), [x, y, -1]);
    assertShown(await read(element, '3. Step into the world'), [0, 0, 10, ...unit([x, y, -1])]);
    const length = Math.hypot(x, y, 1);
    assertShown(await read(element, 'all'), [9 * length, 11 * length]);
  });

  it('runs the examples in docs/figures.md, which names every figure and mistake', async () => {
    const docs = readFileSync(join(ROOT, 'docs/figures.md'), 'utf8');
    for (const name of [...FIGURES, ...MISTAKES]) assert.ok(docs.includes(`| \`${name}\``), name);
    const server = await site.serve({ base: '/raypick/' });
    const script = codeBlock('docs/figures.md', 'Your own scene', 'js');
    const body = codeBlock('docs/figures.md', 'Embedding a figure', 'html');
    server.routes['/article.html'] =
      `<!doctype html>${body}<script type="module">${script}</script>`;
    const page = await site.visit(`${server.origin}/article.html`);
    await page.getByText('t = 3.00 · nearest').waitFor();
    await (await ready(page, '[mistake]')).getByText('症状').waitFor();
  });
});
