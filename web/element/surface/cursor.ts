// A crosshair that stands in for the mouse, so that a keyboard alone can pick.

import type { PointerInput } from '../../engine/index.ts';
import { html } from '../dom.ts';

export interface CursorArea {
  size(): { width: number; height: number };
  /** Names the object at a pixel, or returns null. */
  objectAt(x: number, y: number): string | null;
  send(input: PointerInput): void;
  /** The cursor came to rest on a pixel. */
  moved(x: number, y: number): void;
}

type Pixel = [x: number, y: number];

const STEP = 10;
const FINE_STEP = 1;
const SAMPLES_ACROSS = 64;
const KEYBOARD_POINTER_ID = -1;

const LETTERS: Record<string, Pixel> = { KeyI: [0, -1], KeyJ: [-1, 0], KeyK: [0, 1], KeyL: [1, 0] };
const ARROWS: Record<string, Pixel> = {
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

/** A pixel near the middle of each object that can be seen, from left to right. */
function visibleObjects(area: CursorArea): [name: string, at: Pixel][] {
  const { width, height } = area.size();
  const spacing = Math.max(width, height, SAMPLES_ACROSS) / SAMPLES_ACROSS;
  const samples = new Map<string, Pixel[]>();
  for (let x = spacing / 2; x < width; x += spacing) {
    for (let y = spacing / 2; y < height; y += spacing) {
      const name = area.objectAt(x, y);
      if (name === null) continue;
      if (!samples.has(name)) samples.set(name, []);
      samples.get(name)?.push([x, y]);
    }
  }
  return [...samples].map(([name, pixels]) => {
    const mean = (axis: 0 | 1) => pixels.reduce((sum, at) => sum + at[axis], 0) / pixels.length;
    const [meanX, meanY] = [mean(0), mean(1)];
    const offCentre = ([x, y]: Pixel) => Math.hypot(x - meanX, y - meanY);
    return [name, pixels.reduce((best, at) => (offCentre(at) < offCentre(best) ? at : best))];
  });
}

export class Cursor {
  readonly element = html('div', { class: 'cursor', hidden: '' });
  readonly #area: CursorArea;
  readonly #steps: Record<string, Pixel>;
  #at: Pixel | null = null;

  constructor(area: CursorArea, takesArrows: boolean) {
    this.#area = area;
    this.#steps = takesArrows ? { ...LETTERS, ...ARROWS } : LETTERS;
  }

  /** Returns whether the key was the cursor's. */
  press({ code, shiftKey, repeat }: KeyboardEvent): boolean {
    const { width, height } = this.#area.size();
    const [x, y] = this.#at ?? [width / 2, height / 2];
    const step = this.#steps[code];
    if (step) {
      const length = shiftKey ? FINE_STEP : STEP;
      this.#moveTo(x + step[0] * length, y + step[1] * length);
    } else if (code === 'KeyN') {
      this.#moveToNextObject(x, y, shiftKey);
    } else if (['Enter', 'NumpadEnter', 'Space'].includes(code)) {
      if (repeat) return true;
      this.#moveTo(x, y);
      this.#send('down');
      this.#send('up');
    } else {
      return false;
    }
    return true;
  }

  /** Gives way to a real pointer, or to another part of the page. */
  hide(): void {
    if (this.element.hidden) return;
    this.element.hidden = true;
    this.#send('leave');
  }

  #moveToNextObject(x: number, y: number, backwards: boolean): void {
    const objects = visibleObjects(this.#area);
    if (backwards) objects.reverse();
    const here = this.#at && this.#area.objectAt(x, y);
    const next = objects[(objects.findIndex(([name]) => name === here) + 1) % objects.length];
    if (next) this.#moveTo(...next[1]);
  }

  #moveTo(x: number, y: number): void {
    const within = (value: number, size: number) => Math.max(0, Math.min(value, size - 1));
    const { width, height } = this.#area.size();
    this.#at = [within(x, width), within(y, height)];
    this.element.hidden = false;
    this.element.style.translate = `${this.#at[0]}px ${this.#at[1]}px`;
    this.#send('move');
    this.#area.moved(...this.#at);
  }

  #send(type: PointerInput['type']): void {
    const [x, y] = this.#at ?? [0, 0];
    this.#area.send({ type, x, y, id: KEYBOARD_POINTER_ID, touch: false });
  }
}
