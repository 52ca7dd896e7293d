// The wheel and vertical swipes belong to the page until the reader clicks or taps the canvas, and
// go back to it as soon as the reader moves on.

import type { PointerInput } from '../../engine/index.ts';
import { html, onAbort } from '../dom.ts';
import type { Strings } from '../strings.ts';
import { listenToZoom } from './zoom.ts';

const TAP_SLOP = 10;

export class Engagement {
  /** Shown while swipes are captured, since a phone has no Escape key and no pointer to move away. */
  readonly doneButton = html('button', { type: 'button', class: 'done', hidden: '' });
  readonly #canvas: HTMLElement;
  readonly #zoom: ((pixels: number) => void) | undefined;
  #by: 'mouse' | 'touch' | null = null;
  #always = false;
  #movable = true;
  #zooming: AbortController | undefined;
  #swipe = { x: 0, y: 0, way: 'nowhere' as 'nowhere' | 'sideways' | 'upright' };

  constructor(canvas: HTMLElement, signal: AbortSignal, zoom?: (pixels: number) => void) {
    this.#canvas = canvas;
    this.#zoom = zoom;
    this.doneButton.addEventListener('click', () => this.release(), { signal });
    canvas.addEventListener(
      'blur',
      (event) => {
        canvas.classList.remove('pointed');
        // Hiding the button between its press and its click would send that click to the canvas.
        if (event.relatedTarget !== this.doneButton) this.release();
      },
      { signal },
    );
    onAbort(signal, () => this.#zooming?.abort());
  }

  /** For a page that the element fills, where there is nothing to scroll. */
  set always(always: boolean) {
    this.#always = always;
    this.#apply();
  }

  /** Where the camera cannot move, the wheel stays the page's, and a tap takes no swipes. */
  set movable(movable: boolean) {
    this.#movable = movable;
    this.#apply();
  }

  setStrings(strings: Strings): void {
    this.doneButton.textContent = strings.done;
    this.doneButton.setAttribute('aria-label', strings.doneHint);
  }

  /** Returns the input as the canvas should have it, or null to keep it back. */
  admit(input: PointerInput): PointerInput | null {
    const { type, touch } = input;
    if (touch) return this.#admitFinger(input);
    if (type === 'down') this.#engage('mouse');
    if (type === 'leave' && this.#by === 'mouse') this.release();
    return input;
  }

  /** Whether a click or tap has engaged it. */
  get held(): boolean {
    return this.#by !== null;
  }

  release(): void {
    this.#by = null;
    this.#apply();
  }

  get #engaged(): boolean {
    return this.#always || (this.#movable && this.#by !== null);
  }

  #engage(by: 'mouse' | 'touch'): void {
    // Browsers take focus from a script for the keyboard's, and would draw its ring.
    this.#canvas.classList.add('pointed');
    this.#canvas.focus({ preventScroll: true });
    this.#by = by;
    this.#apply();
  }

  /**
   * The browser reports a swipe's first moves before it takes it for scrolling. They are kept back,
   * unless they go sideways, so that scrolling past leaves the camera alone. Only a tap engages.
   */
  #admitFinger(input: PointerInput): PointerInput | null {
    const { type, x, y } = input;
    if (type === 'down') this.#swipe = { x, y, way: 'nowhere' };
    const swipe = this.#swipe;
    const [across, down] = [Math.abs(x - swipe.x), Math.abs(y - swipe.y)];
    if (swipe.way === 'nowhere' && Math.hypot(across, down) > TAP_SLOP) {
      swipe.way = across > down ? 'sideways' : 'upright';
    }
    if (type === 'up' && (this.#engaged || swipe.way === 'nowhere')) this.#engage('touch');
    if (this.#engaged || swipe.way === 'sideways') return input;
    return type === 'move' ? null : type === 'up' ? { ...input, type: 'cancel' } : input;
  }

  #apply(): void {
    const engaged = this.#engaged;
    this.#canvas.classList.toggle('engaged', engaged);
    this.doneButton.hidden = this.#always || !engaged || this.#by !== 'touch';
    // A listener that may cancel the wheel slows the page's scrolling, so it is there only when needed.
    if (!engaged || !this.#movable) {
      this.#zooming?.abort();
      this.#zooming = undefined;
    } else if (this.#zoom && !this.#zooming) {
      this.#zooming = new AbortController();
      listenToZoom(this.#canvas, this.#zooming.signal, this.#zoom);
    }
  }
}
