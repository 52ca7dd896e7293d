/**
 * raypick: from a pixel to a hit, on your own cubes and camera. It needs no canvas, and runs in a
 * page, a worker and Node.
 *
 * @packageDocumentation
 */
import createModule from '#glue/picker';

import { classOf, loadWasm } from '../wasm/load.ts';
import * as check from './checks.ts';
import type { PickerExports, PickerModule } from './core.ts';
import { newPicker } from './picker.ts';
import type { Camera, Cubes, Picker, PickerOptions, Viewport, WasmSource } from './types.ts';

export type * from './types.ts';

// Pickers from one source share one instance.
const byAddress = new Map<string, Promise<PickerModule>>();
const byObject = new WeakMap<object, Promise<PickerModule>>();

function readSource(value: unknown): WasmSource {
  if (value instanceof URL) return value.href;
  const isWasm = ['ArrayBuffer', 'WebAssembly.Module'].includes(classOf(value));
  if (typeof value === 'string' || isWasm || ArrayBuffer.isView(value)) return value as WasmSource;
  throw check.wrongType('options.wasm', 'a URL, bytes or a WebAssembly.Module', value);
}

async function start(source: WasmSource): Promise<PickerModule> {
  try {
    return await loadWasm<PickerExports>(createModule, source);
  } catch (cause) {
    const from = typeof source === 'string' ? source.slice(0, 200) : 'options.wasm';
    throw new Error(
      `raypick could not load its wasm from ${from} (${(cause as Error).message}). ` +
        "Serve the package's picker.wasm there, or say where it is with options.wasm.",
      { cause },
    );
  }
}

function load(source: WasmSource): Promise<PickerModule> {
  const started = (typeof source === 'string' ? byAddress : byObject) as Map<
    WasmSource,
    Promise<PickerModule>
  >;
  let module = started.get(source);
  if (!module) {
    module = start(source);
    started.set(source, module);
    module.catch(() => started.delete(source));
  }
  return module;
}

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
export async function createPicker(options: PickerOptions = {}): Promise<Picker> {
  const keys = ['viewport', 'camera', 'cubes', 'wasm'];
  const { viewport, camera, cubes, wasm } = check.fields(options, 'options', keys);
  const source = readSource(wasm === undefined ? new URL('./picker.wasm', import.meta.url) : wasm);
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
