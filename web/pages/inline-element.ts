// Defines <ray-pick> in a page that carries the wasm inside it, gzipped and in base64.

import { useInlineWasm } from '../element/downloads.ts';
import '../element/index.ts';

useInlineWasm(async () => {
  const text = atob(document.getElementById('app-wasm')?.textContent ?? '');
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(unzipped).arrayBuffer();
});
