import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeBlocks } from '../support/docs.js';
import { createMachine } from './machine.js';

// The machine is bare, so arguments that are accepted end in a list of what is missing.
const machine = createMachine();

for (const [args, message] of [
  [['sevre'], /unknown command 'sevre'. Use serve, test, bench or help/],
  [['serve', '8000'], /serve does not take '8000'.*--port N/],
  [['serve', '--port'], /--port needs a number/],
  ...['', 'http', '-1', '80.5', '65536', '1e3', '99999999999999999999'].map((port) => [
    ['serve', '--port', port],
    new RegExp(`--port must be a whole number from 1 to 65535.*not '${port}'`),
  ]),
  [['test', 'nothing'], /no tests in 'nothing'. Name lint, native, or a folder/],
  [['test', 'lint', 'src'], /no tests in 'src'/],
  [['test', ''], /no tests in ''/],
]) {
  test(`build.sh ${JSON.stringify(args)} is refused before any set-up`, async () => {
    const { status, output } = await machine.build(args);
    assert.match(output, message);
    assert.equal(status, 2);
  });
}

test('help lists every command, also after a command', async () => {
  for (const args of [['help'], ['--help'], ['-h'], ['serve', '--help'], ['test', '-h']]) {
    const { status, output } = await machine.build(args);
    assert.equal(status, 0);
    assert.match(output, /serve \[--port N\].*build\.sh test.*build\.sh bench/s);
  }
});

test('every build.sh command in docs/building.md is accepted', async () => {
  const lines = codeBlocks('docs/building.md').flatMap(
    ({ code }) => code.match(/^\.\/build\.sh[^#\n]*/gm) ?? [],
  );
  assert.ok(lines.length >= 4);
  machine.write('tests/toolchain/serve.test.js');
  machine.write('tests/pick/one_test.cpp');
  for (const line of lines) {
    const { output } = await machine.build(line.trim().split(/ +/).slice(1));
    assert.match(output, /missing, and cannot be installed/, line);
  }
});

test('a failed step fails the run, and the later steps still happen', async () => {
  machine.write('tests/one.test.js');
  machine.write('tests/pick/one_test.cpp');
  const { status, output } = await machine.call(`
    for skipped in install_wanted build_native build_dist setup_test_packages run_linters; do
      eval "$skipped() { :; }"
    done
    run_native_tests() { false; }
    run_node_tests() { echo "ran $*" >&2; }
    run_tests 2>&1`);
  assert.match(output, /ran .*one\.test\.js.*these failed:\n +native tests\n$/s);
  assert.equal(status, 1);
});

test('the totals add up both runners, a skipped test counts as failed, and times are told', async () => {
  const runners = createMachine();
  runners.write('build/native/.keep');
  runners.write('tests/package.json', '{ "type": "module" }');
  runners.write('tests/broken.test.js', 'throw new Error()');
  runners.write('tests/pick/one_test.cpp');
  runners.write(
    'tests/three.test.js',
    `import { test } from 'node:test';
     test('passes', () => {});
     test('passes too', () => {});
     test('is skipped', { skip: true }, () => {});`,
  );
  runners.program('node', `exec "${process.execPath}" "$@"`);
  runners.program(
    'ctest',
    'echo "80% tests passed, 2 tests failed out of 10" >build/native/tests.log; exit 8',
  );
  const { status, output } = await runners.call(`
    for skipped in install_wanted build_native build_dist setup_test_packages; do
      eval "$skipped() { :; }"
    done
    run_tests native tests 2>&1`);
  assert.match(
    output,
    /\n10 passed, 4 failed\n.*failed:\n +native tests\n +Node and browser tests\n$/,
  );
  assert.match(output, /\d s +tests\/three\.test\.js: 1 FAILED\n/);
  assert.match(output, /\d s +native tests\n +\d+ s +Node and browser tests\n +\d+ s +in all\n/);
  assert.equal(status, 1);
});

test('a folder of GoogleTest files is built and run alone', async () => {
  const folders = createMachine();
  for (const name of ['pick', 'scene']) folders.write(`tests/${name}/one_test.cpp`);
  folders.write('build/native/tests.log');
  for (const name of ['cmake', 'ctest']) folders.program(name);
  await folders.call(`
    for skipped in install_wanted setup_glm configure_native; do eval "$skipped() { :; }"; done
    run_tests tests/scene`);
  assert.deepEqual(folders.calls('cmake'), ['cmake --build build/native --target tests_scene']);
  assert.match(folders.calls('ctest')[0], / -L \^\(scene\)\$ /);
});
