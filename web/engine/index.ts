import type { Engine, WasmSource } from './types.ts';

export type * from './types.ts';
export { EngineError } from './types.ts';

/**
 * Downloads, compiles and starts the app, once for the page: later calls share the first's result,
 * and its source. After a failure, the next call tries again. Rejects with an `EngineError`.
 */
export declare function loadEngine(source: WasmSource): Promise<Engine>;
