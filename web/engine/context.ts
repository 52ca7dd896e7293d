/** The page's one WebGL context: made, watched, and replaced when it is lost for good. */
import type { DisplayCalls } from '../wasm/display.ts';

/** The glue's own ways to the canvas, by which SDL finds its window. */
export interface DisplayModule extends DisplayCalls {
  canvas?: HTMLCanvasElement;
  readonly specialHTMLTargets: Record<string, unknown>;
}

/** Why nothing can be drawn. */
export class GraphicsError extends Error {
  override readonly name = 'GraphicsError';
  readonly reason: 'context' | 'shader' | 'other';

  constructor(reason: GraphicsError['reason'], message: string, cause?: unknown) {
    super(message, { cause });
    this.reason = reason;
  }
}

interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(mode: number): void;
}

/** A frame redraws only the patches that changed, so the rest of the picture has to stay. */
const ATTRIBUTES: WebGLContextAttributes = { alpha: false, preserveDrawingBuffer: true };

/** How long the browser is given to restore a context by itself. */
const RESTORE_WAIT_MS = 500;

/** A new context may evict one of the host's, which may then do the same to ours, without end. */
const MOST_REPLACEMENTS = 3;
const REPLACEMENT_SPAN_MS = 30_000;

function newCanvas(): HTMLCanvasElement {
  return Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
}

let spare: WebGL2RenderingContext | null = null;

/** Makes the context that the next `GraphicsContext` will take, while there is nothing else to do. */
export function prepareContext(): void {
  spare ??= newCanvas().getContext('webgl2', ATTRIBUTES);
}

function takeCanvas(): HTMLCanvasElement {
  const gl = spare;
  spare = null;
  // Nobody was listening if it was lost, so it will not be restored.
  return gl && !gl.isContextLost() ? (gl.canvas as HTMLCanvasElement) : newCanvas();
}

export class GraphicsContext {
  failure: GraphicsError | null = null;
  readonly #module: DisplayModule;
  readonly #on: { lost(): void; changed(): void };
  #gl: WebGL2RenderingContext;
  #lostAt: number | null = null;
  #replacedAt: number[] = [];

  /**
   * `on.lost` is called when everything in the context is gone, and `on.changed` when drawing
   * fails or becomes possible again. Throws a `GraphicsError` if the browser gives no context.
   */
  constructor(module: DisplayModule, on: { lost(): void; changed(): void }) {
    this.#module = module;
    this.#on = on;
    this.#gl = this.#open();
  }

  get gl(): WebGL2RenderingContext {
    return this.#gl;
  }

  get canvas(): HTMLCanvasElement {
    return this.#gl.canvas as HTMLCanvasElement;
  }

  get lost(): boolean {
    // The context knows a little before the event arrives.
    return this.#lostAt !== null || this.#gl.isContextLost();
  }

  /** Whether a frame can be drawn. A context is replaced only here, when there is a use for it. */
  acquire(wait: boolean): boolean {
    if (this.failure) return false;
    if (!this.lost) return true;
    const now = performance.now();
    if (!wait && now - (this.#lostAt ?? now) < RESTORE_WAIT_MS) return false;

    this.#replacedAt = [...this.#replacedAt.filter((at) => now - at < REPLACEMENT_SPAN_MS), now];
    if (this.#replacedAt.length <= MOST_REPLACEMENTS) this.#replace();
    else this.fail(new GraphicsError('context', 'The WebGL context was lost again and again.'));
    return !this.failure;
  }

  fail(cause: unknown): void {
    const isOurs = cause instanceof GraphicsError;
    this.failure = isOurs ? cause : new GraphicsError('other', String(cause), cause);
    this.#on.changed();
  }

  /** After a failure, starts afresh on a new context. */
  retry(): void {
    if (!this.failure) return;
    this.#replacedAt = [];
    this.#replace();
  }

  #replace(): void {
    const old = this.#gl;
    this.#forget();
    old.getExtension('WEBGL_lose_context')?.loseContext();
    try {
      this.#gl = this.#open();
      this.#recovered();
    } catch (error) {
      this.fail(error);
    }
  }

  #open(): WebGL2RenderingContext {
    const canvas = takeCanvas();
    let refusal = '';
    canvas.addEventListener('webglcontextcreationerror', (event) => {
      refusal = (event as WebGLContextEvent).statusMessage;
    });
    // SDL cannot ask for these attributes. It is given the context that the canvas already has.
    const gl = canvas.getContext('webgl2', ATTRIBUTES);
    if (gl) this.#module.canvas = this.#module.specialHTMLTargets['#canvas'] = canvas;
    if (!gl || !this.#module.openContext()) {
      throw new GraphicsError('context', `The browser gave no WebGL2 context. ${refusal}`.trim());
    }

    canvas.addEventListener('webglcontextlost', (event) => {
      if (gl !== this.#gl) return;
      // Without this the browser would never give the context back.
      event.preventDefault();
      this.#forget();
    });
    canvas.addEventListener('webglcontextrestored', () => {
      // One that has been replaced would take up one of the page's sixteen.
      if (gl !== this.#gl) return gl.getExtension('WEBGL_lose_context')?.loseContext();
      this.#enable(gl);
      this.#recovered();
    });
    this.#enable(gl);
    return gl;
  }

  /** A restored context has forgotten its extensions. */
  #enable(gl: WebGL2RenderingContext): void {
    // Under Metal and Direct3D, flat varyings taken from the last vertex make ANGLE rewrite the
    // indices of every draw. Ours are the same at all three vertices.
    const provoking = gl.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    this.#module.gainContext(gl.getExtension('KHR_parallel_shader_compile') !== null);
  }

  #forget(): void {
    this.#lostAt ??= performance.now();
    this.#module.loseContext();
    this.#on.lost();
  }

  #recovered(): void {
    this.#lostAt = this.failure = null;
    this.#on.changed();
  }
}
