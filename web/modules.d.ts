// The imports that web/build resolves.

interface GlueOptions {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module?: WebAssembly.Module) => void,
  ): object;
  canvas?: HTMLCanvasElement;
}

/** What Emscripten's glue resolves to, besides the embind exports that the caller names. */
interface GlueModule {
  readonly wasmMemory: WebAssembly.Memory;
}

declare module '#glue/picker' {
  export default function createModule<Exports>(
    options: GlueOptions,
  ): Promise<Exports & GlueModule>;
}

declare module '#glue/app' {
  export default function createModule<Exports>(
    options: GlueOptions,
  ): Promise<Exports & GlueModule>;
}

/** A style sheet's minified text. */
declare module '*.css' {
  const text: string;
  export default text;
}
