/** Loads one of the package's modules from a user's `options.wasm`, once for each source. */
import { classOf, loadWasm, type Loaded } from '../wasm/load.ts';
import * as check from './checks.ts';
import type { WasmSource } from './types.ts';

function readSource(value: unknown): WasmSource {
  if (value instanceof URL) return value.href;
  const isWasm = ['ArrayBuffer', 'WebAssembly.Module'].includes(classOf(value));
  if (typeof value === 'string' || isWasm || ArrayBuffer.isView(value)) return value as WasmSource;
  throw check.wrongType('options.wasm', 'a URL, bytes or a WebAssembly.Module', value);
}

/** Once a module `isFull`, the next caller gets a new instance of it. */
export function sharedLoader<Calls>(
  glue: Glue,
  file: string,
  isFull: (module: Loaded<Calls>) => boolean = () => false,
): (wasm: unknown) => Promise<Loaded<Calls>> {
  type Started = Promise<Loaded<Calls>>;
  const byAddress = new Map<string, Started>();
  const byObject = new WeakMap<object, Started>();

  async function start(source: WasmSource): Started {
    try {
      return await loadWasm<Calls>(glue, source);
    } catch (cause) {
      const from = typeof source === 'string' ? source.slice(0, 200) : 'options.wasm';
      throw new Error(
        `raypick could not load its wasm from ${from} (${(cause as Error).message}). ` +
          `Serve the package's ${file} there, or say where it is with options.wasm.`,
        { cause },
      );
    }
  }

  return (wasm) => {
    const source = readSource(wasm);
    const started = (typeof source === 'string' ? byAddress : byObject) as Map<WasmSource, Started>;
    const module =
      started.get(source)?.then((last) => (isFull(last) ? start(last.compiled) : last)) ??
      start(source);
    // Each promise is dropped for the next, which lets go of an instance that has been left.
    started.set(source, module);
    module.catch(() => started.delete(source));
    return module;
  };
}
