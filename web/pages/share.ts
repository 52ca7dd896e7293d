// Copy link and Copy embed.

import type { RayPickElement } from '../element/index.ts';
import { iframeFor, linkTo } from './parameters.ts';
import { byId } from './stage.ts';
import { strings } from './strings.ts';
import { toast } from './toast.ts';

async function copy(text: string, confirmation: 'linkCopied' | 'embedCopied'): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    const isLocal = /^(|localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
    toast(() => strings()[confirmation] + (isLocal ? `\n${strings().onlyHere}` : ''));
  } catch {
    // There is no clipboard on plain HTTP, and the reader can refuse it anywhere.
    const box = byId<HTMLTextAreaElement>('copy-text');
    box.value = text;
    byId<HTMLDialogElement>('copy-by-hand').showModal();
    box.select();
  }
}

/** `state` gives the parameters of a link to the present view. */
export function setUpSharing(
  element: RayPickElement,
  singleFile: boolean,
  state: () => Record<string, string>,
): void {
  const onClick = (id: string, action: (link: (page: string | URL) => string) => Promise<void>) =>
    byId(id).addEventListener('click', () => {
      element.ready
        .then(() => action((page) => linkTo(page, state())))
        .catch(() => toast(() => strings().nothingToShare));
    });

  onClick('copy-link', (link) => copy(link(location.href), 'linkCopied'));
  onClick('copy-embed', (link) => {
    // The single file may have nothing beside it, and works in a frame itself.
    const page = singleFile ? location.href : new URL('embed.html', location.href);
    return copy(iframeFor(link(page), strings().frameTitle), 'embedCopied');
  });
}
