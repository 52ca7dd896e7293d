// Keeps a pane's labels readable, whatever the reader does: whole, and clear of one another.
// Figures put each label where it belongs, and this moves those that would be cut or overprinted.
import { clamp } from './geometry.ts';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

const GAP = 1;
/** Two labels side by side would read as one. */
const WORD_SPACE = 3;
/** A label further outside the pane than this names something that is out of the picture. */
const MAX_OUTSIDE = 30;

function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** The nearest free place in `pane`. It is the label's own, or one that touches something taken. */
function freePlace(label: Rect, pane: Rect, taken: Rect[], mayMove: boolean): Rect | undefined {
  const { width, height } = label;
  const inside = (x: number, y: number): Rect => ({
    x: clamp(x, GAP, pane.width - width - GAP),
    y: clamp(y, GAP, pane.height - height - GAP),
    width,
    height,
  });
  const isFree = (place: Rect) => !taken.some((other) => overlap(place, other));
  const own = inside(label.x, label.y);
  if (isFree(own)) return own;
  if (!mayMove) return undefined;

  const xs = taken.flatMap((other) => [other.x - width - GAP, other.x + other.width + GAP]);
  const ys = taken.flatMap((other) => [other.y - height - GAP, other.y + other.height + GAP]);
  const distance = ({ x, y }: Rect) => Math.hypot(x - label.x, y - label.y);
  return [own.x, ...xs]
    .flatMap((x) => [own.y, ...ys].map((y) => inside(x, y)))
    .filter(isFree)
    .sort((a, b) => distance(a) - distance(b))
    .at(0);
}

/** Readings choose first. A ruler's number would lie if it moved, so it gives way by vanishing. */
export function arrangeLabels(labels: SVGTextElement[], pane: Rect, obstacles: Rect[]): void {
  const rank = ({ classList }: Element) =>
    Number(classList.contains('tick')) - Number(classList.contains('strong'));
  const sorted = [...labels].sort((a, b) => rank(a) - rank(b));
  for (const label of sorted) label.removeAttribute('display');
  const boxes = sorted.map((label) => label.getBBox());
  const taken = [...obstacles];

  for (const [i, label] of sorted.entries()) {
    const box = boxes[i];
    const outside = Math.max(
      -box.x - box.width,
      -box.y - box.height,
      box.x - pane.width,
      box.y - pane.height,
    );
    const place = outside < MAX_OUTSIDE && freePlace(box, pane, taken, rank(label) <= 0);
    if (place) {
      taken.push({ ...place, x: place.x - WORD_SPACE, width: place.width + 2 * WORD_SPACE });
      label.setAttribute('transform', `translate(${place.x - box.x} ${place.y - box.y})`);
    } else {
      label.setAttribute('display', 'none');
    }
  }
}
