// The language that an element inherits, across shadow roots.

import { parseLanguage } from './attributes.ts';
import { onAbort } from './dom.ts';
import type { Language } from '../host/settings.ts';

/** The element, then the host of each shadow root around it. */
function* outwards(element: Element): Generator<Element> {
  let inner: Element | undefined = element;
  while (inner) {
    yield inner;
    const root: Node = inner.getRootNode();
    inner = root instanceof ShadowRoot ? root.host : undefined;
  }
}

export function nearestLanguage(element: Element): Language {
  for (const inner of outwards(element)) {
    const tag = inner.closest('[lang]:not([lang=""])')?.getAttribute('lang');
    if (tag) return parseLanguage(tag);
  }
  return 'en';
}

export function watchLanguage(element: Element, signal: AbortSignal, changed: () => void): void {
  const observer = new MutationObserver(changed);
  for (const inner of outwards(element)) {
    observer.observe(inner.getRootNode(), { subtree: true, attributeFilter: ['lang'] });
  }
  onAbort(signal, () => observer.disconnect());
}
