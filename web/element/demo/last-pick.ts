// The working of the pick that the overlay shows. It stays as it was while things move on.

import type { PickReport, Point, ViewState } from '../../engine/index.ts';
import type { Explanation } from '../../picker/types.ts';
import { Queries } from '../queries.ts';
import type { CanvasSurface } from '../surface/surface.ts';

export interface Worked {
  at: { x: number; y: number };
  viewport: { width: number; height: number };
  explanation: Explanation;
}

const SAME_POINT = 1e-5;

export class LastPick {
  readonly #surface: CanvasSurface;
  /** Undefined when it has to be worked out again. */
  #worked: Worked | null | undefined;
  /** Where the camera stood for the last click. */
  #camera: ViewState['camera'] | undefined;

  constructor(surface: CanvasSurface) {
    this.#surface = surface;
  }

  /** Null if there is no pick, or if its ray is not one of the camera's. */
  get worked(): Worked | null {
    if (this.#worked === undefined) this.#worked = this.#replay();
    return this.#worked;
  }

  record({ x, y }: PickReport): void {
    const { view } = this.#surface;
    this.#camera = view.saveState().camera;
    const whole = view.options.mode === 'classic';
    this.#worked = whole ? this.#work(Math.floor(x), Math.floor(y)) : this.#work(x, y);
  }

  /** The pick's ray has been cast again, under another test or from a link, or is gone. */
  invalidate(): void {
    this.#worked = undefined;
  }

  #work(x: number, y: number): Worked {
    const { width, height, view } = this.#surface;
    const explanation = new Queries(this.#surface, view.options.test).working(x, y);
    return { at: { x, y }, viewport: { width, height }, explanation };
  }

  /** explain() takes a pixel and sees the present, so the view goes back for one call. */
  #replay(): Worked | null {
    const { view, picker } = this.#surface.refresh();
    const now = view.saveState();
    if (!now.pick) return null;
    const { origin, direction, spin, ship } = now.pick;
    const isOrigin = (point: Point) =>
      point.every((value, i) => Math.abs(value - origin[i]) < SAME_POINT);
    const ahead = origin.map((value, i) => value + direction[i]);

    const { onHover } = view;
    view.onHover = null;
    try {
      for (const camera of [now.camera, this.#camera ?? now.camera]) {
        view.restoreState({ ...now, camera, spin, ship });
        const { x, y } = picker.project(ahead);
        if (Number.isFinite(x + y) && isOrigin(picker.rayAt(x, y).origin)) return this.#work(x, y);
      }
      return null;
    } finally {
      view.restoreState(now);
      view.onHover = onHover;
    }
  }
}
