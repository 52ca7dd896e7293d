// Tells a surface when its size, pixel ratio or visibility changes.

import { onAbort } from '../dom.ts';

/** The layout size with its fractions, which transforms do not change. Zero when not rendered. */
export function layoutSize(element: Element): { width: number; height: number } {
  if (element.getClientRects().length === 0) return { width: 0, height: 0 };
  const { width, height } = getComputedStyle(element);
  return { width: parseFloat(width) || 0, height: parseFloat(height) || 0 };
}

export function watchSize(element: Element, signal: AbortSignal, changed: () => void): void {
  const observer = new ResizeObserver(changed);
  observer.observe(element);
  onAbort(signal, () => observer.disconnect());

  // A media query can only report leaving one ratio, so each change needs a new one.
  let query: MediaQueryList;
  const ratioChanged = () => {
    watchRatio();
    changed();
  };
  const watchRatio = () => {
    query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener('change', ratioChanged, { once: true });
  };
  watchRatio();
  onAbort(signal, () => query.removeEventListener('change', ratioChanged));
}

/** Visible means on screen, in a tab that is shown. */
export function watchVisibility(
  element: Element,
  signal: AbortSignal,
  changed: (visible: boolean) => void,
): void {
  let onScreen = false;
  const report = () => changed(onScreen && document.visibilityState !== 'hidden');
  const observer = new IntersectionObserver((entries) => {
    onScreen = entries.at(-1)?.isIntersecting ?? onScreen;
    report();
  });
  observer.observe(element);
  onAbort(signal, () => observer.disconnect());
  document.addEventListener('visibilitychange', report, { signal });
}
