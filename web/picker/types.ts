/** The public types of the picker: what goes in and what comes out. */

/** An array or typed array of numbers. It is copied, never kept. */
export type Numbers = ArrayLike<number>;

/** x and y. */
export type Vec2 = [number, number];

/** x, y and z. */
export type Vec3 = [number, number, number];

/** The drawn rectangle, in CSS pixels from the top-left corner. Fractions are allowed. */
export interface Viewport {
  width: number;
  height: number;
  /** @defaultValue 0 */
  x?: number | undefined;
  /** @defaultValue 0 */
  y?: number | undefined;
}

/** A camera given by where it stands and looks. Its aspect follows the viewport. */
export interface DescribedCamera {
  /** @defaultValue [0, 0, -10] */
  position?: Numbers | undefined;
  /** @defaultValue [0, 0, 0] */
  target?: Numbers | undefined;
  /** @defaultValue [0, 1, 0] */
  up?: Numbers | undefined;
  /**
   * The vertical field of view, in degrees.
   * @defaultValue 60
   */
  fov?: number | undefined;
  /** The full height of an orthographic camera's view, in world units. It replaces `fov`. */
  orthographicHeight?: number | undefined;
  /**
   * The depth of the near plane. An orthographic camera's may be zero or negative.
   * @defaultValue 0.1
   */
  near?: number | undefined;
  /**
   * The depth of the far plane. It may be `Infinity`.
   * @defaultValue 1000
   */
  far?: number | undefined;
  /**
   * `'left'` as in Flash and Babylon.js, or `'right'` as in three.js.
   * @defaultValue 'left'
   */
  handedness?: 'left' | 'right' | undefined;
}

/** The depth that a projection gives to its near plane, then to its far plane. */
export type DepthRange = '-1..1' | '0..1' | '1..0' | '1..-1';

/** A camera given by its matrices: 16 numbers each, with the translation at 12, 13 and 14. */
export interface MatrixCamera {
  /** From the world to the camera's space. */
  view: Numbers;
  projection: Numbers;
  /** @defaultValue '-1..1' */
  depthRange?: DepthRange | undefined;
}

export type Camera = DescribedCamera | MatrixCamera;

/** A cube, which spans −1 to 1 before it is scaled, rotated and moved. */
export interface DescribedCube {
  position: Numbers;
  /**
   * A quaternion x, y, z, w of any length but zero.
   * @defaultValue [0, 0, 0, 1]
   */
  rotation?: Numbers | undefined;
  /** @defaultValue 1 */
  scale?: number | Numbers | undefined;
  /** @defaultValue true */
  pickable?: boolean | undefined;
}

/** Cubes as instance matrices. A cube with a singular matrix is never hit. */
export interface PackedCubes {
  /** 16 numbers for each cube. */
  matrices: Numbers;
  /**
   * The length of a cube's edge before its matrix applies.
   * @defaultValue 2
   */
  size?: number | undefined;
  /** How many of the matrices are in use, if not all. */
  count?: number | undefined;
  /** A matrix that applies to every cube, after its own. */
  matrix?: Numbers | undefined;
}

/** A cube's id is its index. */
export type Cubes = readonly DescribedCube[] | PackedCubes;

/** What to change about one cube. A packed cube takes only `matrix` and `pickable`. */
export interface CubeChanges {
  position?: Numbers | undefined;
  rotation?: Numbers | undefined;
  scale?: number | Numbers | undefined;
  /** Replaces position, rotation and scale, and makes the cube a packed one. */
  matrix?: Numbers | undefined;
  pickable?: boolean | undefined;
}

/** Triangles, hit from either side. */
export interface Mesh {
  /** x, y and z for each vertex. */
  positions: Numbers;
  /** Three for each triangle. Without them, each three vertices make a triangle. */
  indices?: Numbers | undefined;
  matrix?: Numbers | undefined;
}

/**
 * The volume that stands for a cube: the cube itself, the sphere through its corners, the sphere
 * that touches its faces, the tightest world-aligned box, or its twelve triangles.
 */
export type Test = 'exact' | 'sphere' | 'inner-sphere' | 'aabb' | 'triangles';

export type Kind = 'cube' | 'mesh';

export interface QueryOptions<K extends string = Kind> {
  /** @defaultValue 'exact' */
  test?: Test | undefined;
  /** Return false to pass over an object. It may query the picker, but not change it. */
  filter?: ((id: number, kind: K) => boolean) | undefined;
}

export interface PickOptions<K extends string = Kind> extends QueryOptions<K> {
  /** When the ray misses, take the surface point that is nearest on screen within this many pixels. */
  radius?: number | undefined;
}

export interface ExplainOptions<K extends string = Kind> extends PickOptions<K> {
  /** Report on this cube alone. */
  id?: number | undefined;
  /** List the steps of the search through the tree, in `search.steps`. */
  trace?: boolean | undefined;
}

export interface Ray {
  origin: Vec3;
  direction: Vec3;
}

export interface Hit<K extends string = Kind> {
  kind: K;
  id: number;
  /** In world units from the ray's origin. */
  distance: number;
  point: Vec3;
  /** Unit. Outward for a cube, and along (b − a) × (c − a) for a triangle. */
  normal: Vec3;
  /** Which triangle of a mesh. */
  triangle?: number;
  /** Pixels from the pointer to `point`, when the ray missed and `radius` found the hit. */
  offset?: number;
}

/** The nearest cube at each pixel: −1 and `Infinity` on a miss. */
export interface Picks {
  ids: Int32Array;
  distances: Float64Array;
}

export interface Projection {
  x: number;
  y: number;
  /** Whether the point is inside the frustum, hidden or not. */
  visible: boolean;
}

/**
 * What became of an object: it is the hit, a nearer one hides it, the ray passes beside it, it is
 * behind the eye, it is cut off by a plane or the viewport, or `filter` or `pickable` ruled it out.
 */
export type Outcome = 'hit' | 'hidden' | 'beside' | 'behind' | 'clipped' | 'filtered';

/** Distances along the ray. It is empty when `enter` is past `exit`, and either may be infinite. */
export interface Interval {
  enter: number;
  exit: number;
}

/** The equation a·t² + b·t + c = 0, in the cube's own space. `a` is 1 unless the cube is scaled. */
export interface SphereWorking {
  radius: number;
  a: number;
  b: number;
  c: number;
  discriminant: number;
  /** The distance at which the ray's line is nearest the centre. */
  closest: number;
  /** None, or two in ascending order, which are equal when the ray only touches. */
  roots: number[];
}

export interface TriangleWorking {
  index: number;
  /** In the world. */
  corners: [Vec3, Vec3, Vec3];
  /** Barycentric: the point is the corners mixed in these shares. */
  weights: Vec3;
}

/** One object's test, with its working. */
export interface TestReport<K extends string = Kind> {
  kind: K;
  id: number;
  outcome: Outcome;
  /** Where the ray's line meets the volume, whether or not that counts. Negative behind the eye. */
  distance?: number;
  point?: Vec3;
  normal?: Vec3;
  /** When the line misses: by how much, in world units. */
  gap?: number;
  /** The two ends of that gap. */
  nearest?: { onObject: Vec3; onRay: Vec3 };
  hiddenBy?: { kind: K; id: number };
  clippedBy?: 'near' | 'far' | 'viewport';
  /** Set for a cube whose matrix is singular, which has no working. */
  singular?: true;
  /** The ray in the space where the volume is a box from −1 to 1 or a sphere at the origin. */
  localRay?: Ray;
  /** For `'exact'` and `'aabb'`: where the ray is between the two faces of x, of y and of z. */
  slabs?: [Interval, Interval, Interval];
  /** The overlap of the three slabs. */
  overlap?: Interval;
  /** For the two sphere tests. */
  sphere?: SphereWorking;
  /** For a mesh and for `'triangles'`, when the line meets one. */
  triangle?: TriangleWorking;
}

export interface SearchBox {
  min: Vec3;
  max: Vec3;
  /** Whether the ray enters it before the nearest hit so far. */
  crossed: boolean;
  /** The cube's id, if the box holds just that one. */
  id?: number;
}

/** The search opens a node and tests its boxes, up to four, or it tests one cube. */
export type SearchStep =
  | { type: 'node'; depth: number; boxes: SearchBox[] }
  | {
      type: 'cube';
      id: number;
      /** Whether it became the nearest hit so far. */
      hit: boolean;
    };

/** The work that the tree saved. */
export interface Search {
  /** How many cubes there are, which is how many tests brute force makes. */
  cubes: number;
  boxTests: number;
  cubeTests: number;
  /** The first 256 steps, with `trace: true`. */
  steps?: SearchStep[];
}

export interface Explanation<K extends string = Kind> {
  pixel: Vec2;
  /** The pixel in centred coordinates: −1 to 1, y up. */
  ndc: Vec2;
  /** The projection's [0][0] and [1][1]. */
  projectionScale: Vec2;
  /** Its direction has z = 1 or −1. */
  viewRay: Ray;
  /** Its direction is unit. */
  worldRay: Ray;
  /** The distances along the ray to the near and far planes. */
  range: { near: number; far: number };
  /** At most 64 objects: those that the ray meets, nearest first, then those it passes closest. */
  tests: TestReport<K>[];
  search: Search;
  /** What `pick()` returns. */
  hit: Hit<K> | null;
}

/** Where the picker's wasm is, or the wasm itself. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

export interface PickerOptions {
  /** Every query but `pickRay()` needs one. */
  viewport?: Viewport | undefined;
  camera?: Camera | undefined;
  cubes?: Cubes | undefined;
  /** By default, `picker.wasm` beside the library's script. */
  wasm?: WasmSource | undefined;
}

/**
 * Turns pixels into hits. Bad input throws a `TypeError` or `RangeError` and changes nothing.
 * Every result is a plain copy.
 */
export interface Picker {
  /** The nearest hit at a pixel, or `null`. (0, 0) is the top-left corner; nothing is rounded. */
  pick(x: number, y: number, options?: PickOptions): Hit | null;
  /** One hit for each object at a pixel, nearest first. */
  pickAll(x: number, y: number, options?: QueryOptions): Hit[];
  /** The nearest hit along a ray. The direction need not be unit; the camera plays no part. */
  pickRay(origin: Numbers, direction: Numbers, options?: QueryOptions): Hit | null;
  /** The nearest cube at each of many pixels, given as x, y pairs. Meshes are not seen. */
  pickMany(xy: Numbers, options?: QueryOptions): Picks;
  /** The ids, ascending, of the cubes with any part inside a rectangle's frustum, hidden or not. */
  pickRect(x0: number, y0: number, x1: number, y1: number, options?: QueryOptions): Uint32Array;
  /** A pick with every value on the way, and why each nearby object was or was not hit. */
  explain(x: number, y: number, options?: ExplainOptions): Explanation;
  /** The ray through a pixel, with a unit direction. */
  rayAt(x: number, y: number): Ray;
  /** Where a point of the world is on the screen. */
  project(point: Numbers): Projection;
  /** Replaces the viewport. A described camera takes its new aspect. */
  setViewport(viewport: Viewport): void;
  /** Replaces the camera. Keys that are left out take their defaults. */
  setCamera(camera: Camera): void;
  /** Replaces all the cubes. */
  setCubes(cubes: Cubes): void;
  /** Changes one cube and keeps what is left out, in about log n. */
  updateCube(id: number, changes: CubeChanges): void;
  /** Gives every cube a new matrix. The count, `size`, the shared `matrix` and `pickable` stay. */
  updateCubes(matrices: Numbers): void;
  /** Adds a mesh and returns its id. Ids count from 0 and are never used again. */
  addMesh(mesh: Mesh): number;
  removeMesh(id: number): void;
  /** Frees the memory now. Later calls throw. A picker that is just dropped is collected too. */
  dispose(): void;
}
