/** Gets the app's wasm running, once for the page. */
import createModule from '#glue/app';
import { type LoadError, loadWasm } from '../wasm/load.ts';
import { SharedEngine } from './engine.ts';
import type { AppModule } from './module.ts';
import { type Engine, EngineError, type WasmSource } from './types.ts';

let loading: Promise<Engine> | undefined;

/**
 * Downloads, compiles and starts the app, once for the page: later calls share the first's result,
 * and its source. After a failure, the next call tries again. Rejects with an `EngineError`.
 */
export function loadEngine(source: WasmSource): Promise<Engine> {
  loading ??= start(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function start(source: WasmSource): Promise<Engine> {
  if (typeof WebAssembly !== 'object') {
    throw new EngineError('no-wasm', 'This browser has no WebAssembly, or has it turned off.');
  }
  const noWebGl2 = new EngineError(
    'no-webgl2',
    'This browser has no WebGL2, or has it turned off.',
  );
  if (typeof WebGL2RenderingContext !== 'function') throw noWebGl2;

  const canvas = document.createElement('canvas');
  const module = await instantiate(source, canvas);
  const gl = module.appOpenWindow() ? canvas.getContext('webgl2') : null;
  if (!gl) throw noWebGl2;
  return new SharedEngine(module, canvas, gl);
}

type Exports = AppModule & { specialHTMLTargets: Record<string, unknown> };

async function instantiate(source: WasmSource, canvas: HTMLCanvasElement): Promise<AppModule> {
  try {
    const wasm = typeof source === 'function' ? await source() : source;
    const module = await loadWasm<Exports>(createModule, wasm, { canvas });
    // SDL looks for its window by this selector, which must not find the host page's canvas.
    module.specialHTMLTargets['#canvas'] = canvas;
    return module;
  } catch (cause) {
    const { stage = 'download', message } = cause as Partial<LoadError>;
    const address = typeof source === 'string' || source instanceof URL ? source : 'the wasm';
    throw new EngineError(stage, `Could not ${stage} ${String(address)}: ${message}`, cause);
  }
}
