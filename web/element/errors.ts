// Fires an element's `error` events, at a time when somebody can be listening.

export class ErrorReporter {
  readonly #element: HTMLElement;
  #waiting: Error[] = [];
  #settled = false;

  constructor(element: HTMLElement) {
    this.#element = element;
  }

  /** A new element's attributes are read before any script has had the chance to add a listener. */
  report(error: Error): void {
    if (this.#settled) this.#fire(error);
    else this.defer(error);
  }

  defer(error: Error): void {
    if (this.#waiting.push(error) > 1) return;
    const soon = () => setTimeout(() => this.flush());
    if (document.readyState === 'complete') soon();
    else addEventListener('load', soon, { once: true });
  }

  /** Fires what was held back. From now on, errors are reported as they happen. */
  flush(): void {
    this.#settled = true;
    for (const error of this.#waiting.splice(0)) this.#fire(error);
  }

  #fire(error: Error): void {
    console.warn(`<ray-pick>: ${error.message}`);
    // If this bubbled, it would reach the page's window.onerror.
    this.#element.dispatchEvent(new CustomEvent('error', { detail: { error } }));
  }
}
