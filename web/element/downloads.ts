// What the element fetches, once for the page: the app, and the figures when one is asked for.

import { EngineError, loadEngine } from '../engine/index.ts';
import type { Engine, WasmSource } from '../engine/index.ts';
import type { FiguresModule } from './figure-host.ts';

let inlineWasm: WasmSource | undefined;

/** Whatever has arrived, for those who cannot wait for a promise. */
export const loaded: { engine?: Engine; figures?: FiguresModule } = {};

/** For the pages that carry the wasm inside them. */
export function useInlineWasm(source: WasmSource): void {
  inlineWasm = source;
}

export async function downloadEngine(): Promise<Engine> {
  // Bundlers look for exactly this form of URL to find the file.
  loaded.engine ??= await loadEngine(inlineWasm ?? new URL('./app.wasm', import.meta.url));
  return loaded.engine;
}

export async function downloadFigures(): Promise<FiguresModule> {
  try {
    loaded.figures ??= await import('../figures/index.ts');
    return loaded.figures;
  } catch (cause) {
    const message = 'figures.js could not be loaded. It must be served beside element.js.';
    throw new EngineError('download', message, cause);
  }
}
