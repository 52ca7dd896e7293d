// A view's camera, ship, spin and pick, to and from attributes. Stored links depend on this format:
// see docs/links.md before changing it.

import type { Point, ShipPose, ViewState } from '../engine/index.ts';
import type { AttributeValues } from './attributes.ts';

/** In the order in which they must be applied: each may depend on those before it. */
export const VIEW_ATTRIBUTES = ['lens', 'camera', 'ship', 'spin', 'ray'] as const;
export type ViewAttribute = (typeof VIEW_ATTRIBUTES)[number];

/** Eight decimals keep a link short and move a hit by far less than a pixel. */
const list = (...values: number[]) => values.map((value) => +value.toFixed(8)).join(',');
const poseNumbers = (ship: ShipPose) => [...ship.position, ship.heading, ship.bank];

function point([x = 0, y = 0, z = 0]: readonly number[]): Point {
  return [x, y, z];
}

function pose(values: readonly number[]): ShipPose {
  return { position: point(values), heading: values[3] ?? 0, bank: values[4] ?? 0 };
}

export function writeViewAttributes(state: ViewState): Partial<Record<ViewAttribute, string>> {
  const { lens, camera, ship, spin, pick } = state;
  const typedArraysAsLists = (_key: string, value: unknown) =>
    ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  const attributes = {
    ...(lens && { lens: JSON.stringify(lens, typedArraysAsLists) }),
    camera: list(...camera.position, ...camera.target),
    ship: list(...poseNumbers(ship)),
    spin: list(spin),
  };
  if (!pick) return attributes;

  const ray = list(...pick.origin, ...pick.direction);
  const then = list(pick.spin, ...poseNumbers(pick.ship));
  const moved = then !== `${attributes.spin},${attributes.ship}`;
  return { ...attributes, ray: moved ? `${ray},${then}` : ray };
}

/** `state` with one attribute's value in it. A removed camera, ship or spin stays where it is. */
export function withViewAttribute(
  state: ViewState,
  name: Exclude<ViewAttribute, 'lens'>,
  values: AttributeValues,
): ViewState {
  const value = values[name];
  if (!value) return name === 'ray' ? { ...state, pick: null } : state;
  switch (name) {
    case 'camera':
      return { ...state, camera: { position: point(value), target: point(value.slice(3)) } };
    case 'ship':
      return { ...state, ship: pose(value) };
    case 'spin':
      return { ...state, spin: value[0] ?? 0 };
    case 'ray': {
      const spin = value[6] ?? state.spin;
      const ship = value.length > 6 ? pose(value.slice(7)) : state.ship;
      const direction = point(value.slice(3));
      return { ...state, pick: { origin: point(value), direction, spin, ship } };
    }
  }
}
