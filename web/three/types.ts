/** The public types of `raypick/three`. */
import type { Camera, Intersection, Object3D, Plane, Raycaster, RaycasterParameters } from 'three';
import type { Numbers, Viewport, WasmSource } from '../picker/types.ts';

/** What is read of a `WebGLRenderer` or a `WebGPURenderer`. */
export interface ClippingRenderer {
  readonly domElement: unknown;
  readonly clippingPlanes?: readonly Plane[] | undefined;
  readonly localClippingEnabled?: boolean | undefined;
  readonly isWebGPURenderer?: boolean | undefined;
}

export interface ScenePickerOptions {
  /** A scene, or any object with all that is under it. */
  scene: Object3D;
  camera: Camera;
  /** The canvas's size in CSS pixels. Every query but `raycast()` needs one. */
  viewport?: Viewport | undefined;
  /** Says which clipping planes are in force. Without it, those of materials and groups all are. */
  renderer?: ClippingRenderer | undefined;
  /** By default, `picker.wasm` beside the library's script. */
  wasm?: WasmSource | undefined;
}

/** What a `Raycaster` gives. */
export interface SceneIntersection extends Intersection {
  /** Pixels from the pointer to what is drawn, for a near miss. */
  offset?: number;
}

export interface SceneQueryOptions {
  /** More clipping planes: three.js's own, or `[a, b, c, d]`. */
  clip?: readonly (Plane | Numbers)[] | undefined;
  /** Return false to pass over an object, or an instance of an `InstancedMesh` or `BatchedMesh`. */
  filter?: ((object: Object3D, instanceId: number | undefined) => boolean) | undefined;
}

export interface SceneRayOptions extends SceneQueryOptions {
  /** Return false to pass over one crossing, as where a texture is transparent. */
  accept?: ((intersection: SceneIntersection) => boolean) | undefined;
}

export interface ScenePickOptions extends SceneRayOptions {
  /** When nothing is drawn at the pixel, take what is nearest within this many pixels. */
  radius?: number | undefined;
}

export interface ScenePickAllOptions extends ScenePickOptions {
  /** Every crossing, and not one for each object. */
  every?: boolean | undefined;
}

export interface SceneRegionOptions extends SceneQueryOptions {
  /** Wants the whole object inside. */
  contained?: boolean | undefined;
}

export interface Selected {
  object: Object3D;
  /** Which instance of an `InstancedMesh` or a `BatchedMesh`. */
  instanceId: number | undefined;
  /** For a `BatchedMesh`, the same number under the name that its intersections use. */
  batchId?: number;
}

/** Picks what the renderer draws of a three.js scene, as it stood at the last `update()`. */
export interface ScenePicker {
  /** Takes in whatever changed. Call it once a frame, or before a pick. */
  update(): void;
  /** What is drawn at a pixel, or `null`. (0, 0) is the top-left corner. */
  pick(x: number, y: number, options?: ScenePickOptions): SceneIntersection | null;
  /** One intersection for each object or instance at a pixel, nearest first. */
  pickAll(x: number, y: number, options?: ScenePickAllOptions): SceneIntersection[];
  /** The first intersection of a `Raycaster`'s ray, within its `near`, `far` and `layers`. */
  raycast(raycaster: Raycaster, options?: SceneRayOptions): SceneIntersection | null;
  /** What is in a rectangle (two x, y pairs) or a lasso (more), hidden or not, in scene order. */
  pickRegion(xy: Numbers, options?: SceneRegionOptions): Selected[];
  /** A `Raycaster`'s `params`, for the objects that `pick` and `pickAll` ask three.js about. */
  readonly params: RaycasterParameters;
  setViewport(viewport: Viewport): void;
  /** Replaces the camera, and updates. */
  setCamera(camera: Camera): void;
  /** Frees the memory now. Later calls throw. */
  dispose(): void;
}
