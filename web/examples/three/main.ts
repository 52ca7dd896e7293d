// raypick in a three.js scene. In your own project, import from 'raypick/three'.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { createScenePicker } from '../../three/index.ts';
import { createIsland } from './island.ts';
import { addTools } from './tools.ts';

const page = {
  canvas: document.querySelector('canvas') as HTMLCanvasElement,
  lasso: document.querySelector('polygon') as SVGPolygonElement,
  pointed: document.querySelector('#pointed') as HTMLElement,
  selected: document.querySelector('#selected') as HTMLElement,
  pause: document.querySelector('#pause') as HTMLButtonElement,
};

function addControls(camera: THREE.Camera): void {
  const controls = new OrbitControls(camera, page.canvas);
  // The left button and one finger are for picking.
  controls.mouseButtons = { RIGHT: THREE.MOUSE.ROTATE };
  controls.touches = { TWO: THREE.TOUCH.DOLLY_ROTATE };
  Object.assign(controls, { minDistance: 14, maxDistance: 60, maxPolarAngle: 1.25 });
  controls.target.set(0, 1, 0);
  controls.update();
}

async function start(): Promise<void> {
  const { canvas } = page;
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
  renderer.shadowMap.enabled = true;
  const island = createIsland();
  const camera = new THREE.PerspectiveCamera(32, 1, 1, 100);
  camera.position.set(0, 17, 27);
  addControls(camera);

  const picker = await createScenePicker({ scene: island.scene, camera, renderer });
  const refreshTools = addTools(page, island, camera, picker);

  let seconds = 0;
  let paused = false;
  function setPaused(value: boolean): void {
    paused = value;
    page.pause.textContent = paused ? 'Play' : 'Pause';
  }
  setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);
  page.pause.addEventListener('click', () => {
    setPaused(!paused);
  });

  function draw(): void {
    island.animate(seconds);
    picker.update();
    refreshTools();
    renderer.render(island.scene, camera);
  }

  function resize(): void {
    const { clientWidth: width, clientHeight: height } = canvas;
    renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    camera.aspect = width / height;
    // A narrow window still shows the whole island.
    camera.zoom = Math.min(camera.aspect / 1.25, 1);
    camera.updateProjectionMatrix();
    picker.setViewport({ width, height });
    draw();
  }
  resize();
  new ResizeObserver(resize).observe(canvas);

  // While paused, only the reader changes the picture.
  let touched = false;
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointerleave', 'wheel']) {
    canvas.addEventListener(type, () => (touched = true), { passive: true });
  }
  canvas.addEventListener('webglcontextrestored', draw);

  let before = performance.now();
  renderer.setAnimationLoop((now) => {
    if (!paused) seconds += Math.min(now - before, 100) / 1000;
    before = now;
    if (!paused || touched) draw();
    touched = false;
  });
}

start().catch((error: unknown) => {
  page.pointed.className = 'failed';
  page.pointed.textContent = `The scene could not start. ${(error as Error).message}`;
  page.pause.hidden = true;
});
