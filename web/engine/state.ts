/** Puts a view's camera, moving things and pick back as a state has them. */
import { elements, isList } from '../picker/checks.ts';
import type { Camera, Picker } from '../picker/types.ts';
import { readVector } from '../picker/view-checks.ts';
import type { SavedPick, ViewState } from '../wasm/view.ts';
import type { AppModule } from './module.ts';

/** JSON has no infinity, and no coordinate may be larger than this. */
const FURTHEST = 1e15;

/** A vector or matrix, in any form that the picker takes, as a list. */
function numbersOf(value: object, name: string): number[] {
  const list = elements(value);
  return isList(list) ? Array.from(list as ArrayLike<number>) : readVector(value, name);
}

/** A camera that has passed the picker's checks, as a link keeps it. */
function lensOf(camera: Camera): string {
  const entries = Object.entries(camera as Record<string, unknown>).flatMap(([key, value]) => {
    if (value === undefined || value === null) return [];
    if (typeof value === 'object') return [[key, numbersOf(value, key)]];
    return [[key, value === Infinity ? FURTHEST : value]];
  });
  return JSON.stringify(Object.fromEntries(entries));
}

export class StateWriter {
  readonly #app: AppModule;
  readonly #view: number;
  readonly #picker: Picker;

  constructor(app: AppModule, view: number, picker: Picker) {
    this.#app = app;
    this.#view = view;
    this.#picker = picker;
  }

  setCamera(camera: Camera): void {
    this.#picker.setCamera(camera);
    this.#app.viewAdoptCamera(this.#view, lensOf(camera));
  }

  /** Throws, with nothing changed, on a state that means nothing. */
  restore(changes: Partial<ViewState>): void {
    const { lens, camera, moment } = this.#read();
    try {
      this.#apply(changes);
    } catch (error) {
      this.#apply({ ...(this.#read().lens !== lens && { lens }), camera, moment });
      throw error;
    }
  }

  #read(): ViewState {
    return this.#app.viewState(this.#view);
  }

  #apply(changes: Partial<ViewState>): void {
    const { lens, camera, moment, pick } = changes;
    if (lens) this.setCamera(JSON.parse(lens) as Camera);
    else if (lens === '') this.#app.viewFrameField(this.#view);
    if (camera && !this.#app.viewSetPose(this.#view, camera)) {
      throw new RangeError('The camera must stand apart from its target, and not over it.');
    }
    if (moment) this.#app.viewSetMoment(this.#view, moment);
    if (pick) this.#restorePick(pick);
    else if ('pick' in changes) this.#app.viewClearPick(this.#view);
  }

  /** A click that was made through another lens is made through that one again. */
  #restorePick({ ray, moment, click }: SavedPick): void {
    const { lens, camera } = this.#read();
    const otherLens = click !== undefined && click.lens !== lens;
    if (otherLens) this.#apply({ lens: click.lens });
    const pick = { ray, moment, click: click && { ...click, lens: this.#read().lens } };
    if (!this.#app.viewRestorePick(this.#view, pick)) {
      throw new RangeError('The ray must have a direction.');
    }
    if (otherLens) this.#apply({ lens, camera });
  }
}
