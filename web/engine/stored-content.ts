/** A scene and its pick that wait in wasm memory for another view. */
import type { Handle } from '../wasm/common.ts';
import type { AppModule } from './module.ts';

type Content = Handle<'ViewContent'>;

/** An element that is removed is never told whether it will come back. */
const dropped = new FinalizationRegistry<[AppModule, Content]>(([app, content]) => {
  app.freeContent(content);
});

export class StoredContent {
  /**
   * The collector cannot see wasm memory, and would let dropped scenes pile up there. It does count
   * this buffer, whose pages are never touched.
   */
  readonly ballast: ArrayBuffer;
  readonly #app: AppModule;
  #content: Content | undefined;

  /** Leaves the view empty. */
  constructor(app: AppModule, view: number) {
    this.#app = app;
    this.#content = app.viewTakeContent(view);
    dropped.register(this, [app, this.#content], this);
    this.ballast = new ArrayBuffer(app.contentBytes(this.#content));
  }

  moveTo(view: number): void {
    if (this.#content === undefined) throw new Error('This scene has gone to another view.');
    dropped.unregister(this);
    this.#app.viewGiveContent(view, this.#content);
    this.#app.freeContent(this.#content);
    this.#content = undefined;
  }
}
