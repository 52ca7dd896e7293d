// Lets the author take a drag that starts on an object away from the camera.

import type { View } from '../../engine/index.ts';
import type { SurfacePointer } from '../../host/figure-host.ts';
import type { ElementHit } from '../types.ts';

export class Grab {
  readonly #element: HTMLElement;
  readonly #changed: () => void;
  #held: { pointer: number; hit: ElementHit } | undefined;

  /** `changed` is called when `active` has. */
  constructor(element: HTMLElement, changed: () => void) {
    this.#element = element;
    this.#changed = changed;
  }

  get active(): boolean {
    return this.#held !== undefined;
  }

  /** The view still gets the pointer, so a press that does not move is a click as ever. */
  follow({ type, x, y, id }: SurfacePointer, view: View): void {
    const fire = (name: string, hit: ElementHit) =>
      this.#element.dispatchEvent(
        new CustomEvent(name, {
          detail: { hit: structuredClone(hit), x, y },
          bubbles: true,
          composed: true,
          cancelable: name === 'grab',
        }),
      );
    const held = this.#held;
    if (!held) {
      const hit = type === 'down' && Number.isFinite(x + y) && view.pick(x, y);
      if (!hit || fire('grab', hit)) return;
      this.#held = { pointer: id, hit };
      this.#changed();
    } else if (id === held.pointer && type === 'move') {
      fire('grabmove', held.hit);
    } else if (id === held.pointer && (type === 'up' || type === 'cancel')) {
      this.#held = undefined;
      this.#changed();
      fire('grabend', held.hit);
    }
  }
}
