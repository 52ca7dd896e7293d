/** The camera and the viewport, as of the last update. */
import { Matrix4, Vector3, WebGPUCoordinateSystem, type Camera } from 'three';
import type { DepthRange, Picker, Viewport } from '../picker/types.ts';
import type { Frame } from './frame.ts';
import type { Rays } from './intersection.ts';
import { isDrawableMatrix, sameMatrix } from './matrices.ts';

const scratch = new Vector3();
const viewInFrame = new Matrix4();

export class View implements Rays {
  readonly world = new Matrix4();
  readonly eye = new Vector3();
  /** The camera draws nothing, as when its aspect came from a canvas of no size. */
  blind = true;
  mirrored = false;
  mirrorsSprites = false;
  layers = 0;

  private readonly view = new Matrix4();
  private readonly projection = new Matrix4();
  private depthRange: DepthRange | undefined;
  private viewport = { x: 0, y: 0, width: 0, height: 0 };
  private drawsAnything = false;
  private worldIsBehind = true;
  /** The version of the frame for which `meshes` has this camera. */
  private sentIn: number | undefined;

  constructor(
    public camera: Camera,
    private readonly meshes: Picker,
    private readonly outlines: Picker,
  ) {}

  /** The picker whose space is the world's. It gets the camera only when it is needed. */
  inWorld(): Picker {
    if (this.worldIsBehind) this.send(this.outlines, this.view);
    this.worldIsBehind = false;
    return this.outlines;
  }

  get isPerspective(): boolean {
    return this.projection.elements[11] !== 0;
  }

  get height(): number {
    return this.viewport.height;
  }

  setViewport(viewport: Viewport): void {
    this.meshes.setViewport(viewport);
    this.outlines.setViewport(viewport);
    const { x, y, width, height } = viewport;
    this.viewport = { x: x ?? 0, y: y ?? 0, width, height };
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
    const onScreen = p[0] * p[5] - p[1] * p[4];
    const handedness = view.determinant() * onScreen;
    this.mirrorsSprites = onScreen < 0;
    this.mirrored = handedness < 0;
    this.drawsAnything = handedness !== 0 && isDrawableMatrix(p) && isDrawableMatrix(view.elements);
    this.depthRange = depthRange;
    this.worldIsBehind = true;
    this.sentIn = undefined;
  }

  /** Gives the camera to the picker of the meshes. */
  sendIn(frame: Frame): void {
    if (this.sentIn === frame.version) return;
    // If the library refuses the camera, nothing is picked and the next update tries again.
    this.blind = true;
    if (!this.drawsAnything) return;
    this.send(this.meshes, viewInFrame.multiplyMatrices(this.view, frame.toWorld));
    this.blind = false;
    this.sentIn = frame.version;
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

  private send(picker: Picker, view: Matrix4): void {
    picker.setCamera({ view, projection: this.projection, depthRange: this.depthRange });
  }
}
