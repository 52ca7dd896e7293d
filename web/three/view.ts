/** The camera and the viewport, as of the last update. */
import { Matrix4, Vector3, WebGPUCoordinateSystem, type Camera } from 'three';
import type { DepthRange, Picker, Viewport } from '../picker/types.ts';
import type { Rays } from './intersection.ts';
import { isDrawable, sameMatrix } from './snapshot.ts';

const scratch = new Vector3();

export class View implements Rays {
  readonly world = new Matrix4();
  readonly eye = new Vector3();
  /** The camera draws nothing, as when its aspect came from a canvas of no size. */
  blind = true;
  mirrored = false;
  layers = 0;

  private readonly view = new Matrix4();
  private readonly projection = new Matrix4();
  private depthRange: DepthRange | undefined;
  private viewport = { x: 0, y: 0, width: 0, height: 0 };
  private given: Viewport | undefined;
  /** Pickers besides the first get the view only when they are about to be asked. */
  private readonly informed = new Set<Picker>();

  constructor(
    readonly core: Picker,
    public camera: Camera,
  ) {}

  get isPerspective(): boolean {
    return this.projection.elements[11] !== 0;
  }

  get height(): number {
    return this.viewport.height;
  }

  setViewport(viewport: Viewport): void {
    this.core.setViewport(viewport);
    const { x, y, width, height } = viewport;
    this.given = this.viewport = { x: x ?? 0, y: y ?? 0, width, height };
    this.informed.clear();
  }

  update(): void {
    const { camera, view, projection } = this;
    camera.updateWorldMatrix(true, false);
    this.layers = camera.layers.mask;
    const forward = camera.coordinateSystem === WebGPUCoordinateSystem ? '0..1' : '-1..1';
    const depthRange = camera.reversedDepth ? '1..0' : forward;
    if (
      depthRange === this.depthRange &&
      sameMatrix(view.elements, camera.matrixWorldInverse.elements) &&
      sameMatrix(projection.elements, camera.projectionMatrix.elements)
    ) {
      return;
    }

    view.copy(camera.matrixWorldInverse);
    const p = projection.copy(camera.projectionMatrix).elements;
    this.world.copy(view).invert();
    this.eye.setFromMatrixPosition(this.world);
    const handedness = view.determinant() * (p[0] * p[5] - p[1] * p[4]);
    this.mirrored = handedness < 0;
    this.informed.clear();
    // If the library refuses the camera, nothing is picked and the next update tries again.
    this.blind = true;
    this.depthRange = undefined;
    if (handedness === 0 || !isDrawable(p, 0, 16) || !isDrawable(view.elements, 0, 16)) return;
    this.core.setCamera({ view: view.elements, projection: p, depthRange });
    this.blind = false;
    this.depthRange = depthRange;
  }

  inform(other: Picker): void {
    if (this.informed.has(other)) return;
    const { view, projection, depthRange } = this;
    if (this.given) other.setViewport(this.given);
    other.setCamera({ view: view.elements, projection: projection.elements, depthRange });
    this.informed.add(other);
  }

  directionTo(point: Vector3, target: Vector3): Vector3 {
    return this.isPerspective
      ? target.subVectors(point, this.eye)
      : target.setFromMatrixColumn(this.world, 2).negate();
  }

  contains(x: number, y: number): boolean {
    const { x: left, y: top, width, height } = this.viewport;
    return x >= left && x < left + width && y >= top && y < top + height;
  }

  depthOf(point: Vector3): number {
    return -scratch.copy(point).applyMatrix4(this.view).z;
  }

  isBetweenPlanes(point: Vector3): boolean {
    const { z } = scratch.copy(point).applyMatrix4(this.view).applyMatrix4(this.projection);
    return z <= 1 && z >= (this.depthRange === '-1..1' ? -1 : 0);
  }

  /** The world units that a pixel spans at a depth. */
  pixelSize(depth: number): number {
    const p = this.projection.elements;
    const { width, height } = this.viewport;
    const pixels = Math.min(Math.abs(p[0]) * width, Math.abs(p[5]) * height) / 2;
    return (this.isPerspective ? depth : 1) / pixels;
  }
}
