/** The camera and the viewport, as the renderer reads them and as of the last update. */
import { Matrix4, Ray, Vector2, Vector3, WebGPUCoordinateSystem } from 'three';
import type { Camera, Object3D } from 'three';
import type { DepthRange, Picker, Viewport } from '../picker/types.ts';
import { isDrawable, leastAlong, type Box } from './box.ts';
import { copyWith } from './copy.ts';
import type { ClippingRenderer } from './types.ts';

const scratch = new Vector3();

/** A copy of an object and its ancestors, whose matrices can be updated without touching theirs. */
function detached<T extends Object3D>(object: T): T {
  const { matrix, matrixWorld, parent } = object;
  const own = { matrix: matrix.clone(), matrixWorld: matrixWorld.clone() };
  const copy = copyWith<Object3D>(object, { ...own, parent: parent && detached(parent) });
  return Object.assign(copy as T, { matrixWorldInverse: new Matrix4() });
}

/** The renderer updates a camera with its scene, or else one that has no parent, and no other. */
function upToDate(camera: Camera, scene: Object3D): Camera {
  if (!camera.matrixWorldAutoUpdate) return camera;
  let top: Object3D = camera;
  while (top.parent && top !== scene) top = top.parent;
  if (top === camera) camera.updateMatrixWorld();
  if (top === camera || top === scene || !top.matrixWorldAutoUpdate) return camera;
  const copy = detached(camera);
  copy.updateWorldMatrix(true, false);
  return copy;
}

export class View {
  /** The camera, or a copy of it that is up to date. */
  camera: Camera;
  readonly isWebGPU: boolean;
  readonly fromView = new Matrix4();
  readonly toClip = new Matrix4();
  readonly fromClip = new Matrix4();
  /** The camera draws nothing, as when its aspect came from a canvas of no size. */
  isBlind = true;
  isPerspective = false;
  /** The picture is mirrored, so the GPU takes front faces for back faces. */
  isMirrored = false;
  /** Sprites are laid out in the camera's space, where only its projection can mirror them. */
  mirrorsSprites = false;
  /** The world units in a unit of the camera's space. */
  scale = 1;

  viewport: Record<keyof Viewport, number> | undefined;
  /** Of the whole canvas. Points that shrink with distance are measured by it. */
  canvasHeight = 0;
  /** The CSS pixels in one of the renderer's, which differ if a style sheet sizes the canvas. */
  stretch = 1;
  /** The world units that the longer side of a pixel spans, at a depth of 1. */
  pixelSize = 0;

  private depthRange: DepthRange = '-1..1';
  /** What a step along each axis adds to `depthOf`. */
  private readonly ahead = new Vector3();
  private followsRenderer = true;

  constructor(
    public given: Camera,
    readonly renderer: ClippingRenderer | undefined,
    private readonly pickers: readonly Picker[],
  ) {
    this.camera = given;
    this.isWebGPU = renderer?.isWebGPURenderer === true;
  }

  setViewport(viewport: Viewport): void {
    this.resize(viewport);
    this.followsRenderer = false;
    this.measure();
  }

  update(scene: Object3D): void {
    const camera = (this.camera = upToDate(this.given, scene));
    const { matrixWorldInverse: view, projectionMatrix: projection, reversedDepth } = camera;
    const forward = camera.coordinateSystem === WebGPUCoordinateSystem ? '0..1' : '-1..1';
    const depthRange = (this.depthRange = reversedDepth ? '1..0' : forward);
    const m = this.toClip.multiplyMatrices(projection, view).elements;
    this.fromClip.copy(this.toClip).invert();
    this.ahead.set(m[3], m[7], m[11]);
    this.scale = this.fromView.copy(view).invert().getMaxScaleOnAxis();
    this.isPerspective = projection.elements[11] === -1;
    // A projection that does not mirror turns a right-handed space into a left-handed one.
    const turn = projection.determinant() * (reversedDepth ? -1 : 1);
    this.mirrorsSprites = turn > 0;
    this.isMirrored = turn * view.determinant() > 0;
    this.measure();

    this.isBlind = true;
    if (!(turn * view.determinant()) || !isDrawable(projection.elements.concat(view.elements)))
      return;
    for (const each of this.pickers) each.setCamera({ view, projection, depthRange, clipY: 'up' });
    this.isBlind = false;
  }

  contains(x: number, y: number): boolean {
    const { x: left = 0, y: top = 0, width = 0, height = 0 } = this.viewport ?? {};
    return !this.isBlind && x >= left && x < left + width && y >= top && y < top + height;
  }

  rayAt(x: number, y: number): Ray {
    const { origin, direction } = this.pickers[0].rayAt(x, y);
    return new Ray(new Vector3(...origin), new Vector3(...direction));
  }

  /** Clip space's w: the depth under a perspective camera, and 1 under an orthographic one. */
  depthOf(point: Vector3): number {
    return this.ahead.dot(point) + this.toClip.elements[15];
  }

  deepestIn(box: Box): number {
    return this.toClip.elements[15] - leastAlong(box, scratch.copy(this.ahead).negate());
  }

  /** The vector whose dot product with a step says how far the ray goes to get as deep. */
  depthAxis({ direction }: Ray): Vector3 {
    const climb = this.ahead.dot(direction);
    return climb ? this.ahead.clone().divideScalar(climb) : direction;
  }

  isBetweenPlanes(point: Vector3): boolean {
    const { z } = scratch.copy(point).applyMatrix4(this.toClip);
    return z <= 1 && z >= (this.depthRange === '-1..1' ? -1 : 0);
  }

  private resize(viewport: Viewport): void {
    for (const picker of this.pickers) picker.setViewport(viewport);
    const { x, y, width, height } = viewport;
    this.viewport = { x: x ?? 0, y: y ?? 0, width, height };
  }

  private measure(): void {
    const size = this.renderer?.getSize?.(new Vector2());
    const canvas = this.renderer?.domElement as Partial<HTMLElement> | undefined;
    // This is rounded, and is 0 outside a page.
    const onPage = new Vector2(canvas?.clientWidth, canvas?.clientHeight);
    const shown = size && onPage.y > 0 && size.distanceTo(onPage) > 1 ? onPage : size;
    if (shown && this.followsRenderer) this.resize({ width: shown.x, height: shown.y });
    const { y = 0, width = 0, height = 0 } = this.viewport ?? {};
    this.canvasHeight = shown?.y ?? y + height;
    this.stretch = (size && this.canvasHeight / size.y) || 1;
    const span = (axis: number) => 2 * scratch.setFromMatrixColumn(this.fromClip, axis).length();
    this.pixelSize = width * height && Math.max(span(0) / width, span(1) / height);
  }
}
