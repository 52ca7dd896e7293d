export { loadEngine } from './load.ts';
export type * from './types.ts';
export { EngineError } from './types.ts';
