// The "Show the working" panel's place in the demo. Its content is downloaded with the figures.

import type { PickReport } from '../../engine/index.ts';
import { html, onAbort } from '../dom.ts';
import { downloadFigures } from '../downloads.ts';
import type { FiguresModule, WorkingPanel } from '../figure-host.ts';
import type { Mount } from '../mount.ts';
import { Queries } from '../queries.ts';
import type { CanvasSurface } from '../surface/surface.ts';

type Pixel = { x: number; y: number };

/** Further apart than a hit projects from the pixel that picked it, in CSS pixels. */
const MOVED = 1e-3;

export class Working {
  readonly element = html('section', { class: 'panel', part: 'panel', tabindex: '0', hidden: '' });
  readonly #mount: Mount;
  readonly #surface: CanvasSurface;
  #lifetime: AbortController | undefined;
  #panel: WorkingPanel | undefined;
  #at: Pixel | null = null;

  constructor(mount: Mount, surface: CanvasSurface) {
    this.#mount = mount;
    this.#surface = surface;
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
    downloadFigures().then(
      (figures) => signal.aborted || this.#fill(figures, signal),
      () =>
        signal.aborted || this.element.append(html('p', { role: 'alert' }, strings.workingFailed)),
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

  picked({ x, y }: PickReport): void {
    this.#at = { x, y };
    this.#panel?.show(this.#at);
  }

  /** Keeps the working on the picked point while the camera moves or the canvas resizes. */
  follow(): void {
    if (this.#panel && this.#track()) this.#panel.show(this.#at);
  }

  refresh(): void {
    if (!this.#panel) return;
    this.#track();
    this.#panel.show(this.#at);
  }

  /** Returns whether the picked point has moved on the screen. */
  #track(): boolean {
    const { view, picker } = this.#surface.refresh();
    if (!view.selection) return false;
    const { x, y, visible } = picker.project(view.selection.point);
    const before = this.#at;
    if (before && Math.hypot(x - before.x, y - before.y) < MOVED) return false;
    this.#at = visible ? { x, y } : null;
    return this.#at !== before;
  }

  #fill(figures: FiguresModule, signal: AbortSignal): void {
    const mount = this.#mount;
    const surface = this.#surface;
    const panel = figures.mountWorking({
      root: this.element.appendChild(html('div', { class: 'content' })),
      get settings() {
        return mount.settings;
      },
      signal,
      picker: surface.picker,
      viewport: surface,
      explain: (x, y) => new Queries(surface, mount.settings.test).working(x, y),
      adoptStyles: (css) => mount.stage.addStyles(css, signal),
      announce: (text) => mount.announce(text),
    });
    this.#panel = panel;
    onAbort(signal, () => {
      this.#panel = undefined;
      panel.dispose?.();
    });
    this.refresh();
  }
}
