// The arrows between the folders of src/, and the headers that only one place may include.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/paths.js';

const MAY_USE = {
  pick: [],
  lesson: ['pick'],
  doctor: ['lesson', 'pick'],
  scene: ['pick'],
  render: ['scene', 'pick'],
  platform: [],
  app: ['platform', 'render', 'scene', 'lesson', 'pick'],
  bindings: ['app', 'doctor', 'platform', 'render', 'scene', 'lesson', 'pick'],
};

const CONFINED = [
  { header: /^(SDL2\/)?SDL/, to: ['platform'] },
  { header: /^(GLES\d|webgl)\//, to: ['render'] },
  { header: /^emscripten\/(bind|val)\.h$/, to: ['bindings'] },
  { header: /^emscripten[./]/, to: ['bindings', 'app', 'platform', 'render'] },
];

/** Why `file`, a path under src/, may not include `header`; or undefined if it may. */
function objection(file, header) {
  const [folder] = file.split('/');
  if (!MAY_USE[folder]) return 'its folder is not in the layout';
  if (header.includes('..')) return 'includes are written from src/';
  const confined = CONFINED.find((rule) => rule.header.test(header));
  if (confined && !confined.to.includes(folder)) return `that is for ${confined.to.join(', ')}`;
  const [target] = header.split('/');
  if (!MAY_USE[target] || target === folder) return undefined;
  // The picker's module is built from these bindings, and links pick alone.
  const allowed = file.startsWith('bindings/picker') ? ['pick'] : MAY_USE[folder];
  return allowed.includes(target) ? undefined : `it may use only: ${allowed.join(', ')}`;
}

const includes = readdirSync(join(ROOT, 'src'), { recursive: true })
  .filter((file) => /\.(cpp|h)$/.test(file) && posix.dirname(file) !== 'platform/sdl')
  .flatMap((file) => {
    const text = readFileSync(join(ROOT, 'src', file), 'utf8');
    return [...text.matchAll(/^\s*#\s*include\s*["<](.+?)[">]/gm)].map(([, header]) => ({
      file,
      header,
    }));
  });

test('every include follows the arrows', () => {
  assert.ok(includes.some(({ header }) => header.startsWith('pick/')));
  const faults = includes
    .filter(({ file, header }) => objection(file, header))
    .map(({ file, header }) => `src/${file} includes ${header}, but ${objection(file, header)}`);
  assert.deepEqual(faults, []);
});

test('an include against the arrows is caught', () => {
  for (const [file, header] of [
    ['pick/camera.h', 'scene/ship.h'],
    ['pick/camera.h', '../scene/ship.h'],
    ['pick/camera.h', 'emscripten.h'],
    ['scene/ship.h', 'GLES3/gl3.h'],
    ['render/renderer.cpp', 'app/view.h'],
    ['app/view.cpp', 'SDL.h'],
    ['app/view.cpp', 'emscripten/bind.h'],
    ['bindings/picker.cpp', 'lesson/mistakes.h'],
    ['elsewhere/new.cpp', 'vector'],
  ]) {
    assert.ok(objection(file, header), `${file} includes ${header}`);
  }
});

test("only simd.h's own files include an instruction set's header", () => {
  const files = includes
    .filter(({ header }) => /^(wasm_simd128|\w*intrin|arm_neon)\.h$/.test(header))
    .map(({ file }) => file);
  assert.deepEqual(
    files.sort(),
    ['neon', 'sse2', 'wasm'].map((name) => `pick/math/simd_${name}.h`),
  );
});
