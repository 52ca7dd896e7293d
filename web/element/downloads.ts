// What the element fetches, once for the page: the app, and the figures when one is asked for.

import { EngineError, loadEngine } from '../engine/index.ts';
import type { Engine, WasmSource } from '../engine/index.ts';
import type { FiguresModule } from '../host/figure-host.ts';

/** Where the parts come from. Pages that can fetch neither a module nor the wasm replace these. */
export const sources = {
  // Bundlers look for exactly this form of URL to find the file.
  wasm: (): WasmSource => new URL('./app.wasm', import.meta.url),
  figures: (): Promise<FiguresModule> => import('../figures/index.ts'),
  figuresAdvice:
    'figures.js could not be loaded. Serve it beside element.js, then reload the page.',
};

/** Whatever has arrived, for those who cannot wait for a promise. */
export const loaded: { engine?: Engine; figures?: FiguresModule } = {};

export async function downloadEngine(): Promise<Engine> {
  loaded.engine ??= await loadEngine(sources.wasm());
  return loaded.engine;
}

export async function downloadFigures(): Promise<FiguresModule> {
  try {
    loaded.figures ??= await sources.figures();
    return loaded.figures;
  } catch (cause) {
    throw new EngineError('download', sources.figuresAdvice, cause);
  }
}
