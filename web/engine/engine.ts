/** What all views share: the window's canvas, its context, and one animation loop. */
import type { AppModule } from './module.ts';
import type { Engine, View, ViewOptions } from './types.ts';
import { EngineView, type ViewHost } from './view.ts';

export class SharedEngine implements Engine, ViewHost {
  readonly module: AppModule;
  readonly window: HTMLCanvasElement;
  readonly largestSide: number;
  readonly #gl: WebGL2RenderingContext;
  readonly #waiting = new Set<EngineView>();
  readonly #views = new Set<EngineView>();
  #frameRequested = false;
  #lost = false;

  constructor(module: AppModule, canvas: HTMLCanvasElement, gl: WebGL2RenderingContext) {
    this.module = module;
    this.window = canvas;
    this.#gl = gl;
    this.largestSide = Math.max(gl.getParameter(gl.MAX_RENDERBUFFER_SIZE) as number, 2048);

    canvas.addEventListener('webglcontextlost', (event) => {
      // Without this the browser would never give the context back.
      event.preventDefault();
      this.#lost = true;
      module.appLoseContext();
    });
    canvas.addEventListener('webglcontextrestored', () => {
      this.#lost = false;
      for (const view of this.#views) this.requestFrame(view);
    });
  }

  get contextLost(): boolean {
    // The context knows a little before the event arrives.
    return this.#lost || this.#gl.isContextLost();
  }

  createView(canvas: HTMLCanvasElement, options: Partial<ViewOptions> = {}): View {
    const view = new EngineView(this, canvas, options);
    this.#views.add(view);
    return view;
  }

  shipMesh(): { positions: Float64Array; indices: Uint32Array } {
    return this.module.shipTriangles();
  }

  requestFrame(view: EngineView): void {
    this.#waiting.add(view);
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame((time) => {
      this.#frameRequested = false;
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

  forget(view: EngineView): void {
    this.#views.delete(view);
    this.#waiting.delete(view);
  }
}
