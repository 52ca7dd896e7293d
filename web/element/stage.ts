// The shadow root: the room that the demo or a figure is mounted in, and what shows when neither is.

import { EngineError } from '../engine/index.ts';
import controlsCss from './controls.css';
import { adoptStyles, html, onAbort } from './dom.ts';
import elementCss from './element.css';
import { Palette } from './palette.ts';
import type { Language } from './settings.ts';
import { STRINGS } from './strings.ts';
import themeCss from './theme.css';

type Phase = 'loading' | 'ready' | 'failed';

export class Stage {
  readonly palette: Palette;
  readonly #shadow: ShadowRoot;
  readonly #styles = new Set([{ css: themeCss }, { css: controlsCss }, { css: elementCss }]);
  readonly #slot = html('slot', { hidden: '' });
  readonly #message = html('p');
  readonly #cause = html('p', { class: 'cause', lang: 'en' });
  readonly #retry = html('button', { type: 'button' });
  readonly #status = html('div', { class: 'status', role: 'status' }, this.#message);
  readonly #announcer = html('div', { class: 'unseen', role: 'status', 'aria-live': 'polite' });
  readonly #frame = html('div', { class: 'frame' }, this.#slot, this.#status, this.#announcer);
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
    this.#shadow.append(this.#frame, this.palette.element);
    this.applyStyles();
    this.#render();
  }

  set lang(lang: Language) {
    this.#lang = lang;
    this.#render();
  }

  show(phase: Phase, failure?: Error): void {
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
    this.#slot.hidden = !failure;
    this.#status.hidden = this.#phase === 'ready';
    const message = failure ? strings.failures[reason] : strings.loading;
    this.#message.textContent = this.#status.hidden ? '' : message;
    this.#cause.textContent = failure && !needsBrowser ? failure.message : '';
    this.#retry.textContent = failure ? strings.retry : '';
    this.#cause.hidden = this.#retry.hidden = !failure || needsBrowser;
  }
}
