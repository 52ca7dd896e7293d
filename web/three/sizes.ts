/** How large lines, points and sprites are drawn, which depends on the view as well. */
import { Matrix4, Vector3, type Mesh, type Sprite } from 'three';
import { MAX_COORDINATE } from '../picker/checks.ts';
import { Sizing } from '../wasm/edits.ts';
import type { Topology } from './kinds.ts';
import type { Model } from './model.ts';
import type { Piece } from './store.ts';
import type { View } from './view.ts';

type Placed = Model & { matrix: Matrix4; isSprite: boolean };
type Size = Pick<Piece, 'size' | 'sizing'>;

/** A `ShaderMaterial` may be given these too, to say what its shader does. */
type Sized = { size?: number; linewidth?: number; sizeAttenuation?: boolean; worldUnits?: boolean };

/** The library picks a line or a point as at least this many pixels across. */
export const LEAST_SIZE = 2;

const scratch = new Matrix4();

function sized(size: number, sizing = Sizing.pixels): Size {
  return { size: size > 0 ? Math.min(size, MAX_COORDINATE) : 0, sizing };
}

export function sizeOf(topology: Topology, material: object | undefined, view: View): Size {
  const { size = 1, linewidth = 1, sizeAttenuation, worldUnits } = (material ?? {}) as Sized;
  if (topology !== 'points') return sized(linewidth, worldUnits ? Sizing.world : Sizing.pixels);
  // `WebGPURenderer` draws every point as one pixel.
  if (view.isWebGPU) return sized(1);
  if (!sizeAttenuation || !view.isPerspective) return sized(size * view.stretch);
  return sized((size * view.canvasHeight) / 2, Sizing.attenuated);
}

/** How many pixels across it is at a point. */
export function pixelsAt(point: Vector3, { size, sizing }: Size, view: View): number {
  const unit = sizing === Sizing.world ? view.pixelSize : 1;
  return Math.max(sizing ? size / unit / view.depthOf(point) : size, LEAST_SIZE);
}

const shrinks = ({ material }: Mesh, view: View): boolean =>
  !view.isPerspective || (material as Sized | undefined)?.sizeAttenuation !== false;

/** The most world units by which a sprite is drawn past its position, or the rest past `LEAST_SIZE`. */
export function padOf(entry: Placed, view: View, material = entry.object.material): number {
  if (entry.isSprite) {
    const [{ center }, { box, world }] = [entry.object as unknown as Sprite, entry.parts[0]];
    const reach = (axis: number, by: number) => Math.max(-box[axis] - by, box[axis + 3] + by, 0);
    const scale = view.scale * (shrinks(entry.object, view) ? 1 : Math.abs(view.deepestIn(world)));
    const radius = reach(0, 0.5 - center.x) + reach(1, 0.5 - center.y);
    return radius * entry.matrix.getMaxScaleOnAxis() * scale;
  }
  if (Array.isArray(material))
    return Math.max(0, ...material.map((one) => padOf(entry, view, one)));
  const { size, sizing } = sizeOf(entry.topology, material, view);
  if (sizing) return size * (sizing === Sizing.world ? 1 : view.pixelSize);
  if (size <= LEAST_SIZE) return 0;
  return size * view.pixelSize * Math.max(view.deepestIn(entry.parts[0].world), 0);
}

/** From a sprite's geometry to the world, as its vertex shader has it. */
export function spriteMatrix({ object, matrix: world }: Placed, view: View): Matrix4 {
  const { center, material } = object as unknown as Sprite;
  const place = new Vector3().setFromMatrixPosition(world);
  const size = new Vector3().setFromMatrixScale(world).setZ(1);
  if (!shrinks(object, view)) size.multiplyScalar(view.depthOf(place));
  const matrix = view.fromView.clone().setPosition(place);
  matrix.multiply(scratch.makeRotationZ(material.rotation)).scale(size);
  return matrix.multiply(scratch.makeTranslation(0.5 - center.x, 0.5 - center.y, 0));
}
