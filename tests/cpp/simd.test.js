// The native vector instructions against the plain C++ that defines them. Arm runs under QEMU.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { findProgram, ROOT } from '../support/paths.js';
import { succeed, temporaryFolder } from '../support/processes.js';

/** Resolves to the lines that the program prints, and the one of simd.h's files that it used. */
async function results(compiler, flags, emulator) {
  const program = join(temporaryFolder(), 'results');
  const source = join(ROOT, 'tests/cpp/simd_results.cpp');
  const options = ['-std=c++20', '-ffp-contract=off', '-MMD', `-I${ROOT}/src`, ...flags];
  await succeed(findProgram(compiler), [...options, source, '-o', program]);
  const output = await (emulator
    ? succeed(findProgram(emulator), [program])
    : succeed(program, []));
  const [file] = /simd_\w+\.h/.exec(readFileSync(`${program}.d`, 'utf8'));
  return { file, lines: output.split('\n') };
}

let scalar;
before(async () => {
  scalar = await results('c++', ['-DRAYPICK_SCALAR']);
  assert.equal(scalar.file, 'simd_scalar.h');
  assert.ok(scalar.lines.length > 20);
});

test("this processor's instructions give the same bits", async () => {
  const file = { x64: 'simd_sse2.h', arm64: 'simd_neon.h' }[process.arch] ?? scalar.file;
  assert.deepEqual(await results('c++', ['-O1']), { file, lines: scalar.lines });
});

test('NEON gives the same bits', async () => {
  const neon = await results('aarch64-linux-gnu-g++', ['-O1', '-static'], 'qemu-aarch64');
  assert.deepEqual(neon, { file: 'simd_neon.h', lines: scalar.lines });
});
