/** Fetches, compiles and starts a wasm module, in a page, a worker or Node. */

export type Source = string | URL | BufferSource | WebAssembly.Module;

/** A running module: its calls, the memory that they share, and what it was made from. */
export type Loaded<Calls> = Calls & {
  readonly wasmMemory: WebAssembly.Memory;
  readonly compiled: WebAssembly.Module;
};

export class LoadError extends Error {
  readonly stage: 'download' | 'compile';

  constructor(stage: LoadError['stage'], cause: unknown) {
    super(cause instanceof Error ? cause.message : String(cause), { cause });
    this.stage = stage;
  }
}

interface FileSystem {
  readFile(path: string | URL): Promise<Uint8Array<ArrayBuffer>>;
}

interface NodeGlobals {
  process?: { versions?: { node?: string }; getBuiltinModule?: (name: string) => unknown };
}

/** A built-in object's class. Unlike `instanceof`, this works on one from another frame or realm. */
export function classOf(value: unknown): string {
  const tag = (value as { [Symbol.toStringTag]?: unknown } | null)?.[Symbol.toStringTag];
  return typeof tag === 'string' ? tag : '';
}

function failed(stage: LoadError['stage']) {
  return (cause: unknown): never => {
    throw new LoadError(stage, cause);
  };
}

/** Node's fetch() cannot read files. A bundler must not see this import, or it would follow it. */
async function readInNode(address: string): Promise<BufferSource | undefined> {
  const { process } = globalThis as NodeGlobals;
  if (!process?.versions?.node || /^(https?|data|blob):/.test(address)) return undefined;
  const name = ['node', 'fs/promises'].join(':');
  const files = (process.getBuiltinModule?.(name) ??
    (await import(/* @vite-ignore */ /* webpackIgnore: true */ name))) as FileSystem;
  return files.readFile(address.startsWith('file:') ? new URL(address) : address);
}

async function download(address: string, signal?: AbortSignal): Promise<BufferSource | Response> {
  const file = await readInNode(address);
  if (file) return file;
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(`HTTP status ${String(response.status)}`);
  // Compiling while downloading is refused unless the server names exactly this type.
  const streams = response.headers.get('Content-Type') === 'application/wasm';
  return streams ? response : response.arrayBuffer();
}

async function compile(source: Source, signal?: AbortSignal): Promise<WebAssembly.Module> {
  if (classOf(source) === 'WebAssembly.Module') return source;
  const isAddress = typeof source === 'string' || source instanceof URL;
  const bytes = isAddress
    ? await download(source.toString(), signal).catch(failed('download'))
    : source;
  if (classOf(bytes) !== 'Response') {
    return WebAssembly.compile(bytes as BufferSource).catch(failed('compile'));
  }
  return WebAssembly.compileStreaming(bytes as Response).catch((cause: unknown) =>
    failed(cause instanceof WebAssembly.CompileError ? 'compile' : 'download')(cause),
  );
}

/** Runs Emscripten's `glue` on the wasm at `source`. Rejects with a `LoadError`. */
export async function loadWasm<Calls>(
  glue: Glue,
  source: Source,
  signal?: AbortSignal,
): Promise<Loaded<Calls>> {
  const compiled = await compile(source, signal);
  let wasmMemory: unknown;
  const calls = await new Promise<object>((resolve, reject) => {
    glue({
      // The glue itself never reports a failure here.
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(compiled, imports)
          .then((instance) => {
            wasmMemory = Object.values(instance.exports).find((each) => 'buffer' in each);
            receive(instance, compiled);
          })
          .catch(reject);
        return {};
      },
    }).then(resolve, reject);
  }).catch(failed('compile'));
  return Object.assign(calls, { wasmMemory, compiled }) as Loaded<Calls>;
}
