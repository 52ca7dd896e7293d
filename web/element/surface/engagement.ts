// The wheel and vertical swipes belong to the page until the reader clicks or taps the canvas, and
// go back to it as soon as the reader moves on.

import type { PointerInput } from '../../engine/index.ts';
import { html, onAbort } from '../dom.ts';
import type { Strings } from '../strings.ts';

const PIXELS_PER_WHEEL_UNIT = [1, 16, 400]; // By WheelEvent.deltaMode: pixels, lines, pages.

export class Engagement {
  /** Shown while swipes are captured, since a phone has no Escape key and no pointer to move away. */
  readonly doneButton = html('button', { type: 'button', class: 'done', hidden: '' });
  readonly #canvas: HTMLElement;
  readonly #zoom: ((pixels: number) => void) | undefined;
  #by: 'mouse' | 'touch' | null = null;
  #always = false;

  constructor(canvas: HTMLElement, signal: AbortSignal, zoom?: (pixels: number) => void) {
    this.#canvas = canvas;
    this.#zoom = zoom;
    this.doneButton.addEventListener('click', () => this.release(), { signal });
    canvas.addEventListener(
      'blur',
      (event) => {
        // Hiding the button between its press and its click would send that click to the canvas.
        if (event.relatedTarget !== this.doneButton) this.release();
      },
      { signal },
    );
    onAbort(signal, () => canvas.removeEventListener('wheel', this.#onWheel));
  }

  /** For a page that the element fills, where there is nothing to scroll. */
  set always(always: boolean) {
    this.#always = always;
    this.#apply();
  }

  setStrings(strings: Strings): void {
    this.doneButton.textContent = strings.done;
    this.doneButton.setAttribute('aria-label', strings.doneHint);
  }

  notice({ type, touch }: PointerInput): void {
    if (type === 'leave' && this.#by === 'mouse') this.release();
    // A swipe that scrolls ends in 'cancel', so only a finger that meant the canvas gets here.
    if (type !== (touch ? 'up' : 'down')) return;
    this.#canvas.focus({ preventScroll: true });
    this.#by = touch ? 'touch' : 'mouse';
    this.#apply();
  }

  release(): void {
    this.#by = null;
    this.#apply();
  }

  #apply(): void {
    const engaged = this.#always || this.#by !== null;
    this.#canvas.classList.toggle('engaged', engaged);
    this.doneButton.hidden = this.#always || this.#by !== 'touch';
    // A listener that may cancel the wheel slows the page's scrolling, so it is there only when needed.
    if (engaged && this.#zoom) {
      this.#canvas.addEventListener('wheel', this.#onWheel, { passive: false });
    } else {
      this.#canvas.removeEventListener('wheel', this.#onWheel);
    }
  }

  readonly #onWheel = (event: WheelEvent): void => {
    if (event.ctrlKey || event.metaKey) return; // The browser's own zoom.
    event.preventDefault();
    this.#zoom?.(event.deltaY * (PIXELS_PER_WHEEL_UNIT[event.deltaMode] ?? 1));
  };
}
