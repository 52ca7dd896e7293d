// What the library exports, and how it answers the calls of calls.js.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SCENES } from './calls.js';

function answer(picker, call) {
  try {
    return new Function('picker', `return picker.${call}`)(picker);
  } catch (error) {
    return { throws: error.name };
  }
}

/** How much work the tree does is no promise, so a count is recorded as being a number. */
function withoutCounts(result) {
  if (!result?.tests) return result;
  const { cubes, boxTests, cubeTests } = result.search;
  return { ...result, search: { cubes, boxTests: typeof boxTests, cubeTests: typeof cubeTests } };
}

export async function observeLibrary(root, file = 'raypick.js') {
  const load = (name) => import(pathToFileURL(join(root, 'dist', name)));
  const library = await load(file);
  const values = {};
  for (const [name, { options, calls }] of Object.entries(SCENES)) {
    const picker = await library.createPicker(options);
    values[name] = Object.fromEntries(
      calls.map((call) => [call, withoutCounts(answer(picker, call))]),
    );
  }
  const names = {
    'exports of raypick': Object.keys(library),
    'exports of raypick/element': Object.keys(await load('element.js')),
    methods: Object.keys(await library.createPicker()),
  };
  return { names, values };
}
