import assert from 'node:assert/strict';
import axe from 'axe-core';

/** Every rule of axe passes on the page as it is now. */
export async function assertAccessible(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    // Otherwise axe spends much of its time describing each node that passed.
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`);
  });
  assert.deepEqual(found, []);
}
