/** One wasm instance, which all the pickers made from it share, and the memory shared with it. */
import type { Handle } from '../wasm/common.ts';
import { type EditCalls, type Result, STAGING_BYTES, Status } from '../wasm/edits.ts';
import type { ExplainCalls } from '../wasm/explain.ts';
import type { Loaded } from '../wasm/load.ts';
import { HitLayout, type QueryCalls, type QueryOptions } from '../wasm/queries.ts';
import { type Floats, isSingle } from './checks.ts';
import type { Hit, Vec3 } from './types.ts';

export type PickerExports = QueryCalls & EditCalls & ExplainCalls;
export type PickerHandle = Handle<'Picker'>;

/** What the wasm calls to ask the running query's `filter` and `accept`. */
export interface Callbacks {
  filter?: ((kind: number, id: number, instance: number) => boolean) | undefined;
  accept?: (() => boolean) | undefined;
}

export type PickerModule = Loaded<PickerExports> & Callbacks;

export class Core {
  readonly wasm: PickerModule;
  /** How many pickers that JavaScript owns have yet to be freed. */
  pickers = 0;
  /** How many queries with callbacks are running, one inside another. */
  nesting = 0;
  /** The query options that the wasm has. */
  options: QueryOptions | undefined;
  /** Frees a picker that was dropped without dispose(). It is collected with its instance. */
  readonly dropped = new FinalizationRegistry<PickerHandle>((picker) => {
    this.destroy(picker);
  });

  // Growing the memory empties every view of it.
  #hit = new Float64Array(0);
  #staging = new Float64Array(0);

  constructor(wasm: PickerModule) {
    this.wasm = wasm;
  }

  get memory(): ArrayBuffer {
    return this.wasm.wasmMemory.buffer;
  }

  destroy(picker: PickerHandle): void {
    this.wasm.destroyPicker(picker);
    this.pickers--;
  }

  /** The hit that the last query left. */
  hit(): Hit {
    if (this.#hit.length === 0) {
      this.#hit = new Float64Array(this.memory, this.wasm.hitAddress(), HitLayout.size);
    }
    return readHit(this.#hit, 0);
  }

  /** Puts one matrix or pose in the staging area. */
  stageOne(numbers: Float64Array): void {
    if (this.#staging.length === 0) {
      this.#staging = new Float64Array(this.memory, this.wasm.stagingAddress(), 16);
    }
    this.#staging.set(numbers);
  }

  /**
   * Copies `count` records of `size` numbers into the staging area, a piece at a time, and calls
   * `take` for each piece. Returns the first result that is not ok.
   */
  stage(
    numbers: Floats,
    size: number,
    count: number,
    take: (first: number, count: number, isDouble: boolean) => Result,
  ): Result | undefined {
    const View = isSingle(numbers) ? Float32Array : Float64Array;
    const most = Math.floor(STAGING_BYTES / (size * View.BYTES_PER_ELEMENT));
    const address = this.wasm.stagingAddress();
    for (let first = 0; first < count; first += most) {
      const piece = Math.min(most, count - first);
      new View(this.memory, address, piece * size).set(
        numbers.subarray(first * size, (first + piece) * size),
      );
      const result = take(first, piece, View === Float64Array);
      if (isRefusal(result.status)) return result;
    }
    return undefined;
  }
}

/** Passes on what a call returned, unless that says that memory ran out. */
export function hadMemory<T>(answer: T | undefined): T {
  if (answer) return answer;
  throw new RangeError(
    'raypick ran out of memory, and the picker is as it was. ' +
      'Use fewer cubes or triangles, or dispose() of pickers that are done.',
  );
}

/** Whether an edit was refused for its input. Throws if memory ran out. */
export function isRefusal(status: Status): boolean {
  hadMemory(status !== Status.outOfMemory);
  return status !== Status.ok;
}

function readVec3(numbers: Float64Array, at: number): Vec3 {
  return [numbers[at], numbers[at + 1], numbers[at + 2]];
}

export function readHit(numbers: Float64Array, at: number): Hit {
  const triangle = numbers[at + HitLayout.triangle];
  const instance = numbers[at + HitLayout.instance];
  const offset = numbers[at + HitLayout.offset];
  const id = numbers[at + HitLayout.id] | 0;
  const distance = numbers[at + HitLayout.distance];
  const point = readVec3(numbers, at + HitLayout.point);
  const normal = readVec3(numbers, at + HitLayout.normal);
  // Each shape of hit is written out, since adding a key to an object is slow.
  const hit: Hit =
    triangle < 0
      ? { kind: 'cube', id, distance, point, normal }
      : instance < 0
        ? { kind: 'mesh', id, distance, point, normal, triangle: triangle | 0 }
        : {
            kind: 'mesh',
            id,
            distance,
            point,
            normal,
            triangle: triangle | 0,
            instance: instance | 0,
            weights: readVec3(numbers, at + HitLayout.weights),
          };
  if (offset >= 0) hit.offset = offset;
  return hit;
}
