// Where the sphere figure's ray goes when it is dragged. The sphere is the unit circle.
import type { Vec2 } from '../../picker/types.ts';
import { clamp, DEGREE } from '../parts/geometry.ts';

/** The origin's x and y, and the direction in degrees. The tip is one unit along. */
export type FlatRay = readonly [x: number, y: number, angle: number];

export interface Limits {
  /** The corners of the room that both handles stay in. */
  low: Vec2;
  high: Vec2;
  /** How near a handle must come to a tangent to snap to it. Null for a key, which has no aim. */
  snap: number | null;
}

const ON_TANGENT = 1e-9;

/** From how far the handle was off a tangent, and is now. A key snaps when it steps across. */
function snaps(before: number, after: number, { snap }: Limits): boolean {
  if (snap !== null) return Math.abs(after) < snap;
  return Math.abs(before) > ON_TANGENT && before * after < 0 && Math.abs(after) < 1;
}

function keptInside([x, y, angle]: FlatRay, { low, high }: Limits): FlatRay {
  const tip = [Math.cos(angle * DEGREE), Math.sin(angle * DEGREE)];
  const [across, up] = [x, y].map((value, i) =>
    clamp(value, low[i] - Math.min(tip[i], 0), high[i] - Math.max(tip[i], 0)),
  );
  return [across, up, angle];
}

export function moved(ray: FlatRay, to: Vec2, limits: Limits): FlatRay {
  const [x, y, angle] = keptInside([...to, ray[2]], limits);
  const [cos, sin] = [Math.cos(angle * DEGREE), Math.sin(angle * DEGREE)];
  const isAhead = x * cos + y * sin < 0;
  for (const side of isAhead ? [-1, 1] : []) {
    const [before, after] = [ray[0] * sin - ray[1] * cos - side, x * sin - y * cos - side];
    if (snaps(before, after, limits)) return [x - after * sin, y + after * cos, angle];
  }
  return [x, y, angle];
}

export function turned(ray: FlatRay, toward: Vec2, limits: Limits): FlatRay {
  const wanted = Math.atan2(toward[1] - ray[1], toward[0] - ray[0]) / DEGREE;
  const [x, y, angle] = keptInside([ray[0], ray[1], wanted], limits);
  const distance = Math.hypot(x, y);
  for (const side of distance > 1 ? [-1, 1] : []) {
    const tangent = Math.atan2(-y, -x) + side * Math.asin(1 / distance);
    const [before, after] = [ray[2], angle].map((degrees) => {
      const off = degrees * DEGREE - tangent;
      return Math.atan2(Math.sin(off), Math.cos(off));
    });
    if (snaps(before, after, limits)) return [x, y, angle - after / DEGREE];
  }
  return [x, y, angle];
}
