// A canvas and the view that draws on it, with all the manners that a guest on a page needs.

import type { PointerInput, SharedEngine, Theme } from '../../engine/index.ts';
import type { Picker } from '../../picker/types.ts';
import { html } from '../dom.ts';
import type { Surface, SurfaceOptions } from '../../host/figure-host.ts';
import { spokenName } from '../strings.ts';
import type { Strings } from '../strings.ts';
import { Cursor } from './cursor.ts';
import { Engagement } from './engagement.ts';
import { listenToPointers } from './pointers.ts';
import {
  layoutOf,
  scaleOf,
  seemsVisible,
  watchScale,
  watchSize,
  watchVisibility,
} from './watch.ts';

/** About 200 dots to the inch. */
const PRINT_PIXEL_RATIO = 2;

export interface SurfaceOwner {
  readonly engine: SharedEngine;
  readonly inUse: boolean;
  readonly strings: Strings;
  theme(): Theme;
  announce(text: string): void;
}

export class CanvasSurface implements Surface {
  /** Takes the input and the author's styles. The engine swaps the <canvas> that is inside it. */
  readonly canvas = html('div', { part: 'canvas', tabindex: '0', role: 'application' });
  readonly element = html('div', { class: 'surface' }, this.canvas);
  readonly view: ReturnType<SharedEngine['createView']>;
  readonly engagement: Engagement;
  width = 0;
  height = 0;
  /** Whether the view has ever been given a real size. */
  laidOut = false;

  readonly #owner: SurfaceOwner;
  readonly #options: SurfaceOptions;
  readonly #lifetime = new AbortController();
  readonly #cursor: Cursor;
  #layout = layoutOf(this.canvas);
  /** Whether the reader has scrolled on, and left the focus here. */
  #leftBehind = false;
  #pixelRatio = 0;
  #printing = false;
  #whileVisible: AbortController | undefined;
  #roundedSize = [0, 0];

  constructor(owner: SurfaceOwner, options: SurfaceOptions) {
    this.#owner = owner;
    this.#options = options;
    const { signal } = this.#lifetime;

    this.view = owner.engine.createView(this.canvas.appendChild(html('canvas')), options.view);
    this.view.visible = false;
    const zoom = options.passive ? undefined : (pixels: number) => this.view.wheel(pixels);
    this.engagement = new Engagement(this.canvas, signal, zoom);
    this.#cursor = this.#createCursor();
    this.element.append(this.#cursor.element, this.engagement.doneButton);
    this.setLabel(options.label);

    watchSize(this.canvas, signal, () => {
      this.measure();
      // Otherwise the old picture would be shown stretched for one frame.
      if (this.view.visible && this.view.display.isStretched) this.view.flush();
    });
    watchVisibility(this.element, signal, (visible) => this.#setVisible(visible));
    listenToPointers(
      this.canvas,
      () => this.refresh().#layout,
      signal,
      (input, pressed) => {
        this.#cursor.hide();
        const admitted = this.engagement.admit(input);
        if (admitted) this.#forward(admitted, pressed);
      },
    );
    this.canvas.addEventListener('keydown', (event) => this.#keyDown(event), { signal });
    this.canvas.addEventListener('keyup', (event) => this.view.key(event.code, false), { signal });
    this.canvas.addEventListener('focus', () => (this.#leftBehind = false), { signal });
    this.canvas.addEventListener('blur', () => this.#letGo(), { signal });
  }

  get picker(): Picker {
    return this.view.picker;
  }

  get disposed(): boolean {
    return this.#lifetime.signal.aborted;
  }

  setLabel(label: string): void {
    this.canvas.setAttribute('aria-label', label);
    this.canvas.setAttribute('aria-description', this.#owner.strings.cursorKeys);
    this.engagement.setStrings(this.#owner.strings);
  }

  /** Catches a resize that the observer has yet to report. Cheap enough to run before every pick. */
  refresh(): this {
    const { clientWidth, clientHeight } = this.canvas;
    const [width, height] = this.#roundedSize;
    if (clientWidth !== width || clientHeight !== height) this.measure();
    return this;
  }

  measure(): void {
    this.#layout = layoutOf(this.canvas);
    const [width, height] = this.#layout.size;
    this.#roundedSize = [this.canvas.clientWidth, this.canvas.clientHeight];
    const resized = width !== this.width || height !== this.height;
    const pixelRatio = this.#wantedPixelRatio();
    if (!resized && pixelRatio === this.#pixelRatio) return;
    this.width = width;
    this.height = height;
    this.#pixelRatio = pixelRatio;
    this.view.setSize(width, height, pixelRatio);
    if (width === 0 || height === 0) return;
    this.laidOut = true;
    this.#options.onResize?.();
  }

  show(): void {
    if (seemsVisible(this.element) && !this.view.visible) this.#setVisible(true);
    else this.measure();
  }

  followUse(): void {
    this.view.display.inUse = this.#owner.inUse && this.view.visible;
  }

  setPrinting(printing: boolean): void {
    this.#printing = printing;
    // Whatever the mouse happens to rest on is no part of the figure.
    if (printing) this.view.pointer({ type: 'leave', x: 0, y: 0, id: 0, touch: false });
    this.measure();
  }

  dispose(): void {
    if (this.disposed) return;
    this.#lifetime.abort();
    this.#whileVisible?.abort();
    this.element.remove();
    this.view.destroy();
    // Gives the pixels back now, without waiting for the garbage collector.
    this.view.canvas.width = this.view.canvas.height = 0;
  }

  #wantedPixelRatio(): number {
    const shown = devicePixelRatio * scaleOf(this.canvas, this.#layout);
    // What is scaled down may be growing, and so keeps a pixel for each of its CSS pixels.
    return Math.max(shown, this.#printing ? PRINT_PIXEL_RATIO : Math.min(devicePixelRatio, 1));
  }

  #createCursor(): Cursor {
    const objectAt = (x: number, y: number) => {
      const hit = this.view.pick(x, y);
      return hit && spokenName(hit, this.view, this.#owner.strings);
    };
    let under: string | null = null;
    return new Cursor(
      {
        size: () => this.refresh(),
        objectAt,
        send: (input) => this.#forward(input, input.type === 'down'),
        moved: (x, y) => {
          this.canvas.classList.remove('pointed');
          const name = objectAt(x, y);
          // A passive surface's figure says what matters on it.
          if (name && name !== under && !this.#options.passive) this.#owner.announce(name);
          under = name;
        },
      },
      this.#options.arrows === 'cursor',
    );
  }

  #setVisible(visible: boolean): void {
    if (visible === this.view.visible) return;
    if (visible) {
      // Neither is reported while the element is not rendered.
      this.measure();
      this.view.setTheme(this.#owner.theme());
      this.#whileVisible = new AbortController();
      watchScale(this.canvas, this.#whileVisible.signal, () => this.measure());
    } else {
      this.#whileVisible?.abort();
      this.engagement.release();
      this.view.releaseKeys();
    }
    this.view.visible = visible;
    this.#leftBehind = !visible;
    this.followUse();
    this.#options.onVisible?.(visible);
  }

  #forward(input: PointerInput, pressed: boolean): void {
    // Any listener along the way may have replaced the content.
    if (this.disposed || this.#options.onPointer?.({ ...input, pressed })) return;
    if (!this.disposed && !this.#options.passive) this.view.pointer(input);
  }

  #keyDown(event: KeyboardEvent): void {
    // A reader who only clicked here still pages down with the space bar.
    const pagesDown = event.code === 'Space' && this.canvas.classList.contains('pointed');
    if (this.#leftBehind || pagesDown) return;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      // Shortcuts are the page's, and macOS sends no key-up while Command is down.
      this.view.releaseKeys();
    } else if (event.code === 'Escape') {
      // A deck or a dialog gives Escape a meaning too, which a reader who only lets go does not intend.
      if (this.engagement.held) event.preventDefault();
      this.canvas.blur();
    } else if (
      this.#options.onKey?.(event) ||
      this.#cursor.press(event) ||
      (!this.#options.passive && this.view.key(event.code, true))
    ) {
      event.preventDefault();
      // A page's single-letter shortcuts must not fire while the reader flies the ship.
      event.stopPropagation();
    }
  }

  #letGo(): void {
    this.view.releaseKeys();
    this.#cursor.hide();
  }
}
