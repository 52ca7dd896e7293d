// The shadow root: the room that the demo or a figure is mounted in, and what shows when neither is.

import { containInput } from './containment.ts';
import controlsCss from './controls.css';
import { adoptStyles, html, onAbort } from './dom.ts';
import elementCss from './element.css';
import { Palette } from './palette.ts';
import { Scheme } from './scheme.ts';
import type { Language } from '../host/settings.ts';
import { Status } from './status.ts';
import themeCss from './theme.css';

export class Stage {
  readonly palette: Palette;
  readonly #shadow: ShadowRoot;
  readonly #styles = new Set([{ css: themeCss }, { css: controlsCss }, { css: elementCss }]);
  readonly #status: Status;
  readonly #announcer = html('div', { class: 'unseen', role: 'status', 'aria-live': 'polite' });
  readonly #frame = html('div', { class: 'frame' }, html('slot'), this.#announcer);
  readonly scheme = new Scheme(this.#frame);
  #state: 'loading' | 'ready' | Error = 'loading';
  #lang: Language = 'en';

  constructor(host: HTMLElement, on: { themeChange(): void; retry(): void }) {
    this.#shadow = host.attachShadow({ mode: 'open' });
    this.palette = new Palette(() => on.themeChange());
    this.#status = new Status(() => on.retry());
    containInput(this.#frame);
    this.#frame.prepend(this.#status.element);
    this.#frame.append(this.palette.element);
    this.#shadow.append(html('slot'));
    this.#render();
  }

  /** Until this is called, the element is laid out as it was before it was defined. */
  open(): void {
    if (!this.#frame.parentNode) {
      this.#shadow.replaceChildren(this.#frame, this.scheme.probe);
      this.applyStyles();
    }
    this.scheme.follow();
  }

  /**
   * When two elements above the viewport change height in one frame, Chromium counts a layout shift
   * against the page, though nothing in sight has moved. It does not count a box that is new.
   */
  renewBox(): void {
    if (!this.standInHasFocus) this.#shadow.prepend(this.#frame);
  }

  set lang(lang: Language) {
    this.#lang = lang;
    this.#render();
  }

  /** Whether the focus is on what stands in for the content. */
  get standInHasFocus(): boolean {
    return this.#status.element.contains(this.#shadow.activeElement);
  }

  focusStandIn(options?: FocusOptions): void {
    this.#status.element.focus(options);
  }

  show(state: 'loading' | 'ready' | Error): void {
    const hadFocus = state !== 'ready' && this.#shadow.activeElement !== null;
    this.#state = state;
    this.#render();
    // What had it, the content or the button that tries again, is now hidden.
    if (hadFocus) this.focusStandIn({ preventScroll: true });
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
    if (!this.#frame.parentNode) return;
    adoptStyles(this.#shadow, new Set([...this.#styles].map(({ css }) => css)));
  }

  announce(text: string): void {
    // A new node, so that the same words twice are read twice.
    this.#announcer.replaceChildren(html('span', {}, text));
  }

  #render(): void {
    this.#frame.lang = this.#lang === 'zh' ? 'zh-Hans' : 'en';
    this.#frame.dataset.phase = typeof this.#state === 'string' ? this.#state : 'failed';
    this.#status.render(this.#state, this.#lang);
  }
}
