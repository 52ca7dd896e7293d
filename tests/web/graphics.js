// Functions that run in a page, to look at what the element does with WebGL and to make it fail.

/**
 * An init script. `contexts` lists the WebGL contexts, `waits` every call that may wait for the GPU,
 * and `pictureOf(element)` describes the canvas that an element shows.
 */
export function watchGraphics() {
  const { getContext } = HTMLCanvasElement.prototype;
  const { drawImage } = CanvasRenderingContext2D.prototype;
  const before = (owner, name, note) => {
    const original = owner[name];
    owner[name] = function (...given) {
      note.apply(this, given);
      return original.apply(this, given);
    };
  };
  Object.assign(window, { contexts: [], waits: [], copies: 0, links: 0 });
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = getContext.call(this, kind, options);
    if (kind === 'webgl2' && context && !window.contexts.includes(context)) {
      window.contexts.push(context);
    }
    return context;
  };

  const gl = WebGL2RenderingContext.prototype;
  const fences = new Map();
  const packBuffer = (context) => context.getParameter(context.PIXEL_PACK_BUFFER_BINDING);
  let packed;
  before(CanvasRenderingContext2D.prototype, 'drawImage', () => window.waits.push('drawImage'));
  before(gl, 'linkProgram', () => window.links++);
  before(gl, 'finish', () => window.waits.push('finish'));
  before(gl, 'readPixels', function () {
    packed = packBuffer(this);
    if (!packed) window.waits.push('readPixels');
  });
  const { fenceSync } = gl;
  gl.fenceSync = function (...given) {
    return fences.set(packed, fenceSync.apply(this, given)).get(packed);
  };
  before(gl, 'getBufferSubData', function () {
    window.copies++;
    const status = this.getSyncParameter(fences.get(packBuffer(this)), this.SYNC_STATUS);
    if (status !== this.SIGNALED) window.waits.push('getBufferSubData');
  });

  window.pictureOf = (element) => {
    const canvas = element.shadowRoot.querySelector('canvas');
    const { width, height } = canvas ?? {};
    if (!width) return { colours: 0 };
    const scratch = Object.assign(document.createElement('canvas'), { width, height });
    const context = getContext.call(scratch, '2d', { willReadFrequently: true });
    drawImage.call(context, canvas, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
    const isWebGl = window.contexts.some((each) => each.canvas === canvas);
    return { isWebGl, width, height, colours: new Set(pixels).size };
  };
}

/** More colours than a background, or a floor, has. */
export const isPicture = ({ colours }) => colours > 200;

/** Opens contexts, as a host page may, until the browser takes the element's away. */
export async function evictContext() {
  const ours = window.contexts.at(-1);
  const lost = new Promise((resolve) => ours.canvas.addEventListener('webglcontextlost', resolve));
  window.hostContexts ??= [];
  for (let i = 0; i < 40 && !ours.isContextLost(); i++) {
    const gl = document.createElement('canvas').getContext('webgl');
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.flush();
    window.hostContexts.push(gl);
  }
  await lost;
}

/** Loses the element's context. It comes back only if `window.loser` is asked. */
export async function loseContext() {
  const gl = window.contexts.at(-1);
  const lost = new Promise((resolve) => gl.canvas.addEventListener('webglcontextlost', resolve));
  window.loser = gl.getExtension('WEBGL_lose_context');
  window.loser.loseContext();
  await lost;
}
