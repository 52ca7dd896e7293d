// What the element fetches, once for the page: the app, and the figures when one is asked for.

import { EngineError, loadEngine } from '../engine/index.ts';
import type { WasmSource } from '../engine/index.ts';
import type { FiguresModule } from '../host/figure-host.ts';
import { besideScript } from '../wasm/load-address.ts';

/** A download that fails is tried again after each of these, before anybody is told. */
const PAUSES_MS = [300, 1200];

/** Chromium remembers that a module failed for as long as the page lives, but only by its URL. */
function importFiguresAgain(attempt: number): Promise<FiguresModule> {
  // Terser would inline a variable here, and drop the bundlers' comments with it.
  return import(
    /* @vite-ignore */ /* webpackIgnore: true */
    import.meta.url.replace(/[^/]*$/, `figures.js?attempt=${attempt}`)
  ) as Promise<FiguresModule>;
}

/** Where the parts come from. Pages that can fetch neither a module nor the wasm replace these. */
export const sources = {
  // Bundlers look for exactly this form of URL to find the file.
  wasm: (): WasmSource => besideScript('app.wasm', () => new URL('./app.wasm', import.meta.url)),
  figures(attempt: number): Promise<FiguresModule> {
    // A bundler may have renamed the file, and then only this import can find it.
    const plain = import('../figures/index.ts');
    return attempt === 1 ? plain : Promise.any([plain, importFiguresAgain(attempt)]);
  },
  figuresAdvice: 'figures.js could not be loaded. It belongs beside element.js.',
};

/**
 * Fires `change` when a download arrives, or the engine fails or recovers, and `retry` when the
 * reader asks any element to try again.
 */
export const loading = new EventTarget();

class Download<T> {
  /** Once it has arrived, for those who cannot wait for a promise. */
  value: T | undefined;
  readonly #fetch: (signal: AbortSignal, attempt: number) => Promise<T>;
  #pending: Promise<T> | undefined;
  #current: AbortController | undefined;
  #attempts = 0;

  constructor(fetch: (signal: AbortSignal, attempt: number) => Promise<T>) {
    this.#fetch = fetch;
  }

  /** After a failure, the next call starts afresh. */
  async get(): Promise<T> {
    return this.value ?? (this.#pending ??= this.#run().finally(() => (this.#pending = undefined)));
  }

  /** Gives up on the request that is under way, for a new one. Those who wait keep waiting. */
  restart(): void {
    if (this.#pending) this.#current?.abort();
  }

  async #run(): Promise<T> {
    const pauses = [...PAUSES_MS];
    for (;;) {
      const { signal } = (this.#current = new AbortController());
      try {
        this.value = await new Promise<T>((resolve, reject) => {
          signal.onabort = () => reject(signal.reason as Error);
          this.#fetch(signal, ++this.#attempts).then(resolve, reject);
        });
        loading.dispatchEvent(new Event('change'));
        return this.value;
      } catch (error) {
        if (signal.aborted) continue;
        const isDownload = error instanceof EngineError && error.reason === 'download';
        if (!isDownload || pauses.length === 0) throw error;
        await new Promise((resolve) => setTimeout(resolve, pauses.shift()));
      }
    }
  }
}

export const engineDownload = new Download(async (signal) => {
  const engine = await loadEngine(sources.wasm(), signal);
  engine.onFailureChange = () => loading.dispatchEvent(new Event('change'));
  return engine;
});

export const figuresDownload = new Download((_signal, attempt) =>
  sources.figures(attempt).catch((cause: unknown) => {
    throw new EngineError('download', sources.figuresAdvice, cause);
  }),
);

/** One reader's click serves every element on the page. */
export function retryAll(): void {
  engineDownload.restart();
  figuresDownload.restart();
  engineDownload.value?.retry();
  loading.dispatchEvent(new Event('retry'));
}
