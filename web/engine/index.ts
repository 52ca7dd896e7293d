export type { GraphicsError } from './context.ts';
export type { SharedEngine } from './engine.ts';
export { loadEngine } from './load.ts';
export type * from './types.ts';
export { EngineError } from './types.ts';
