// When an element's content is loaded, mounted, put away and brought back.

import type { AttributeStore } from './attribute-store.ts';
import type { AttributeName } from './attributes.ts';
import type { Content, Saved } from './content.ts';
import { Demo } from './demo/demo.ts';
import { onAbort } from './dom.ts';
import { downloadEngine, downloadFigures, loaded } from './downloads.ts';
import type { ErrorReporter } from './errors.ts';
import { mountFigure } from './figure.ts';
import { nearestLanguage, watchLanguage } from './language.ts';
import { Mount } from './mount.ts';
import { Stage } from './stage.ts';

/** How far outside the viewport, or a scrolling box, an element starts to load. */
const NEAR = '400px';

interface Live {
  mount: Mount;
  content: Content;
  subject: string;
}

export class Lifecycle {
  readonly stage: Stage;
  readonly #element: HTMLElement;
  readonly #store: AttributeStore;
  readonly #errors: ErrorReporter;
  #connection: AbortController | undefined;
  #ready: Promise<void> | undefined;
  #phase: 'idle' | 'loading' | 'ready' | 'failed' = 'idle';
  #live: Live | undefined;
  #saved: (Saved & { subject: string }) | undefined;

  constructor(element: HTMLElement, store: AttributeStore, errors: ErrorReporter) {
    this.#element = element;
    this.#store = store;
    this.#errors = errors;
    this.stage = new Stage(element, {
      themeChange: () => this.#live?.mount.applyTheme(),
      retry: () => void this.#start(),
    });
  }

  get ready(): Promise<void> {
    return this.#ready ?? this.#start();
  }

  /** The mounted content, for the method called `caller`. */
  live(caller: string): Live {
    if (this.#phase === 'ready') return this.#live ?? this.#mount();
    const remedy =
      this.#phase === 'failed'
        ? 'it failed to load. The promise element.ready rejects with the cause'
        : 'it is not ready. Use "await element.ready" first';
    throw new Error(`${caller}() cannot be called on this <ray-pick>: ${remedy}.`);
  }

  assertIdle(what: string): void {
    this.#live?.mount.assertIdle(what);
  }

  focus(options?: FocusOptions): void {
    const stops = this.#live?.mount.root.querySelectorAll<HTMLElement>(
      '[tabindex="0"], input, button',
    );
    if (!stops) return this.stage.focusStandIn(options);
    [...stops].find((stop) => stop.tabIndex === 0 && !stop.closest('[inert]'))?.focus(options);
  }

  connected(): void {
    this.#connection = new AbortController();
    const { signal } = this.#connection;

    this.stage.scheme.follow();
    watchLanguage(this.#element, signal, () => this.followLanguage());
    this.followLanguage();

    const motion = matchMedia('(prefers-reduced-motion: reduce)');
    const followMotion = () => {
      if (this.#store.reducedMotion === motion.matches) return;
      this.#store.reducedMotion = motion.matches;
      this.update('paused');
    };
    motion.addEventListener('change', followMotion, { signal });
    followMotion();

    if (this.#live) this.#live.mount.applyTheme();
    else if (this.#phase === 'ready') this.#mount();
    else if (this.#phase !== 'loading') this.#startWhenNear(signal);
  }

  disconnected(): void {
    this.#connection?.abort();
    this.#putAwayIfDetached();
  }

  followLanguage(): void {
    const lang = nearestLanguage(this.#element);
    if (lang === this.#store.lang) return;
    this.#store.lang = this.stage.lang = lang;
    this.update('lang');
  }

  /** Applies an attribute that the store has taken. */
  update(name: AttributeName | 'lang'): void {
    const isSubject = name === 'figure' || name === 'mistake';
    // The figures may have been all that was missing.
    if (this.#phase === 'failed' && isSubject && loaded.engine) void this.#start();
    if (this.#phase !== 'ready') return;
    const shown = this.#live ?? this.#saved;
    if (isSubject && shown?.subject !== this.#store.subject) return this.#replace();
    // What was put away comes back to take the change, so that there is one way to apply it.
    const live = this.#live ?? (this.#saved && this.#mount());
    if (name === 'engaged') live?.mount.applyEngaged();
    else live?.content.update(name);
  }

  #startWhenNear(signal: AbortSignal): void {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        if (this.#phase === 'idle' || this.#phase === 'failed') void this.#start();
      },
      { rootMargin: NEAR, scrollMargin: NEAR } as IntersectionObserverInit,
    );
    observer.observe(this.#element);
    onAbort(signal, () => observer.disconnect());
  }

  #start(): Promise<void> {
    this.#phase = 'loading';
    this.stage.show('loading');
    this.#ready = this.#load();
    // The failure is reported as an event, so nobody has to be listening to the promise.
    this.#ready.catch(() => {});
    return this.#ready;
  }

  async #load(): Promise<void> {
    try {
      // `figure` may be set while the engine is on its way, hence the loop.
      do {
        await Promise.all([downloadEngine(), this.#needsFigures() && downloadFigures()]);
      } while (this.#needsFigures());
      this.#mount();
      this.#phase = 'ready';
      if (this.stage.standInHasFocus) this.focus({ preventScroll: true });
      this.stage.show('ready');
      this.#errors.flush();
    } catch (error) {
      this.#phase = 'failed';
      this.stage.show('failed', error as Error);
      this.#errors.report(error as Error);
      this.#errors.flush();
      throw error;
    }
  }

  #needsFigures(): boolean {
    return this.#store.subject !== 'demo' && !loaded.figures;
  }

  #mount(): Live {
    const { engine, figures } = loaded;
    const { subject } = this.#store;
    if (!engine) throw new Error('The engine has not been loaded.');
    const mount = new Mount(this.#element, this.stage, this.#store, engine);
    try {
      const content =
        subject !== 'demo' && figures
          ? mountFigure(mount, figures, this.#saved)
          : new Demo(mount, this.#saved, (error) => this.#errors.defer(error));
      this.#live = { mount, content, subject };
    } catch (error) {
      mount.dispose();
      throw error;
    }
    this.#saved = undefined;
    mount.applyTheme();
    for (const surface of mount.surfaces) surface.measure();
    this.#putAwayIfDetached();
    return this.#live;
  }

  #unmount(): void {
    const live = this.#live;
    this.#live = undefined;
    live?.content.dispose();
    live?.mount.dispose();
  }

  #replace(): void {
    this.#unmount();
    this.#saved = undefined;
    if (this.#needsFigures()) void this.#start();
    else this.#mount();
  }

  /** A move is a removal and an insertion in one go, so it is over before this looks. */
  #putAwayIfDetached(): void {
    queueMicrotask(() => {
      if (this.#element.isConnected || !this.#live) return;
      this.#saved = { ...this.#live.content.save(), subject: this.#live.subject };
      this.#unmount();
    });
  }
}
