// The benchmark writes the docs, and the docs' commands are the benchmark's.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/paths.js';
import { parseOptions, UsageError } from './options.js';
import { checkDocs, writeDocs } from './report/docs.js';

function runWith(pickUs) {
  const results = { raypick: { pickUs }, three: { pickUs: 9000 }, rapier: { pickUs: 8 } };
  const each = { scene: 'uniform', count: 100_000, results, hitShare: 0.5 };
  const checked = { ...each, compared: 9, grazes: 0, problems: [] };
  return {
    machine: { date: '2000-01-01', hardware: 'a test', versions: {} },
    cases: [checked],
    chromium: checked,
    page: { method: '', rows: [] },
    downloads: { picker: { raypick: 30_000 }, element: { raypick: 130_000 } },
  };
}

function scratchDocs(t) {
  const root = mkdtempSync(join(tmpdir(), 'raypick-docs-'));
  t.after(() => rmSync(root, { recursive: true }));
  cpSync(join(ROOT, 'docs/performance.md'), join(root, 'docs/performance.md'));
  const readme = 'Before.\n\n<!-- bench:headline -->\n<!-- /bench:headline -->\n\nAfter.\n';
  writeFileSync(join(root, 'README.md'), readme);
  return { root, read: (file) => readFileSync(join(root, file), 'utf8') };
}

test('a run replaces the figures of the last, and nothing else', async (t) => {
  const { root, read } = scratchDocs(t);
  await writeDocs(runWith(0.123), root);
  for (const file of await writeDocs(runWith(0.5), root)) {
    assert.match(read(file), /0\.500/, file);
    assert.match(read(file), /16\.0×/, file);
    assert.doesNotMatch(read(file), /0\.123|NaN|undefined/, file);
  }
  assert.match(read('README.md'), /^Before\..*After\.\n$/s);
  assert.match(read('docs/performance.md'), /^## Method$/m);
});

test('a run that lacks a part is not written', async (t) => {
  const { root, read } = scratchDocs(t);
  const before = read('docs/performance.md');
  await assert.rejects(writeDocs({ ...runWith(1), page: undefined }, root), UsageError);
  assert.equal(read('docs/performance.md'), before);
});

test('the docs have their places for the figures', (t) => {
  const { root } = scratchDocs(t);
  writeFileSync(join(root, 'README.md'), 'No place.');
  assert.throws(() => checkDocs(root), /README\.md lacks/);
  checkDocs();
});

test('every command in the docs is accepted', () => {
  const text = readFileSync(join(ROOT, 'docs/performance.md'), 'utf8');
  const commands = [...text.matchAll(/`\.\/build\.sh bench ([^`]+)`/g)];
  assert.ok(commands.length >= 4);
  for (const [, line] of commands) assert.doesNotThrow(() => parseOptions(line.split(' ')), line);
});
