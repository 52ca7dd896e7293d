import { pick } from './picker.js';

export function watchClicks(canvas, camera, cubes, onPick) {
  canvas.addEventListener('click', (event) => {
    // All in CSS pixels from the corner of the browser's window.
    const [sx, sy] = [event.clientX, event.clientY];
    const viewport = canvas.getBoundingClientRect();
    const hit = pick(sx, sy, viewport, camera, cubes);
    onPick(hit);
  });
}
