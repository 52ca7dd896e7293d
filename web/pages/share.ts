// Copy link and Copy embed.

import type { RayPickElement } from '../element/index.ts';
import { iframeFor, linkTo } from './parameters.ts';
import { byId } from './stage.ts';
import { strings } from './strings.ts';

const TOAST_MS = 6000;

let toastTimer: ReturnType<typeof setTimeout> | undefined;

function toast(text: string): void {
  byId('toast').textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId('toast').textContent = ''), TOAST_MS);
}

async function copy(text: string, confirmation: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    const isLocal = /^(|localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
    toast(isLocal ? `${confirmation}\n${strings().onlyHere}` : confirmation);
  } catch {
    // There is no clipboard on plain HTTP, and the reader can refuse it anywhere.
    const box = byId<HTMLTextAreaElement>('copy-text');
    box.value = text;
    byId<HTMLDialogElement>('copy-by-hand').showModal();
    box.select();
  }
}

export function setUpSharing(
  element: RayPickElement,
  singleFile: boolean,
  pageParameters: () => { lang?: string },
): void {
  const onClick = (id: string, action: (link: (page: string | URL) => string) => Promise<void>) =>
    byId(id).addEventListener('click', () => {
      element.ready
        .then(() => action((page) => linkTo(page, { ...element.snapshot(), ...pageParameters() })))
        .catch(() => toast(strings().nothingToShare));
    });

  onClick('copy-link', (link) => copy(link(location.href), strings().linkCopied));
  onClick('copy-embed', (link) => {
    // The single file may have nothing beside it, and works in a frame itself.
    const page = singleFile ? location.href : new URL('embed.html', location.href);
    return copy(iframeFor(link(page), strings().frameTitle), strings().embedCopied);
  });
}
