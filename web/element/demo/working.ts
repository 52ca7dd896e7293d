// The "Show the working" panel's place in the demo. Its content is downloaded with the figures.

import type { View } from '../../engine/index.ts';
import { html, onAbort, scopeStyles } from '../dom.ts';
import { figuresDownload } from '../downloads.ts';
import type { FiguresModule, WorkingPanel } from '../../host/figure-host.ts';
import type { Mount } from '../mount.ts';

export class Working {
  readonly element = html('div', {
    class: 'panel',
    part: 'panel',
    role: 'group',
    tabindex: '0',
    hidden: '',
  });
  readonly #mount: Mount;
  readonly #view: View;
  readonly #report: (error: Error) => void;
  #lifetime: AbortController | undefined;
  #panel: WorkingPanel | undefined;

  constructor(mount: Mount, view: View, report: (error: Error) => void) {
    this.#mount = mount;
    this.#view = view;
    this.#report = report;
  }

  get open(): boolean {
    return !this.element.hidden;
  }

  show(): void {
    const { strings } = this.#mount;
    this.#lifetime = new AbortController();
    const { signal } = this.#lifetime;
    this.element.hidden = false;
    this.element.setAttribute('aria-label', strings.working);
    figuresDownload.get().then(
      (figures) => signal.aborted || this.#fill(figures, signal),
      (error: Error) => {
        if (signal.aborted) return;
        this.element.append(html('p', { role: 'alert' }, strings.workingFailed));
        this.#report(error);
      },
    );
  }

  close(): void {
    this.#lifetime?.abort();
    this.element.hidden = true;
    this.element.replaceChildren();
  }

  remount(): void {
    if (!this.open) return;
    this.close();
    this.show();
  }

  render(): void {
    this.#panel?.show(this.#view.lastPick);
  }

  #fill(figures: FiguresModule, signal: AbortSignal): void {
    const mount = this.#mount;
    const panel = figures.mountWorking({
      root: this.element.appendChild(html('div', { class: 'content' })),
      get settings() {
        return mount.settings;
      },
      signal,
      // Scoped, so that the figures' class names cannot reach the demo's controls.
      adoptStyles: (css) => mount.stage.addStyles(scopeStyles(css, '.panel'), signal),
      announce: (text) => mount.announce(text),
    });
    this.#panel = panel;
    onAbort(signal, () => {
      this.#panel = undefined;
      panel.dispose?.();
    });
    this.render();
  }
}
