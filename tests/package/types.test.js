import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { run } from '../support/processes.js';
import { install, pack, SCENE, tool } from './project.js';
import { assertCompiles, assertEveryEntryTyped, assertJsxCompiles, ENTRIES } from './typed.js';

let tarball, project;
before(async () => {
  tarball = await pack();
  project = await install(tarball);
});

async function assertPasses(program, ...args) {
  const { status, output } = await run('node', [program, ...args], { cwd: project.folder });
  assert.equal(status, 0, output);
}

test('publint finds nothing', () => assertPasses(tool('.bin/publint'), 'run', '--strict', tarball));

test('arethetypeswrong finds nothing', () =>
  assertPasses(
    tool('.bin/attw'),
    tarball,
    '--profile',
    'esm-only',
    '--no-definitely-typed',
    '--entrypoints',
    ...ENTRIES,
  ));

// Each @ts-expect-error fails the check if its line is accepted, as it would be with `any`.
const LIBRARY_USER = `
  import { createPicker, type Hit, type Picker } from 'raypick';

  const picker: Picker = await createPicker({ ${SCENE} });
  const hit: Hit | null = picker.pick(400, 300, { test: 'sphere', filter: (id) => id > 0 });
  export const x: number | undefined = hit?.point[0];
  export const ids: Int32Array = picker.pickMany(new Float32Array(2)).ids;
  // @ts-expect-error A pick may miss.
  picker.pick(0, 0).id;
  // @ts-expect-error There is no such test.
  picker.pick(0, 0, { test: 'cone' });
  // @ts-expect-error A viewport needs its height.
  await createPicker({ viewport: { width: 800 } });`;

const ELEMENT_USER = `
  import 'raypick/element';

  const view = document.createElement('ray-pick');
  await view.ready;
  export const distance: number | undefined = view.pick(1, 2)?.distance;
  view.addEventListener('pick', (event) => event.detail.hit?.id.toFixed());
  // @ts-expect-error Coordinates are numbers.
  view.pick('1', 2);
  export const id: number = view.addCube({ position: { x: 0, y: 0, z: 0 }, color: 'red' });
  view.scene = { meshes: [{ positions: [], label: 'Empty' }] };
  export const text: string | null = view.scene;
  view.addEventListener('camerachange', ({ detail }) => detail.position[0].toFixed());
  // @ts-expect-error A colour is text.
  view.updateCube(0, { color: 7 });
  // @ts-expect-error Only the reader and setPick() choose.
  view.picked = null;`;

const JSX_USER = `
  import 'raypick/element';

  export const figure = (
    <ray-pick
      id="mine"
      scene={{ cubes: [{ position: [0, 0, 0], label: 'Box' }] }}
      theme="dark"
      ref={(view) => view?.clearPick()}
      onpick={({ detail }) => detail.hit?.id.toFixed()}
      oncamerachange={({ detail }) => detail.target[0].toFixed()}
    >
      A box.
    </ray-pick>
  );
  // @ts-expect-error There is no such theme.
  export const wrong = <ray-pick theme="sepia" />;`;

for (const [name, source, module, moduleResolution] of [
  ['raypick', LIBRARY_USER, 'nodenext', 'nodenext'],
  ['raypick and raypick/element', LIBRARY_USER + ELEMENT_USER, 'esnext', 'bundler'],
  ['raypick/element', ELEMENT_USER, 'node16', 'node16'],
]) {
  test(`a strict TypeScript project uses ${name}, with ${moduleResolution} resolution`, () =>
    assertCompiles(project, source, module, moduleResolution));
}

for (const framework of ['react', 'preact']) {
  test(`<ray-pick> is typed in the JSX of ${framework}`, () =>
    assertJsxCompiles(project, JSX_USER, framework));
}

test('every entry is typed', () => assertEveryEntryTyped(project));

test('the declarations keep their doc comments', () => {
  const types = readFileSync(
    join(project.folder, 'node_modules/raypick/dist/types/picker/types.d.ts'),
    'utf8',
  );
  assert.match(types, /\*\/\s+pick\(/);
});
