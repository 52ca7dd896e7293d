// Light or dark: the `theme` attribute, or the page's choice where it has declared a `color-scheme`,
// and otherwise the reader's.

import { html } from './dom.ts';
import type { Theme } from './types.ts';

export class Scheme {
  /** Inherits the page's scheme. The end of its transition is the only notice of a change. */
  readonly probe = html('i', { class: 'scheme-probe' });
  readonly #frame: HTMLElement;

  constructor(frame: HTMLElement) {
    this.#frame = frame;
    this.probe.addEventListener('transitionend', () => this.follow());
  }

  choose(theme: Theme): void {
    this.#frame.style.colorScheme = theme === 'auto' ? '' : theme;
    if (this.probe.isConnected) this.follow();
  }

  follow(): void {
    const inherited = this.#frame.style.colorScheme || getComputedStyle(this.probe).colorScheme;
    const meta = this.probe.ownerDocument.head?.querySelector('meta[name="color-scheme"]');
    const declared = inherited === 'normal' ? meta?.getAttribute('content') : inherited;
    this.#frame.classList.toggle('own-scheme', typeof declared !== 'string');
    // For theme.css, in browsers without light-dark().
    const allows = (scheme: string) => declared?.includes(scheme) ?? true;
    this.#frame.dataset.scheme = !allows('dark') ? 'light' : allows('light') ? 'auto' : 'dark';
  }
}
