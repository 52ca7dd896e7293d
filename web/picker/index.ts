/**
 * raypick: from a pixel to a hit, on your own cubes and camera. It needs no canvas, and runs in a
 * page, a worker and Node.
 *
 * @packageDocumentation
 */
import createModule from '#glue/picker';

import { besideScript } from '../wasm/load-address.ts';
import * as check from './checks.ts';
import type { PickerExports } from './core.ts';
import { isCrowded, newPicker } from './picker.ts';
import { sharedLoader } from './shared-loader.ts';
import type { Camera, Cubes, Given, Picker, PickerOptions, Viewport } from './types.ts';

export type * from './types.ts';

const load = /* @__PURE__ */ sharedLoader<PickerExports>(createModule, 'picker.wasm', isCrowded);
const defaultSource = () =>
  besideScript('picker.wasm', () => new URL('./picker.wasm', import.meta.url));

/**
 * Makes a picker. The first call loads the wasm, and later ones share it.
 *
 * @example
 * const picker = await createPicker({
 *   viewport: { width: 800, height: 600 },
 *   cubes: [{ position: [0, 0, 0] }],
 * });
 * picker.pick(400, 300)?.distance; // => 9
 */
export async function createPicker(options: Given<PickerOptions> = {}): Promise<Picker> {
  const keys = ['viewport', 'camera', 'cubes', 'wasm'];
  const { viewport, camera, cubes, wasm } = check.fields(options, 'options', keys);
  const source = wasm === undefined ? defaultSource() : wasm;
  const picker = newPicker(await load(source));
  try {
    if (viewport !== undefined) picker.setViewport(viewport as Viewport);
    if (camera !== undefined) picker.setCamera(camera as Camera);
    if (cubes !== undefined) picker.setCubes(cubes as Cubes);
  } catch (error) {
    picker.dispose();
    throw error;
  }
  return picker;
}
