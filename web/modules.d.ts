// The imports that web/build resolves.

interface GlueOptions {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module?: WebAssembly.Module) => void,
  ): object;
}

/** Starts a module, and resolves to its embind exports. */
type Glue = (options: GlueOptions) => Promise<object>;

declare module '#glue/*' {
  const glue: Glue;
  export default glue;
}

/** A style sheet's minified text. */
declare module '*.css' {
  const text: string;
  export default text;
}
