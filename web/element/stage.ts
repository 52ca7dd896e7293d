// The shadow root: the room that the demo or a figure is mounted in, and what shows when neither is.

import { EngineError } from '../engine/index.ts';
import controlsCss from './controls.css';
import { adoptStyles, html, icon, onAbort } from './dom.ts';
import elementCss from './element.css';
import { Palette } from './palette.ts';
import { Scheme } from './scheme.ts';
import type { Language } from '../host/settings.ts';
import { STRINGS } from './strings.ts';
import themeCss from './theme.css';

type Phase = 'loading' | 'ready' | 'failed';

const CUBE = 'M10 2l7 4v8l-7 4-7-4V6zM3 6l7 4 7-4M10 10v8';

export class Stage {
  readonly palette: Palette;
  readonly #shadow: ShadowRoot;
  readonly #styles = new Set([{ css: themeCss }, { css: controlsCss }, { css: elementCss }]);
  readonly #slot = html('slot');
  readonly #message = html('p');
  readonly #cause = html('p', { class: 'cause', lang: 'en' });
  readonly #retry = html('button', { type: 'button' });
  readonly #status = html('div', { class: 'status', role: 'status' }, icon(CUBE), this.#message);
  readonly #announcer = html('div', { class: 'unseen', role: 'status', 'aria-live': 'polite' });
  readonly #frame = html('div', { class: 'frame' }, this.#slot, this.#status, this.#announcer);
  readonly scheme = new Scheme(this.#frame);
  #phase: Phase = 'loading';
  #failure: Error | undefined;
  #lang: Language = 'en';

  constructor(host: HTMLElement, on: { themeChange(): void; retry(): void }) {
    this.#shadow = host.attachShadow({ mode: 'open' });
    this.palette = new Palette(() => on.themeChange());
    this.#retry.addEventListener('click', () => on.retry());
    // These are composed, and would look to a form around the element like edits of its own fields.
    this.#frame.addEventListener('input', (event) => event.stopPropagation());
    this.#status.append(this.#cause, this.#retry);
    this.#frame.append(this.palette.element);
    this.#shadow.append(this.#frame, this.scheme.probe);
    this.applyStyles();
    this.#render();
  }

  set lang(lang: Language) {
    this.#lang = lang;
    this.#render();
  }

  /** Whether the focus is on what stands in for the content. */
  get standInHasFocus(): boolean {
    return this.#status.contains(this.#shadow.activeElement);
  }

  focusStandIn(options?: FocusOptions): void {
    this.#status.focus(options);
  }

  show(phase: Phase, failure?: Error): void {
    // The button that tries again is about to be hidden, and would take the focus with it.
    if (this.standInHasFocus) this.focusStandIn({ preventScroll: true });
    this.#phase = phase;
    this.#failure = failure;
    this.#render();
  }

  /** Makes an empty box for content, which is removed when `signal` aborts. */
  createRoot(signal: AbortSignal): HTMLElement {
    const root = html('div', { class: 'content' });
    this.#frame.prepend(root);
    onAbort(signal, () => root.remove());
    return root;
  }

  addStyles(css: string, signal: AbortSignal): void {
    const entry = { css };
    this.#styles.add(entry);
    this.applyStyles();
    onAbort(signal, () => {
      this.#styles.delete(entry);
      this.applyStyles();
    });
  }

  /** Also needed after a move to another document, which drops the sheets. */
  applyStyles(): void {
    adoptStyles(this.#shadow, new Set([...this.#styles].map(({ css }) => css)));
  }

  announce(text: string): void {
    // A new node, so that the same words twice are read twice.
    this.#announcer.replaceChildren(html('span', {}, text));
  }

  #render(): void {
    const strings = STRINGS[this.#lang];
    const failure = this.#failure;
    const reason = failure instanceof EngineError ? failure.reason : 'other';
    const needsBrowser = reason === 'no-webgl2' || reason === 'no-wasm';

    this.#frame.lang = this.#lang === 'zh' ? 'zh-Hans' : 'en';
    this.#frame.dataset.phase = this.#phase;
    // Tab must stop here, or a keyboard would pass over an element too far away to have loaded.
    this.#status.tabIndex = this.#phase === 'loading' ? 0 : -1;
    this.#status.hidden = this.#phase === 'ready';
    const message = failure ? strings.failures[reason] : strings.loading;
    this.#message.textContent = this.#status.hidden ? '' : message;
    this.#cause.textContent = failure && !needsBrowser ? failure.message : '';
    this.#retry.textContent = failure ? strings.retry : '';
    this.#cause.hidden = this.#retry.hidden = !failure || needsBrowser;
  }
}
