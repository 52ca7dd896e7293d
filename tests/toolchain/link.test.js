// A kept link is used for the same input, in any checkout, and for no other.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/paths.js';
import { run, temporaryFolder } from '../support/processes.js';

/** Its script is a copy of the object, and it leaves `ran` behind. */
const LINKER = `#!/bin/sh
if [ "$1" = --version ]; then exec echo "$VERSION"; fi
touch ran
cp main.o app.cjs && echo wasm >app.wasm && [ -z "$FAIL" ]`;

/** Gives a function that links in a new checkout each time, with one cache. */
function createLink() {
  const shared = temporaryFolder('raypick link ');
  const linker = join(shared, 'em++');
  writeFileSync(linker, LINKER, { mode: 0o755 });

  return async ({ object = 'object', library = 'library', flag = '-Oz', ...variables } = {}) => {
    const cwd = temporaryFolder('raypick checkout ');
    writeFileSync(join(cwd, 'main.o'), object);
    writeFileSync(join(cwd, 'library.js'), library);
    const command = [linker, flag, `--js-library=${cwd}/library.js`, 'main.o', '-o', 'app.cjs'];
    const { status, output } = await run(
      join(ROOT, 'src/toolchain/link.sh'),
      [shared, ...command],
      { cwd, env: { PATH: process.env.PATH, VERSION: '1', ...variables } },
    );
    if (status !== 0) return 'failed';
    const made = ['app.cjs', 'app.wasm'].map((name) => readFileSync(join(cwd, name), 'utf8'));
    assert.deepEqual([output, ...made], ['', object, 'wasm\n']);
    return existsSync(join(cwd, 'ran')) ? 'linked' : 'copied';
  };
}

test('a link is done again when anything that it depends on changes, and only then', async () => {
  const link = createLink();
  for (const change of [
    {},
    { object: 'another' },
    { library: 'another' },
    { flag: '-O2' },
    { VERSION: '2' },
    { EMCC_CFLAGS: '-g' },
    { EM_BINARYEN_ROOT: '/another' },
  ]) {
    const twice = [await link(change), await link(change)];
    assert.deepEqual(twice, ['linked', 'copied'], JSON.stringify(change));
  }
});

test('a link that fails is not kept', async () => {
  const link = createLink();
  assert.deepEqual([await link({ FAIL: 'yes' }), await link()], ['failed', 'linked']);
});
