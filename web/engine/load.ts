/** Gets the app's wasm running, once for the page. */
import createModule from '#glue/app';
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
  const module = await instantiate(await compile(source), canvas);
  const gl = module.appOpenWindow() ? canvas.getContext('webgl2') : null;
  if (!gl) throw noWebGl2;
  return new SharedEngine(module, canvas, gl);
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (typeof source === 'function') return compile(await source().catch(failed('download')));
  if (typeof source !== 'string' && !(source instanceof URL)) {
    return WebAssembly.compile(source).catch(failed('compile'));
  }

  const response = await fetch(source).catch(failed('download', source));
  if (!response.ok) failed('download', source)(`HTTP status ${String(response.status)}`);
  // Compiling while downloading is refused unless the server names exactly this type.
  if (response.headers.get('Content-Type') === 'application/wasm') {
    return WebAssembly.compileStreaming(response).catch((cause: unknown) =>
      failed(cause instanceof TypeError ? 'download' : 'compile', source)(cause),
    );
  }
  const bytes = await response.arrayBuffer().catch(failed('download', source));
  return WebAssembly.compile(bytes).catch(failed('compile', source));
}

function instantiate(compiled: WebAssembly.Module, canvas: HTMLCanvasElement): Promise<AppModule> {
  return new Promise<AppModule>((resolve, reject) => {
    createModule<AppModule & { specialHTMLTargets: Record<string, unknown> }>({
      canvas,
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(compiled, imports).then(receive).catch(reject);
        return {};
      },
    }).then((module) => {
      // SDL looks for its window by this selector, which must not find the host page's canvas.
      module.specialHTMLTargets['#canvas'] = canvas;
      resolve(module);
    }, reject);
  }).catch(failed('compile'));
}

function failed(reason: 'download' | 'compile', address: string | URL = 'the wasm') {
  return (cause: unknown): never => {
    const why = cause instanceof Error ? cause.message : String(cause);
    throw new EngineError(reason, `Could not ${reason} ${String(address)}: ${why}`, cause);
  };
}
