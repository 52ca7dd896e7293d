// Runs in the page. It times a contestant from outside, by wrapping the browser's own functions.
import { median } from '../timing.js';

const MOST_SAMPLES = 60;
const FEWEST_SAMPLES = 3;
const MS_PER_MEASURE = 2000;

const pause = () => new Promise((resume) => setTimeout(resume));

/** `nextFrame` waits for the next animation frame that draws, and gives its times. */
function watchFrames() {
  let gl, report;
  const { prototype } = WebGL2RenderingContext;
  const { drawElementsInstanced } = prototype;
  prototype.drawElementsInstanced = function (...values) {
    gl = this;
    drawElementsInstanced.apply(this, values);
  };
  const programs = new Set();
  const { useProgram } = prototype;
  prototype.useProgram = function (program) {
    programs.add(program);
    useProgram.call(this, program);
  };
  const finish = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));

  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      // Whatever was drawn outside a frame is not this frame's cost.
      if (gl) finish();
      gl = undefined;
      const start = performance.now();
      callback(time);
      const main = performance.now() - start;
      if (!gl) return;
      finish();
      gl = undefined;
      const end = performance.now();
      report?.({ main, drawn: end - start, end, programs: programs.size });
    });
  return {
    nextFrame: () => new Promise((resolve) => (report = resolve)),
    stopWatching: () => (window.requestAnimationFrame = request),
  };
}

/** How long a timer is kept waiting, by anything, in the slowest of a few frames. */
async function longestStall() {
  let [longest, last, frames] = [0, performance.now(), 0];
  const count = () => ++frames < FEWEST_SAMPLES && requestAnimationFrame(count);
  requestAnimationFrame(count);
  while (frames < FEWEST_SAMPLES) {
    await pause();
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }
  return longest;
}

async function sample(step) {
  await step(); // A warm-up.
  const samples = [];
  const end = performance.now() + MS_PER_MEASURE;
  while (samples.length < (performance.now() < end ? MOST_SAMPLES : FEWEST_SAMPLES)) {
    samples.push(await step());
  }
  return (key) => median(samples.map((each) => each[key]));
}

/** `targets` are pixels over different cubes. The result's `hovered` has the id found at each. */
export async function measure({ contestant, loadOnly, animate, targets, ...scene }) {
  const { nextFrame, stopWatching } = watchFrames();
  scene.matrices = new Float32Array(await (await fetch('/matrices.bin')).arrayBuffer());
  // The GPU process starts once for the browser, not for each page.
  document.createElement('canvas').getContext('webgl2').getError();

  const start = performance.now();
  const first = nextFrame();
  const page = await (await import(`/${contestant}-page.js`)).start(scene);
  const [one, two] = [await first, await nextFrame()];
  const times = {
    firstFrame: one.end - start,
    wholePicture: (two.programs > one.programs ? two : one).end - start,
  };
  if (loadOnly) return times;

  if (animate) {
    page.setSpinning(false);
    return { animation: await measureAnimation(page, scene.matrices, nextFrame) };
  }

  const spin = await sample(nextFrame);
  page.setSpinning(false);
  const hovered = [];
  const hover = await sample(async () => {
    await pause();
    const { x, y } = targets[hovered.length];
    const init = { clientX: x, clientY: y, pointerType: 'mouse', isPrimary: true, bubbles: true };
    const event = new PointerEvent('pointermove', init);
    const before = performance.now();
    page.canvas.dispatchEvent(event);
    const pick = performance.now() - before;
    hovered.push(page.hovered());
    return { main: pick + (await nextFrame()).main };
  });
  page.canvas.dispatchEvent(
    new PointerEvent('pointerleave', { pointerType: 'mouse', isPrimary: true }),
  );
  page.startOrbiting();
  const orbit = await sample(nextFrame);
  stopWatching();

  return {
    ...times,
    spin: spin('main'),
    spinDrawn: spin('drawn'),
    orbit: orbit('main'),
    orbitDrawn: orbit('drawn'),
    orbitStall: await longestStall(),
    hover: hover('main'),
    hovered,
  };
}

/** Moves every cube in each frame, and gives the time of that call and of the frame together. */
async function measureAnimation(page, matrices, nextFrame) {
  const moved = matrices.slice();
  let step = 0;
  const animation = await sample(async () => {
    step++;
    for (let at = 13; at < moved.length; at += 16)
      moved[at] = matrices[at] + Math.sin(step / 8 + at);
    await pause();
    const before = performance.now();
    page.moveAll(moved);
    const call = performance.now() - before;
    return { main: call + (await nextFrame()).main };
  });
  return animation('main');
}

/** The element's cubes, read as it uploads them, its camera, and pixels to hover over. */
export async function describeScene(scene) {
  const matrices = new Float32Array(16 * scene.cubes);
  const { prototype } = WebGL2RenderingContext;
  const { texSubImage2D } = prototype;
  prototype.texSubImage2D = function (...values) {
    const [, , , , width, height, , , heap, first = 0] = values;
    // The layout is in shaders/boxes.glsl.
    for (let at = first; at < first + 4 * width * height; at += 20) {
      const columns = heap.slice(at, at + 16).map((value, i) => (i % 4 < 3 ? value : +(i === 15)));
      // The ship's shadow has boxes there too.
      if (heap[at + 15] < scene.cubes) matrices.set(columns, 16 * heap[at + 15]);
    }
    texSubImage2D.apply(this, values);
  };
  const first = watchFrames().nextFrame();
  const path = '/raypick-page.js';
  const { element } = await (await import(path)).start(scene);
  await first;

  const { viewRay, worldRay } = element.explain(scene.width / 2, 0);
  const targets = [];
  for (let i = 1; targets.length < MOST_SAMPLES + 2; i++) {
    const x = Math.floor(scene.width * ((i * 0.7549) % 1));
    const y = Math.floor(scene.height * ((i * 0.5698) % 1));
    const hits = element.pickAll(x, y, { test: 'sphere' });
    const hit = element.pick(x, y);
    const isStill = hits.every(({ kind, id }) => kind === 'cube' && id !== 0);
    if (hit && isStill && hit.id !== targets.at(-1)?.id) targets.push({ x, y, id: hit.id });
  }

  const reader = new FileReader();
  await new Promise((done) =>
    Object.assign(reader, { onload: done }).readAsDataURL(new Blob([matrices])),
  );
  return {
    matrices: reader.result.split(',')[1],
    eye: worldRay.origin,
    fov: (360 / Math.PI) * Math.atan(viewRay.direction[1]),
    targets,
  };
}
