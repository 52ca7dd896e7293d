/** Fetches, compiles and starts a wasm module, in a page, a worker or Node. */
import type { WasmSource } from './types.ts';

interface FileSystem {
  readFile(path: string | URL): Promise<Uint8Array<ArrayBuffer>>;
}

interface NodeGlobals {
  process?: { versions?: { node?: string }; getBuiltinModule?: (name: string) => unknown };
}

/** Node's fetch() cannot read files. A bundler must not see this import, or it would follow it. */
async function readInNode(source: string | URL): Promise<BufferSource | undefined> {
  const { process } = globalThis as NodeGlobals;
  const text = String(source);
  if (!process?.versions?.node || /^(https?|data|blob):/.test(text)) return undefined;
  const name = ['node', 'fs/promises'].join(':');
  const files = (process.getBuiltinModule?.(name) ??
    (await import(/* @vite-ignore */ /* webpackIgnore: true */ name))) as FileSystem;
  return files.readFile(text.startsWith('file:') ? new URL(text) : text);
}

export async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== 'string' && !(source instanceof URL)) return WebAssembly.compile(source);
  const bytes = await readInNode(source);
  if (bytes) return WebAssembly.compile(bytes);
  const response = await fetch(source);
  if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
  // Streaming is refused unless the server names the type exactly.
  return response.headers.get('content-type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** Runs Emscripten's glue on a compiled module. The glue itself never reports a failure. */
export function instantiate<T>(
  glue: (options: GlueOptions) => Promise<T>,
  compiled: WebAssembly.Module,
): Promise<T> {
  return new Promise((resolve, reject) => {
    glue({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(compiled, imports)
          .then((instance) => {
            receive(instance, compiled);
          })
          .catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
}
