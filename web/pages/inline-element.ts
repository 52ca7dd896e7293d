// Defines <ray-pick> in a page that can fetch neither a module nor the wasm: one that is opened as
// a file, or is in a sandboxed frame.

import { html } from '../element/dom.ts';
import { sources } from '../element/downloads.ts';
import { defineElement } from '../element/element.ts';
import type { FiguresModule } from '../host/figure-host.ts';
import { FIGURES_SCRIPT } from './figures-script.ts';

/** The page carries it gzipped and in base64. */
async function unpackWasm(): Promise<ArrayBuffer> {
  const text = atob(document.getElementById('app-wasm')?.textContent ?? '');
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(unzipped).arrayBuffer();
}

export function defineInlineElement(): void {
  sources.wasm = () => unpackWasm;
  defineElement();
}

/** Keeps the figures out of the page until they are wanted. A classic script needs no CORS. */
export function loadFiguresByScript(): void {
  const { file, global } = FIGURES_SCRIPT;
  sources.figuresAdvice = `${file} could not be loaded. Serve it beside embed.html.`;
  sources.figures = () =>
    new Promise((resolve, reject) => {
      const script = html('script', { src: file });
      script.addEventListener('load', () => {
        const figures = Reflect.get(window, global) as FiguresModule | undefined;
        if (figures) resolve(figures);
        else reject(new Error(`${file} is not the figures.`));
      });
      script.addEventListener('error', reject);
      document.head.append(script);
    });
}
