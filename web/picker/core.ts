/** The wasm's side of the picker, as src/bindings/picker_*.cpp exports it. */
import type { Hit, Kind, Vec3 } from './types.ts';

/** Calls take their other arguments from the exchange, and leave small results there. */
export interface PickerExports {
  exchangeAddress: () => number;
  resultsAddress: () => number;
  stagingAddress: () => number;
  indicesAddress: () => number;
  createPicker: () => number;
  destroyPicker: (picker: number) => number;
  pick: (picker: number, flags: number) => number;
  pickRay: (picker: number, flags: number) => number;
  pickAll: (picker: number, flags: number) => number;
  pickRect: (picker: number, flags: number) => number;
  beginBatch: (count: number) => number;
  pickMany: (picker: number, flags: number) => number;
  explain: (picker: number, flags: number) => number;
  rayAt: (picker: number) => number;
  project: (picker: number) => number;
  setViewport: (picker: number) => number;
  describeCamera: (picker: number) => number;
  setCameraMatrices: (picker: number) => number;
  cubeCount: (picker: number) => number;
  beginCubes: (count: number, isDouble: number) => number;
  stagePoses: (first: number, count: number) => number;
  stageMatrices: (picker: number, first: number, count: number, flags: number) => number;
  commitCubes: (picker: number) => number;
  discardDrafts: () => number;
  refitCubes: (picker: number) => number;
  moveCubeToPose: (picker: number, id: number) => number;
  moveCubeToMatrix: (picker: number, id: number) => number;
  setPickable: (picker: number, id: number, pickable: number) => number;
  beginMesh: (positions: number, indices: number, isDouble: number) => number;
  stagePositions: (first: number, count: number) => number;
  commitMesh: (picker: number) => number;
  removeMesh: (picker: number, id: number) => number;
}

export interface PickerModule extends PickerExports {
  readonly wasmMemory: WebAssembly.Memory;
  /** What the wasm calls to ask the running query's filter. */
  accepts?: ((id: number, kind: number) => boolean) | undefined;
}

export const KINDS: readonly Kind[] = ['cube', 'mesh'];
export const HIT_SIZE = 10;
const EXCHANGE_SIZE = 40;
const STAGING_BYTES = 32768;

/** One wasm instance, which all the pickers made from it share. */
export class Core {
  readonly wasm: PickerModule;
  /** How many filters are running, one inside another. */
  nesting = 0;
  #exchange = new Float64Array(0);

  constructor(wasm: PickerModule) {
    this.wasm = wasm;
  }

  /** Growing the memory empties every view of it, so read this again after each call. */
  get exchange(): Float64Array {
    if (this.#exchange.length === 0) {
      this.#exchange = new Float64Array(this.memory, this.wasm.exchangeAddress(), EXCHANGE_SIZE);
    }
    return this.#exchange;
  }

  get memory(): ArrayBuffer {
    return this.wasm.wasmMemory.buffer;
  }

  get results(): Float64Array {
    return new Float64Array(this.memory, this.wasm.resultsAddress());
  }

  /**
   * Copies `count` records of `size` numbers into the staging area, a piece at a time, and calls
   * `take` for each piece. Returns how many records it took before the first that it refused.
   */
  stage(
    numbers: Float32Array | Float64Array,
    size: number,
    count: number,
    take: (first: number, count: number) => number,
  ): number {
    const View = numbers instanceof Float32Array ? Float32Array : Float64Array;
    const most = Math.floor(STAGING_BYTES / (size * View.BYTES_PER_ELEMENT));
    const address = this.wasm.stagingAddress();
    for (let first = 0; first < count; first += most) {
      const piece = Math.min(most, count - first);
      new View(this.memory, address, piece * size).set(
        numbers.subarray(first * size, (first + piece) * size),
      );
      const taken = hadMemory(take(first, piece));
      if (taken < piece) return first + taken;
    }
    return count;
  }
}

/** Passes on what a call returned, unless that says that memory ran out. */
export function hadMemory(status: number): number {
  if (status >= 0) return status;
  throw new RangeError(
    'raypick ran out of memory, and the picker is as it was. ' +
      'Use fewer cubes or triangles, or dispose() of pickers that are done.',
  );
}

export function readVec3(numbers: Float64Array, at: number): Vec3 {
  return [numbers[at], numbers[at + 1], numbers[at + 2]];
}

export function readHit(numbers: Float64Array, at: number): Hit {
  const triangle = numbers[at + 2];
  const offset = numbers[at + 3];
  const hit: Hit = {
    kind: triangle < 0 ? 'cube' : 'mesh',
    id: numbers[at] | 0,
    distance: numbers[at + 1],
    point: readVec3(numbers, at + 4),
    normal: readVec3(numbers, at + 7),
  };
  if (triangle >= 0) hit.triangle = triangle | 0;
  if (offset >= 0) hit.offset = offset;
  return hit;
}
