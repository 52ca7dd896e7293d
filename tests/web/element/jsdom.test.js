// An author's own unit tests, under Vitest and jsdom, may render a component that has <ray-pick> in it.
import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../support/paths.js';
import { succeed, temporaryFolder } from '../../support/processes.js';

const SPEC = `
  import { expect, test } from 'vitest';
  import 'raypick/element';

  test('it shows its fallback', async () => {
    const uncaught = [];
    addEventListener('error', ({ error }) => uncaught.push(error));
    document.body.innerHTML = '<ray-pick seed="7" figure="ray">A still picture.</ray-pick>';
    const element = document.querySelector('ray-pick');
    const errors = [];
    element.addEventListener('error', ({ detail }) => errors.push(detail.error.message));

    await expect(element.ready).rejects.toThrow(/WebGL2/);
    expect(errors).toEqual([expect.stringMatching(/WebGL2/)]);
    expect(element.shadowRoot.querySelector('[data-phase=failed] > slot').assignedNodes()[0].data)
      .toBe('A still picture.');
    element.cubes = 12;
    expect([element.cubes, element.seed]).toEqual([12, 7]);
    element.remove();
    expect(uncaught).toEqual([]);
  });`;

test('a Vitest and jsdom test renders <ray-pick> as its fallback', async () => {
  const root = temporaryFolder();
  const vitest = join(ROOT, 'tests/node_modules/vitest');
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(vitest, join(root, 'node_modules/vitest'));
  symlinkSync(ROOT, join(root, 'node_modules/raypick'));
  writeFileSync(join(root, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(root, 'figure.test.js'), SPEC);
  const args = [join(vitest, 'vitest.mjs'), 'run', '--environment=jsdom', '--testTimeout=120000'];
  const env = { ...process.env, NO_COLOR: '1' };
  assert.match(await succeed(process.execPath, args, { cwd: root, env }), /Tests +1 passed/);
});
