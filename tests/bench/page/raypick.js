// The element, as it ships.
import '/element.js';

export async function start({ cubes, width, height }) {
  const element = Object.assign(document.createElement('ray-pick'), { cubes, seed: 7 });
  element.style.cssText = `display: block; width: ${width}px; height: ${height}px; border: 0`;
  let hovered;
  element.addEventListener('hover', ({ detail }) => (hovered = detail.hit?.id));
  await document.body.appendChild(element).ready;
  const canvas = element.shadowRoot.querySelector('[part=canvas]');

  return {
    element,
    canvas,
    hovered: () => hovered,
    setSpinning: (spinning) => (element.paused = !spinning),
    moveAll: (matrices) => element.updateCubes(matrices),
    startOrbiting() {
      for (const code of ['ShiftLeft', 'ArrowLeft']) {
        canvas.dispatchEvent(new KeyboardEvent('keydown', { code, shiftKey: true }));
      }
    },
  };
}
