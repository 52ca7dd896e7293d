/** One wasm instance, which all the pickers made from it share, and the memory shared with it. */
import { type Handle, Kind } from '../wasm/common.ts';
import { type EditCalls, STAGING_BYTES, Status } from '../wasm/edits.ts';
import type { ExplainCalls } from '../wasm/explain.ts';
import { classOf, type Loaded } from '../wasm/load.ts';
import { HitLayout, type QueryCalls, type QueryOptions } from '../wasm/queries.ts';
import { type Floats, isSingle } from './checks.ts';
import { DRAWN, type DrawnHit, type TakeOver } from './drawn.ts';
import type { Hit, Vec3 } from './types.ts';

export type PickerExports = QueryCalls & EditCalls & ExplainCalls;
export type PickerHandle = Handle<'Picker'>;

export type Callback = (...given: unknown[]) => unknown;

/** A running query's. An exception must not unwind the wasm, so it waits here for the query's end. */
export interface Callbacks {
  filter: Callback | undefined;
  accept: Callback | undefined;
  takeOver: TakeOver | undefined;
  thrown: { error: unknown } | undefined;
}

export type PickerModule = Loaded<PickerExports>;

/** What a hit calls one primitive of each kind. */
export const PART_NAMES = ['triangle', 'segment', 'vertex'] as const;

export function isYes(answer: unknown, name: string): boolean {
  if (typeof answer === 'object' && classOf(answer) === 'Promise') {
    throw new TypeError(`options.${name} must return true or false, but returns a promise.`);
  }
  return Boolean(answer);
}

export class Core {
  readonly wasm: PickerModule;
  /** How many pickers that JavaScript owns have yet to be freed. */
  pickers = 0;
  /** How many queries with callbacks are running, one inside another. */
  nesting = 0;
  callbacks: Callbacks | undefined;
  /** The query options that the wasm has, with their planes. */
  sent: { options: QueryOptions; planes: Float64Array } | undefined;
  /** Frees a picker that was dropped without dispose(). It is collected with its instance. */
  readonly dropped = new FinalizationRegistry<PickerHandle>((picker) => {
    this.destroy(picker);
  });

  // Growing the memory empties every view of it.
  #hit = new Float64Array(0);
  #staging = new Float64Array(0);

  constructor(wasm: PickerModule) {
    this.wasm = wasm;
    // What src/bindings/picker_queries.cpp calls. After an exception nothing more is accepted.
    const ask = (name: string, call: (callbacks: Callbacks) => unknown) => {
      const { callbacks } = this;
      if (!callbacks || callbacks.thrown) return false;
      try {
        return isYes(call(callbacks), name);
      } catch (error) {
        callbacks.thrown = { error };
        return false;
      }
    };
    Object.assign(wasm, {
      filter: (kind: Kind, id: number, instance: number) =>
        ask('filter', ({ filter }) =>
          instance < 0 ? filter?.(id, Kind[kind]) : filter?.(id, Kind[kind], instance),
        ),
      accept: () => ask('accept', ({ accept }) => accept?.(this.hit())),
      takeOver: (x: number, y: number, isTied: number) =>
        ask('takeOver', ({ takeOver }) => takeOver?.(x, y, isTied ? this.hit() : undefined)),
    });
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

  /** Puts one pose, one or two matrices or a query's planes in the staging area. */
  stageOne(numbers: Float64Array): void {
    this.#beginStaging().set(numbers);
  }

  #beginStaging(): Float64Array {
    if (this.#staging.length > 0) return this.#staging;
    return (this.#staging = new Float64Array(
      this.memory,
      this.wasm.stagingAddress(),
      STAGING_BYTES / 8,
    ));
  }

  /**
   * Copies `count` records of `size` numbers into the staging area, a piece at a time, and calls
   * `take` for each piece. False as soon as one is refused.
   */
  stage(
    numbers: Floats,
    size: number,
    count: number,
    take: (first: number, count: number, isDouble: boolean) => Status,
  ): boolean {
    const View = isSingle(numbers) ? Float32Array : Float64Array;
    const most = Math.floor(STAGING_BYTES / (size * View.BYTES_PER_ELEMENT));
    const address = this.#beginStaging().byteOffset;
    for (let first = 0; first < count; first += most) {
      const piece = Math.min(most, count - first);
      new View(this.memory, address, piece * size).set(
        numbers.subarray(first * size, (first + piece) * size),
      );
      if (isRefusal(take(first, piece, View === Float64Array))) return false;
    }
    return true;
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
  const hit: DrawnHit = { kind: triangle < 0 ? 'cube' : 'mesh', id, distance, point, normal };
  if (triangle >= 0) hit[PART_NAMES[numbers[at + HitLayout.primitive]]] = triangle | 0;
  if (instance >= 0) {
    hit.instance = instance | 0;
    hit.weights = readVec3(numbers, at + HitLayout.weights);
  }
  if (offset >= 0) hit.offset = offset;
  if (numbers[at + HitLayout.depthOffset]) hit[DRAWN] = numbers[at + HitLayout.depthOffset];
  return hit;
}
