// What diagrams are drawn with. A mark takes its colour from the class on it or around it.
import type { ComponentChildren } from 'preact';
import type { Vec2 } from '../../picker/types.ts';
import { pathThrough } from './geometry.ts';

interface Mark {
  class?: string;
}

const SIDES = {
  above: [0, -13, 'middle'],
  below: [0, 15, 'middle'],
  left: [-10, 0, 'end'],
  right: [10, 0, 'start'],
  on: [0, 0, 'middle'],
} as const;

export function Label(
  props: Mark & { at: Vec2; side?: keyof typeof SIDES; children: ComponentChildren },
) {
  const [dx, dy, anchor] = SIDES[props.side ?? 'on'];
  return (
    <text
      class={props.class}
      x={props.at[0] + dx}
      y={props.at[1] + dy}
      dy="0.35em"
      text-anchor={anchor}
    >
      {props.children}
    </text>
  );
}

export function Line(props: Mark & { through: readonly Vec2[] }) {
  return <path class={`line ${props.class ?? ''}`} d={pathThrough(props.through)} />;
}

export function Area(props: Mark & { corners: readonly Vec2[] }) {
  return <path class={`area ${props.class ?? ''}`} d={`${pathThrough(props.corners)}Z`} />;
}

export function Dot(props: Mark & { at: Vec2; radius?: number }) {
  return (
    <circle
      class={`spot ${props.class ?? ''}`}
      cx={props.at[0]}
      cy={props.at[1]}
      r={props.radius ?? 5}
    />
  );
}

export function Cross({ at: [x, y] }: { at: Vec2 }) {
  const d = `M${x - 6} ${y - 6}l12 12m0 -12l-12 12`;
  return (
    <g class="wrong cross">
      <path class="line halo" d={d} />
      <path class="line" d={d} />
    </g>
  );
}

export function shifted([x, y]: Vec2, dx: number, dy: number): Vec2 {
  return [x + dx, y + dy];
}

export function rectangle([left, top]: Vec2, [right, bottom]: Vec2): Vec2[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/** From `first` to `last` inclusive. */
export function steps(first: number, last: number, step = 1): number[] {
  return Array.from(
    { length: Math.floor((last - first) / step + 1e-9) + 1 },
    (_, i) => first + i * step,
  );
}
