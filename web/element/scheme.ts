// Light or dark: the page's choice where it has declared a `color-scheme`, and otherwise the reader's.

import { html } from './dom.ts';

export class Scheme {
  /** Inherits the page's scheme. The end of its transition is the only notice of a change. */
  readonly probe = html('i', { class: 'scheme-probe' });
  readonly #frame: HTMLElement;

  constructor(frame: HTMLElement) {
    this.#frame = frame;
    this.probe.addEventListener('transitionend', () => this.follow());
  }

  follow(): void {
    const declared =
      getComputedStyle(this.probe).colorScheme !== 'normal' ||
      this.probe.ownerDocument.head?.querySelector('meta[name="color-scheme"]');
    this.#frame.classList.toggle('own-scheme', !declared);
  }
}
