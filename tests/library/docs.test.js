// Every JavaScript example of the README and the reference runs, and gives what it says.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeBlocks } from '../support/docs.js';
import { runExample } from './support/examples.js';

for (const file of ['README.md', 'docs/library.md', 'docs/queries.md', 'docs/explain.md']) {
  test(file, async (t) => {
    const examples = codeBlocks(file).filter(({ language }) => language === 'js');
    assert.ok(examples.length > 0);
    for (const { heading, code } of examples) await t.test(heading, () => runExample(code));
  });
}

test('an example passes only if its stated results are right', async () => {
  await runExample(`[1 / 3, -2, 'a1'];\n// => [0.33, -2, 'a1']`);
  await runExample(`({ a: Int8Array.of(1), b: 2 }); // => { a: Int8Array [1], ... }`);
  for (const wrong of [
    '1 / 3; // => 0.34',
    '1.2; // => 1',
    '[1, 2]; // => [1]',
    '({ a: 1, b: 2 }); // => { a: 1 }',
    'const a = 1; // => 1',
    'if (false) 1; // => 1',
  ]) {
    await assert.rejects(runExample(wrong), assert.AssertionError, wrong);
  }
});
