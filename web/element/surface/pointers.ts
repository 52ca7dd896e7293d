// Reduces DOM pointer events to positions in the canvas's own CSS pixels.

import type { PointerInput } from '../../engine/index.ts';

type Size = { readonly width: number; readonly height: number };

/**
 * offsetX and offsetY undo every transform, but some browsers round them. The bounding rectangle
 * keeps fractions, but is only right when nothing is scaled or turned. Use it where the two agree.
 */
function position(event: PointerEvent, canvas: HTMLElement, size: Size): [number, number] {
  const box = canvas.getBoundingClientRect();
  const x = event.clientX - box.left;
  const y = event.clientY - box.top;
  const sameSize = Math.abs(box.width - size.width) + Math.abs(box.height - size.height) < 0.05;
  if (sameSize && Math.abs(x - event.offsetX) <= 1 && Math.abs(y - event.offsetY) <= 1) {
    return [x, y];
  }
  // The `zoom` property scales the offsets but not the layout size.
  const zoom = (canvas as { currentCSSZoom?: number }).currentCSSZoom ?? 1;
  return [event.offsetX / zoom, event.offsetY / zoom];
}

export function listenToPointers(
  canvas: HTMLElement,
  measure: () => Size,
  signal: AbortSignal,
  forward: (input: PointerInput, pressed: boolean) => void,
): void {
  const held = new Set<number>();
  const send = (type: PointerInput['type'], event: PointerEvent) => {
    const [x, y] = position(event, canvas, measure());
    const id = event.pointerId;
    forward({ type, x, y, id, touch: event.pointerType === 'touch' }, held.has(id));
  };
  const on = (
    name: `pointer${PointerInput['type']}` | 'lostpointercapture',
    listener: (event: PointerEvent) => void,
  ) => canvas.addEventListener(name, listener, { signal });
  const cancel = (event: PointerEvent) => {
    if (held.delete(event.pointerId)) send('cancel', event);
  };

  on('pointerdown', (event) => {
    if (event.button !== 0) return;
    held.add(event.pointerId);
    // Capture keeps a drag going outside the canvas without a listener on the page.
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    send('down', event);
  });
  on('pointermove', (event) => {
    // A context menu can swallow the release.
    if (event.isTrusted && (event.buttons & 1) === 0) cancel(event);
    send('move', event);
  });
  on('pointerup', (event) => {
    if (held.delete(event.pointerId)) send('up', event);
  });
  on('pointercancel', cancel);
  on('lostpointercapture', cancel);
  on('pointerleave', (event) => {
    if (event.pointerType !== 'touch') send('leave', event);
  });
}
