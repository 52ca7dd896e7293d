// What a visitor downloads, gzipped, against its budget.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { DIST } from '../support/paths.js';

/** In bytes, a little above what the build reaches. */
const BUDGETS = [
  ['the picker', ['raypick.js', 'picker.wasm'], 55_000],
  ['the element with the demo', ['element.js', 'app.wasm'], 190_000],
  ['the figures', ['figures.js'], 40_000],
];

const read = (file) => readFileSync(join(DIST, file));

for (const [name, files, budget] of BUDGETS) {
  test(`at most ${budget / 1000} kB, gzipped: ${name}`, (t) => {
    const sizes = files.map((file) => gzipSync(read(file), { level: 9 }).length);
    const total = sizes.reduce((sum, size) => sum + size);
    const report = `${total} bytes: ${files.map((file, i) => `${file} ${sizes[i]}`).join(', ')}`;
    t.diagnostic(report);
    assert.ok(total <= budget, report);
  });
}

test("the parts of Emscripten's JavaScript that nothing reaches are left out", () => {
  for (const file of ['raypick.js', 'element.js']) {
    const code = String(read(file));
    for (const trace of ['std::string', 'emscripten::val', 'mozPointerLock', 'new Function']) {
      assert.ok(!code.includes(trace), `${file} holds ${trace}`);
    }
  }
});
