/** Gets the app's wasm running. */
import createModule from '#glue/app';
import { type LoadError, loadWasm } from '../wasm/load.ts';
import { prepareContext } from './context.ts';
import { SharedEngine } from './engine.ts';
import type { AppModule } from './module.ts';
import { EngineError, type WasmSource } from './types.ts';

const NO_WEBGL2 = 'This browser has no WebGL2, or has it turned off.';

/** Downloads, compiles and starts the app. Rejects with an `EngineError`, unless it is aborted. */
export async function loadEngine(source: WasmSource, signal?: AbortSignal): Promise<SharedEngine> {
  if (typeof WebAssembly !== 'object') {
    throw new EngineError('no-wasm', 'This browser has no WebAssembly, or has it turned off.');
  }
  if (typeof WebGL2RenderingContext !== 'function') throw new EngineError('no-webgl2', NO_WEBGL2);

  // The timer lets the request go out first.
  const timer = setTimeout(prepareContext);
  const module = await instantiate(source, signal).finally(() => clearTimeout(timer));
  signal?.throwIfAborted();
  try {
    return new SharedEngine(module);
  } catch (cause) {
    throw new EngineError('no-webgl2', NO_WEBGL2, cause);
  }
}

async function instantiate(source: WasmSource, signal?: AbortSignal): Promise<AppModule> {
  try {
    const wasm = typeof source === 'function' ? await source() : source;
    return await loadWasm<AppModule>(createModule, wasm, signal);
  } catch (cause) {
    const { stage = 'download', message } = cause as Partial<LoadError>;
    const address = typeof source === 'string' || source instanceof URL ? source : 'the wasm';
    throw new EngineError(stage, `Could not ${stage} ${String(address)}: ${message}`, cause);
  }
}
