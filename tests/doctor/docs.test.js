import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runExample } from '../library/support/examples.js';
import { codeBlocks } from '../support/docs.js';

test('the examples of docs/doctor.md give what they say', async () => {
  const examples = codeBlocks('docs/doctor.md').filter(({ language }) => language === 'js');
  assert.ok(examples.length > 0);
  for (const { code } of examples) await runExample(code);
});
