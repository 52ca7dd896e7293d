export type { GraphicsError } from './context.ts';
export type { SharedEngine } from './engine.ts';
// First, since Emscripten's glue compresses worse in the middle of other code.
export { loadEngine } from './load.ts';
export { EDITS } from './editor.ts';
export { Queries } from './queries.ts';
export type * from './types.ts';
export { EngineError } from './types.ts';
