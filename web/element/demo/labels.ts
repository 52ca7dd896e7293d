// The author's labels, as text over the picture. C++ says which can be seen, and where.

import type { View } from '../../engine/index.ts';
import { html } from '../dom.ts';

type Box = [left: number, top: number, right: number, bottom: number];

/** From a label's edge to its point, as demo.css draws it. */
const STEM = 12;
const GAP = 2;

interface Label {
  node: HTMLElement;
  /** Measured when the text or the room has changed. */
  size?: [width: number, height: number] | undefined;
  x: number;
  y: number;
  distance: number;
}

const overlap = (a: Box, b: Box) =>
  a[0] < b[2] + GAP && b[0] < a[2] + GAP && a[1] < b[3] + GAP && b[1] < a[3] + GAP;

export class Labels {
  readonly element = html('div', { class: 'labels' });
  readonly #labels: Label[] = [];

  remeasure(): void {
    for (const label of this.#labels) label.size = undefined;
  }

  /** The nearer of two labels gets the room. The other goes under its point, or else is left out. */
  place(view: View, width: number, height: number): void {
    const labels = this.#labels;
    if (!view.has.looks && labels.length === 0) return;
    let count = 0;
    view.findLabels((text, x, y, distance) => {
      const label = (labels[count++] ??= {
        node: this.element.appendChild(html('span', { part: 'label', dir: 'auto' })),
      } as Label);
      if (label.node.textContent !== text) [label.node.textContent, label.size] = [text, undefined];
      Object.assign(label, { x, y, distance });
    });
    for (const { node } of labels.splice(count)) node.remove();

    // All are measured before any is moved, which takes one layout at most.
    for (const label of labels) {
      if (!label.size?.[0]) label.size = [label.node.offsetWidth, label.node.offsetHeight];
    }
    const taken: Box[] = [];
    for (const { node, size = [0, 0], x, y } of [...labels].sort(
      (a, b) => a.distance - b.distance,
    )) {
      const left = Math.round(Math.max(GAP, Math.min(x - size[0] / 2, width - size[0] - GAP)));
      const box = [y - STEM - size[1], y + STEM]
        .map((top): Box => [left, top, left + size[0], top + size[1]])
        .find(
          (free) => free[1] >= 0 && free[3] <= height && !taken.some((it) => overlap(it, free)),
        );
      node.className = !box ? 'crowded' : box[1] > y ? 'under' : '';
      if (!box) continue;
      // The stem is in the way of others too.
      taken.push(box, [x, Math.min(y, box[3]), x, Math.max(y, box[1])]);
      node.style.translate = `${left}px ${Math.round(box[1])}px`;
      node.style.setProperty('--stem', `${x - left}px`);
    }
  }
}
