// A view's camera, ship, spin and pick, to and from attributes. Stored links depend on this format:
// see docs/links.md before changing it.

import type { ViewState } from '../engine/index.ts';
import type { Vec3 } from '../wasm/common.ts';
import type { CameraPose, Moment, SavedPick, ShipPose } from '../wasm/view.ts';
import type { AttributeValues } from './attributes.ts';

/** In the order in which they must be applied: each may depend on those before it. */
export const VIEW_ATTRIBUTES = [
  'lens',
  'camera',
  'ship',
  'spin',
  'ray',
  'pixel',
  'pixel-lens',
] as const;
export type ViewAttribute = (typeof VIEW_ATTRIBUTES)[number];

export function isViewAttribute(name: string): name is ViewAttribute {
  return (VIEW_ATTRIBUTES as readonly string[]).includes(name);
}

/** Eight decimals keep a link short and move a hit by far less than a pixel. */
const list = (...values: number[]) => values.map((value) => +value.toFixed(8)).join(',');
const cameraNumbers = ({ position, target }: CameraPose) => [...position, ...target];
const shipNumbers = (ship: ShipPose) => [...ship.position, ship.heading, ship.bank];
const momentList = ({ spin, ship }: Moment) => list(spin, ...shipNumbers(ship));

const point = ([x, y, z]: readonly number[]): Vec3 => [x, y, z];

function cameraPose(values: readonly number[]): CameraPose {
  return { position: point(values), target: point(values.slice(3)) };
}

function shipPose(values: readonly number[]): ShipPose {
  return { position: point(values), heading: values[3] ?? 0, bank: values[4] ?? 0 };
}

export function writeViewAttributes(state: ViewState): Partial<Record<ViewAttribute, string>> {
  const { lens, camera, moment, pick } = state;
  const attributes: Partial<Record<ViewAttribute, string>> = {
    ...(lens && { lens }),
    camera: list(...cameraNumbers(camera)),
    ship: list(...shipNumbers(moment.ship)),
    spin: list(moment.spin),
  };
  if (!pick) return attributes;

  const { ray, click } = pick;
  const then = momentList(pick.moment);
  attributes.ray = list(...ray.origin, ...ray.direction);
  if (then !== momentList(moment)) attributes.ray += `,${then}`;
  if (!click) return attributes;

  attributes.pixel = list(...click.pixel, ...click.size, ...cameraNumbers(click.camera));
  if (click.lens !== lens) attributes['pixel-lens'] = click.lens || 'demo';
  return attributes;
}

function readPick(ray: number[], values: AttributeValues, now: ViewState): SavedPick {
  const { pixel, 'pixel-lens': lens } = values;
  return {
    ray: { origin: point(ray), direction: point(ray.slice(3)) },
    moment: ray.length > 6 ? { spin: ray[6], ship: shipPose(ray.slice(7)) } : now.moment,
    click: pixel
      ? {
          pixel: [pixel[0], pixel[1]],
          size: [pixel[2], pixel[3]],
          camera: cameraPose(pixel.slice(4)),
          lens: lens === 'demo' ? '' : lens ? JSON.stringify(lens) : now.lens,
        }
      : undefined,
  };
}

/** What one attribute's value changes. Removing `ray` clears the pick; removing another, nothing. */
export function readViewAttribute(
  name: ViewAttribute,
  values: AttributeValues,
  now: ViewState,
): Partial<ViewState> {
  const { lens, camera, ship, spin, ray } = values;
  if (!values[name]) return name === 'ray' ? { pick: undefined } : {};
  if (name === 'lens') return { lens: JSON.stringify(lens) };
  if (name === 'camera' && camera) return { camera: cameraPose(camera) };
  if (name === 'ship' && ship) return { moment: { ...now.moment, ship: shipPose(ship) } };
  if (name === 'spin' && spin) return { moment: { ...now.moment, spin: spin[0] } };
  return ray ? { pick: readPick(ray, values, now) } : {};
}
