// What the tests of an author's own figures share.
import { evaluate } from '../support/locators.js';
import { colourAt, frames, until } from './harness.js';

/** From (0, 0, −10) with a field of view of 90°: at z = 0 a unit is 15 px of a 400 × 300 view. */
export const FRONT = { position: [0, 0, -10], fov: 90 };
export const MIDDLE = { x: 200, y: 150 };
export const pixelAt = (x, y) => ({ x: 200 + 15 * x, y: 150 - 15 * y });

/** A square from −1 to 1 that faces −z. */
export const SQUARE = {
  positions: [-1, -1, 0, -1, 1, 0, 1, 1, 0, 1, -1, 0],
  indices: [0, 1, 2, 0, 2, 3],
};

export const shift = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

export function figure(scene, attributes = '') {
  const text = JSON.stringify(scene).replaceAll('&', '&amp;').replaceAll("'", '&#39;');
  return `<ray-pick scene='${text}' ${attributes} style="width: 400px; height: 300px"></ray-pick>`;
}

/** Waits until the picture at a pixel is mostly red, green or blue. */
export function shows(element, pixel, hue) {
  const channel = ['red', 'green', 'blue'].indexOf(hue);
  return until(element.page(), async () => {
    const colour = await colourAt(element, pixel);
    return colour.every((value, i) => i === channel || colour[channel] > value + 80);
  });
}

export const picked = (element) => evaluate(element, (node) => node.picked);
export const card = (element) => element.locator('[part=overlay]').innerText();

/** Waits for exactly these labels, and resolves to their boxes in the element, by text. */
export async function labelled(element, texts) {
  await frames(element.page(), 2);
  return until(element.page(), async () => {
    const boxes = await evaluate(element, (node) => {
      const { x, y } = node.getBoundingClientRect();
      return [...node.shadowRoot.querySelectorAll('[part=label]')]
        .filter((label) => getComputedStyle(label).visibility === 'visible')
        .map((label) => {
          const { left, top, right, bottom } = label.getBoundingClientRect();
          return [label.textContent, [left - x, top - y, right - x, bottom - y]];
        });
    });
    const shown = boxes.map(([text]) => text);
    const isWanted = typeof texts === 'function' ? texts(shown) : `${shown.sort()}` === `${texts}`;
    return isWanted && Object.fromEntries(boxes);
  });
}
