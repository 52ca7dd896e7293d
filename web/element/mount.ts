// One stay of the demo or a figure on the stage. It lends them what they need, and takes it all back.

import type { Engine, Theme, ViewHit } from '../engine/index.ts';
import { assertIdle } from '../picker/picker.ts';
import type { AttributeStore } from './attribute-store.ts';
import type { Answerer, FigureHost, SurfaceOptions } from '../host/figure-host.ts';
import type { Settings } from '../host/settings.ts';
import type { Stage } from './stage.ts';
import { STRINGS } from './strings.ts';
import type { Strings } from './strings.ts';
import { CanvasSurface } from './surface/surface.ts';

export class Mount implements FigureHost {
  readonly element: HTMLElement;
  readonly stage: Stage;
  readonly store: AttributeStore;
  readonly engine: Engine;
  readonly root: HTMLElement;
  readonly #lifetime = new AbortController();
  #allSurfaces: CanvasSurface[] = [];
  #answerer: Answerer | undefined;

  constructor(element: HTMLElement, stage: Stage, store: AttributeStore, engine: Engine) {
    this.element = element;
    this.stage = stage;
    this.store = store;
    this.engine = engine;
    this.root = stage.createRoot(this.signal);
  }

  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  get settings(): Settings {
    return this.store.settings;
  }

  get strings(): Strings {
    return STRINGS[this.store.lang];
  }

  get surfaces(): CanvasSurface[] {
    return this.#allSurfaces.filter((surface) => !surface.disposed);
  }

  /** With every surface at its present size. */
  answerer(): Answerer {
    for (const surface of this.#allSurfaces) if (!surface.disposed) surface.refresh();
    if (!this.#answerer) throw new Error('This figure has no scene to pick in.');
    return this.#answerer;
  }

  /** Throws inside a query's filter, when the scene must stay as it is. */
  assertIdle(what: string): void {
    if (this.#answerer) assertIdle(this.#answerer.picker, what);
  }

  answerWith(source: Answerer): void {
    this.#answerer = source;
  }

  createSurface(options: SurfaceOptions): CanvasSurface {
    const surface = new CanvasSurface(this, options);
    surface.engagement.always = this.store.values.engaged;
    this.#allSurfaces = [...this.surfaces, surface];
    this.#answerer ??= surface;
    return surface;
  }

  adoptStyles(css: string): void {
    this.stage.addStyles(css, this.signal);
  }

  announce(text: string): void {
    this.stage.announce(text);
  }

  emit(type: 'pick' | 'hover', { hit, x, y }: { hit: ViewHit | null; x: number; y: number }): void {
    const detail = { hit: structuredClone(hit), x, y };
    this.element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  theme(): Theme {
    this.stage.scheme.follow();
    return this.stage.palette.read();
  }

  applyTheme(): void {
    const theme = this.theme();
    for (const { view } of this.surfaces) view.setTheme(theme);
  }

  applyEngaged(): void {
    for (const { engagement } of this.surfaces) engagement.always = this.store.values.engaged;
  }

  dispose(): void {
    this.#lifetime.abort();
    for (const surface of this.#allSurfaces) surface.dispose();
    this.#allSurfaces = [];
  }
}
