// The moments in a page's life at which an element has something to do.

import { onAbort } from './dom.ts';

/** How far outside the viewport, or a scrolling box, an element starts to load. */
const NEAR = '400px';
/** How long after the page's `load` it is taken to have nothing more urgent to download. */
const SETTLE_MS = 2000;

export function whenNear(element: Element, signal: AbortSignal, act: () => void): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      act();
    },
    { rootMargin: NEAR, scrollMargin: NEAR } as IntersectionObserverInit,
  );
  observer.observe(element);
  onAbort(signal, () => observer.disconnect());
}

export function whenSettled(signal: AbortSignal, act: () => void): void {
  const wait = () => {
    const timer = setTimeout(act, SETTLE_MS);
    onAbort(signal, () => clearTimeout(timer));
  };
  if (document.readyState === 'complete') wait();
  else addEventListener('load', wait, { once: true, signal });
}

/**
 * No frame, observer or download runs between these calls and the printing. `beforeprint` comes in
 * every browser. The media query, where it reports, comes once the page has the paper's layout.
 */
export function onPrint(signal: AbortSignal, on: { print(): void; printed(): void }): void {
  addEventListener('beforeprint', () => on.print(), { signal });
  addEventListener('afterprint', () => on.printed(), { signal });
  const follow = ({ matches }: MediaQueryListEvent) => (matches ? on.print() : on.printed());
  matchMedia('print').addEventListener('change', follow, { signal });
}
