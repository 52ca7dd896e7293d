/** Where one view's picture is shown: its canvas, its size, and the drawing of a frame. */
import { type AppModule, numbers, send } from './module.ts';

export interface DisplayHost {
  readonly module: AppModule;
  /** The canvas that WebGL draws into. */
  readonly window: HTMLCanvasElement;
  /** In device pixels. */
  readonly largestSide: number;
  readonly contextLost: boolean;
}

/** Safari draws nothing to a larger canvas. */
const MOST_PIXELS = 4096 * 4096;

export class Display {
  readonly #host: DisplayHost;
  readonly #view: number;
  readonly #canvas: HTMLCanvasElement;
  readonly #onStale: () => void;
  /** CSS width and height, then device width and height. Null while there is no area. */
  #size: number[] | null = null;

  /** `onStale` is called when the picture must be drawn again though the scene has not changed. */
  constructor(host: DisplayHost, view: number, canvas: HTMLCanvasElement, onStale: () => void) {
    this.#host = host;
    this.#view = view;
    this.#canvas = canvas;
    this.#onStale = onStale;
    canvas.addEventListener('contextrestored', this.#invalidate);
  }

  get drawable(): boolean {
    return this.#size !== null && !this.#host.contextLost;
  }

  setSize(width: number, height: number, pixelRatio: number): void {
    const before = this.#size?.join();
    const fits = this.#host.largestSide / Math.max(width, height);
    const ratio = Math.min(pixelRatio, fits, Math.sqrt(MOST_PIXELS / (width * height)));
    const size = [width, height, Math.round(width * ratio), Math.round(height * ratio)];
    this.#size = size.every((value) => value > 0) ? size : null;
    if (!this.#size || size.join() === before) return;
    send(this.#host.module, size);
    this.#host.module.viewSetSize(this.#view);
  }

  /** Draws what is out of date. False if nothing was drawn. */
  draw(): boolean {
    if (!this.#size || this.#host.contextLost) return false;
    const { module: app, window } = this.#host;
    const canvas = this.#canvas;
    const [, , width, height] = this.#size;
    // Resizing blanks a canvas, so it waits until there is something to put there.
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      app.viewInvalidate(this.#view);
    }
    const patches = numbers(app, app.viewDraw(this.#view));
    if (patches.length === 0) return false;
    const context = canvas.getContext('2d');
    for (let at = 0; at < patches.length; at += 5) {
      const [from, x, y, w, h] = patches.subarray(at);
      context?.drawImage(window, from, 0, w, h, x, y, w, h);
    }
    return true;
  }

  destroy(): void {
    this.#canvas.removeEventListener('contextrestored', this.#invalidate);
  }

  readonly #invalidate = (): void => {
    this.#host.module.viewInvalidate(this.#view);
    this.#onStale();
  };
}
