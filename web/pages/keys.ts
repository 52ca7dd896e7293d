// The demo page has no other use for keys, so they work without a click on the scene first.

import type { RayPickElement } from '../element/index.ts';

const LETTERS_AND_SIGNS = /^(Key[A-Z]|Equal|Minus|Numpad(Add|Subtract))$/;
const NAVIGATION = /^(Arrow\w+|Home)$/;

/** Whether the control with the focus can do without this key. */
function isSpare(code: string, target: Element): boolean {
  if (target.closest('dialog')) return false;
  if (NAVIGATION.test(code)) return target.matches('body, a, button');
  const others = 'body, a, button, select, [type=radio], [part=panel]';
  return LETTERS_AND_SIGNS.test(code) && target.matches(others);
}

export function passKeysTo(element: RayPickElement): void {
  const pass = (event: KeyboardEvent) => {
    const { code, key, shiftKey } = event;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isShortcut || element.figure || element.mistake) return;
    if (!isSpare(code, event.composedPath()[0] as Element)) return;
    element.focus({ preventScroll: true });
    const canvas = element.shadowRoot?.activeElement;
    if (!canvas) return;
    if (shiftKey) canvas.dispatchEvent(new KeyboardEvent('keydown', { code: 'ShiftLeft' }));
    const copy = new KeyboardEvent('keydown', { code, key, shiftKey, cancelable: true });
    if (!canvas.dispatchEvent(copy)) event.preventDefault();
  };
  // On the way down, because the element keeps the keys of its own menu from bubbling.
  document.body.addEventListener('keydown', pass, { capture: true });
}
