/** States and hits, to and from their layouts in src/bindings/app_numbers.h. */
import type { Camera, Vec3 } from '../picker/types.ts';
import type { ShipPose, ViewHit, ViewState } from './types.ts';

const LARGEST = 1e15;

const vec3 = (from: Float64Array, at: number): Vec3 => [from[at], from[at + 1], from[at + 2]];

export const packShip = (ship: ShipPose): number[] => [...ship.position, ship.heading, ship.bank];

function unpackMoment(from: Float64Array, at: number): Pick<ViewState, 'spin' | 'ship'> {
  const ship = { position: vec3(from, at + 1), heading: from[at + 4], bank: from[at + 5] };
  return { spin: from[at], ship };
}

export function unpackState(from: Float64Array, lens: Camera | null): ViewState {
  return {
    camera: { position: vec3(from, 0), target: vec3(from, 3) },
    lens,
    ...unpackMoment(from, 6),
    pick: from[12]
      ? { origin: vec3(from, 13), direction: vec3(from, 16), ...unpackMoment(from, 19) }
      : null,
  };
}

/** A state may come from a link that anyone has edited, so every number is checked. */
export function packState({ camera, spin, ship, pick }: ViewState): number[] {
  const packed = [...camera.position, ...camera.target, spin, ...packShip(ship), pick ? 1 : 0];
  if (pick) {
    const length = Math.hypot(...pick.direction);
    // Dividing a unit vector by its length could change its last digit, and so the pick.
    const scale = Math.abs(length - 1) < 1e-14 ? 1 : length;
    const direction = pick.direction.map((value) => value / scale);
    packed.push(...pick.origin, ...direction, pick.spin, ...packShip(pick.ship));
  }
  const usable = (value: number) => Number.isFinite(value) && Math.abs(value) <= LARGEST;
  if (packed.length !== (pick ? 25 : 13) || !packed.every(usable)) {
    throw new RangeError(
      'The state must hold finite numbers up to 1e15, and a ray with a direction.',
    );
  }
  return packed;
}

export function unpackHit(from: Float64Array): ViewHit | null {
  if (from.length === 0) return null;
  const [kind, id, triangle, distance] = from;
  // Adding zero turns −0 into 0, as the library does.
  const plain = from.map((value) => value + 0);
  const hit = { id, distance, point: vec3(plain, 4), normal: vec3(plain, 7) };
  return kind === 0 ? { kind: 'cube', ...hit } : { kind: 'ship', ...hit, triangle };
}

/** A copy that survives JSON, which has no typed arrays and no infinity. */
export function plainCamera(camera: Camera): Camera {
  const entries = Object.entries(camera)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]: [string, unknown]) => {
      if (typeof value === 'object') return [key, Array.from(value as ArrayLike<number>)];
      return [key, value === Infinity ? LARGEST : value];
    });
  return Object.fromEntries(entries) as Camera;
}
