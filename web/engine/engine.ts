/** What all views share: the module, the presenter, and one animation loop. */
import type { GraphicsError } from './context.ts';
import type { AppModule } from './module.ts';
import { Presenter } from './presenter.ts';
import type { Engine, ViewOptions } from './types.ts';
import { EngineView, type ViewHost } from './view.ts';

export class SharedEngine implements Engine, ViewHost {
  readonly module: AppModule;
  readonly presenter: Presenter;
  /** Called when `failure` may have changed. */
  onFailureChange: (() => void) | null = null;
  readonly #waiting = new Set<EngineView>();
  #frameRequested = false;

  /** Throws a `GraphicsError` if the browser gives no context. */
  constructor(module: AppModule) {
    this.module = module;
    this.presenter = new Presenter(module, {
      readback: () => this.#schedule(),
      // A listener may destroy the view whose frame is being drawn.
      failureChange: () => queueMicrotask(() => this.onFailureChange?.()),
    });
  }

  get contextLost(): boolean {
    return this.presenter.context.lost;
  }

  /** Why nothing can be drawn. Scenes are kept meanwhile, and picking works. */
  get failure(): GraphicsError | null {
    return this.presenter.context.failure;
  }

  retry(): void {
    this.presenter.context.retry();
  }

  createView(canvas: HTMLCanvasElement, options: Partial<ViewOptions> = {}): EngineView {
    return new EngineView(this, canvas, options);
  }

  shipMesh(): { positions: Float64Array; indices: Uint32Array } {
    return this.module.shipTriangles();
  }

  requestFrame(view: EngineView): void {
    this.#waiting.add(view);
    this.#schedule();
  }

  forget(view: EngineView): void {
    this.#waiting.delete(view);
  }

  #schedule(): void {
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame((time) => {
      this.#frameRequested = false;
      this.presenter.collect();
      for (const waiting of [...this.#waiting]) {
        if (!this.#waiting.delete(waiting)) continue;
        // One figure's failing callback must not stop the others.
        try {
          waiting.frame(time);
        } catch (error) {
          reportError(error);
        }
      }
    });
  }
}
