// Tells a surface when its size, pixel ratio or visibility changes.

import { onAbort } from '../dom.ts';

/** A canvas's layout in CSS pixels, with their fractions. Transforms do not change it. */
export interface Layout {
  /** The drawn area, which is inside any border and padding that the author gave the part. */
  size: Pair;
  outerSize: Pair;
  /** The left and the top. */
  border: Pair;
  padding: Pair;
}

type Pair = [number, number];

/** The sizes are zero when the canvas is not rendered. */
export function layoutOf(canvas: Element): Layout {
  const style = getComputedStyle(canvas);
  const rendered = canvas.getClientRects().length > 0;
  const read = (name: string) => (rendered && parseFloat(style.getPropertyValue(name))) || 0;
  const inset = (side: string) => read(`border-${side}-width`) + read(`padding-${side}`);
  const [width, height] = [read('width'), read('height')];
  return {
    size: [
      Math.max(0, width - inset('left') - inset('right')),
      Math.max(0, height - inset('top') - inset('bottom')),
    ],
    outerSize: [width, height],
    border: [read('border-left-width'), read('border-top-width')],
    padding: [read('padding-left'), read('padding-top')],
  };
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
