// Turns the wheel and a trackpad's pinch into a zoom, in the wheel's pixels.

const PIXELS_PER_WHEEL_UNIT = [1, 16, 400]; // By WheelEvent.deltaMode: pixels, lines, pages.

/** A pinch comes as the wheel with Ctrl, and scales by e for each 100 of its delta. */
const PINCH_DELTA_PER_LOG = 100;
/** Makes the scene follow the fingers, given kZoomPerWheelPixel in src/app. */
const PINCH_GAIN = 1 / 0.15;
/** A real wheel turned with Ctrl down has far larger steps than fingers do. */
const MOST_PINCH_DELTA = 25;

export function listenToZoom(
  canvas: HTMLElement,
  signal: AbortSignal,
  zoom: (pixels: number) => void,
): void {
  const options = { passive: false, signal };
  const onWheel = (event: WheelEvent) => {
    if (event.metaKey) return; // The browser's own zoom.
    event.preventDefault();
    const delta = event.deltaY * (PIXELS_PER_WHEEL_UNIT[event.deltaMode] ?? 1);
    const pinch = Math.max(-MOST_PINCH_DELTA, Math.min(delta, MOST_PINCH_DELTA));
    zoom(event.ctrlKey ? pinch * PINCH_GAIN : delta);
  };
  canvas.addEventListener('wheel', onWheel, options);

  // Safari has events of its own for a pinch. On a touch screen they repeat what the pointers said.
  let fingers = 0;
  let scale = 1;
  for (const type of ['touchstart', 'touchend', 'touchcancel'] as const) {
    canvas.addEventListener(type, ({ touches }) => (fingers = touches.length), {
      passive: true,
      signal,
    });
  }
  const onGesture = (event: Event) => {
    event.preventDefault();
    const before = event.type === 'gesturestart' ? undefined : scale;
    ({ scale } = event as Event & { scale: number });
    if (before && fingers === 0) zoom(Math.log(before / scale) * PINCH_DELTA_PER_LOG * PINCH_GAIN);
  };
  canvas.addEventListener('gesturestart', onGesture, options);
  canvas.addEventListener('gesturechange', onGesture, options);
}
