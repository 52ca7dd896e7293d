/** The picker that a user holds: it checks each call and passes it to the C++. */
import { emptyPicks, pickBatch, readPixels } from './batch.ts';
import * as check from './checks.ts';
import { Core, hadMemory, HIT_SIZE, type PickerModule, readHit, readVec3 } from './core.ts';
import { readExplanation } from './explanation.ts';
import { Field } from './field.ts';
import { addMesh } from './mesh.ts';
import {
  CUBES_ONLY,
  EXPLAIN_KEYS,
  type Filter,
  PICK_KEYS,
  type Query,
  QUERY_KEYS,
  readQuery,
  remembering,
  TRACED,
  withFilter,
} from './query.ts';
import type { Explanation, Hit, Picker, Picks, Projection, Ray } from './types.ts';
import { setCamera, setViewport } from './view.ts';

const cores = new WeakMap<PickerModule, Core>();
const addresses = new WeakMap<Picker, number>();

/** Frees the memory of a picker that was dropped without dispose(). */
const dropped = new FinalizationRegistry<[PickerModule, number]>(([wasm, address]) => {
  wasm.destroyPicker(address);
});

/** For the arguments of a query that has several, until all are known to be good. */
const scratch = new Float64Array(6);

class WasmPicker implements Picker {
  readonly #core: Core;
  readonly #isOwner: boolean;
  #address: number;
  #field: Field | undefined;
  #hasViewport: boolean;
  /** How many of its filters and edits are running. */
  #busy = 0;

  constructor(wasm: PickerModule, address: number, isOwner: boolean) {
    this.#core = cores.get(wasm) ?? new Core(wasm);
    cores.set(wasm, this.#core);
    this.#isOwner = isOwner;
    this.#address = address;
    this.#field = new Field(this.#core, address);
    this.#hasViewport = !isOwner;
    addresses.set(this, address);
    if (isOwner) dropped.register(this, [wasm, address], this);
  }

  pick(x: unknown, y: unknown, options?: unknown): Hit | null {
    const core = this.#core;
    const query = readQuery(options, PICK_KEYS);
    this.#aim(check.finite(x, 'x'), check.finite(y, 'y'))[2] = query.radius;
    const found = query.filter
      ? this.#ask('pick', query.flags, query.filter)
      : core.wasm.pick(this.#address, query.flags);
    return found ? readHit(core.exchange, 0) : null;
  }

  pickAll(x: unknown, y: unknown, options?: unknown): Hit[] {
    const { flags, filter } = readQuery(options, QUERY_KEYS);
    this.#aim(check.finite(x, 'x'), check.finite(y, 'y'));
    const length = this.#ask('pickAll', flags, filter);
    const { results } = this.#core;
    return Array.from({ length }, (_, i) => readHit(results, i * HIT_SIZE));
  }

  pickRay(origin: unknown, direction: unknown, options?: unknown): Hit | null {
    const { flags, filter } = readQuery(options, QUERY_KEYS);
    check.vector(origin, 'origin', 3, scratch, 0);
    check.vector(direction, 'direction', 3, scratch, 3);
    if (scratch[3] === 0 && scratch[4] === 0 && scratch[5] === 0) {
      throw new RangeError('direction must be a vector that is not zero, but is [0, 0, 0].');
    }
    this.#live();
    this.#core.exchange.set(scratch);
    return this.#ask('pickRay', flags, filter) ? readHit(this.#core.exchange, 0) : null;
  }

  pickMany(xy: unknown, options?: unknown): Picks {
    const query = readQuery(options, QUERY_KEYS);
    const pixels = readPixels(xy);
    this.#aim(0, 0);
    return query.filter
      ? this.#pickEach(pixels.slice(), query)
      : pickBatch(this.#core, this.#address, pixels, query.flags);
  }

  pickRect(x0: unknown, y0: unknown, x1: unknown, y1: unknown, options?: unknown): Uint32Array {
    const { flags, filter } = readQuery(options, QUERY_KEYS);
    const exchange = this.#aim(check.finite(x0, 'x0'), check.finite(y0, 'y0'));
    exchange[2] = check.finite(x1, 'x1');
    exchange[3] = check.finite(y1, 'y1');
    const count = this.#ask('pickRect', flags, filter);
    return new Uint32Array(this.#core.memory, this.#core.wasm.resultsAddress(), count).slice();
  }

  explain(x: unknown, y: unknown, options?: unknown): Explanation {
    const { flags, filter, radius, given } = readQuery(options, EXPLAIN_KEYS);
    const { id, trace = false } = given;
    const traced = check.flag(trace, 'options.trace');
    const cube = id === undefined ? -1 : this.#live().checkId(id, 'options.id');
    const pixel: [number, number] = [check.coordinate(x, 'x'), check.coordinate(y, 'y')];
    this.#aim(...pixel).set([radius, cube], 2);
    this.#ask('explain', flags | (traced ? TRACED : 0), filter && remembering(filter));
    return readExplanation(this.#core.results, pixel, traced);
  }

  rayAt(x: unknown, y: unknown): Ray {
    const exchange = this.#aim(check.coordinate(x, 'x'), check.coordinate(y, 'y'));
    this.#core.wasm.rayAt(this.#address);
    return { origin: readVec3(exchange, 0), direction: readVec3(exchange, 3) };
  }

  project(point: unknown): Projection {
    check.vector(point, 'point', 3, scratch, 0);
    const exchange = this.#aim(scratch[0], scratch[1]);
    exchange[2] = scratch[2];
    const visible = this.#core.wasm.project(this.#address) !== 0;
    return { x: exchange[0], y: exchange[1], visible };
  }

  setViewport(viewport: unknown): void {
    this.#edit('setViewport', () => {
      setViewport(this.#core, this.#address, viewport);
    });
    this.#hasViewport = true;
  }

  setCamera(camera: unknown): void {
    this.#edit('setCamera', () => {
      setCamera(this.#core, this.#address, camera);
    });
  }

  setCubes(cubes: unknown): void {
    this.#edit('setCubes', (field) => {
      field.replace(cubes);
    });
  }

  updateCube(id: unknown, changes: unknown): void {
    this.#edit('updateCube', (field) => {
      field.updateOne(id, changes);
    });
  }

  updateCubes(matrices: unknown): void {
    this.#edit('updateCubes', (field) => {
      field.updateAll(matrices);
    });
  }

  addMesh(mesh: unknown): number {
    return this.#edit('addMesh', () => addMesh(this.#core, this.#address, mesh));
  }

  removeMesh(id: unknown): void {
    this.#edit('removeMesh', () => {
      if (check.isIndex(id, 2 ** 31) && this.#core.wasm.removeMesh(this.#address, id)) return;
      throw check.badNumber('id', 'the id that addMesh() gave a mesh that is still there', id);
    });
  }

  dispose(): void {
    if (!this.#field) return;
    this.#edit('dispose', () => {
      dropped.unregister(this);
      if (this.#isOwner) this.#core.wasm.destroyPicker(this.#address);
    });
    this.#field = undefined;
    this.#hasViewport = false;
    this.#address = 0;
  }

  static assertIdle(picker: WasmPicker, what: string): void {
    if (picker.#busy === 0) return;
    throw new Error(
      `${what} cannot run inside a filter or another edit. Do it after that has returned.`,
    );
  }

  #live(): Field {
    if (this.#field) return this.#field;
    throw new Error('This picker has been disposed. Make another with createPicker().');
  }

  /** Puts a pixel in the exchange, which it returns. */
  #aim(x: number, y: number): Float64Array {
    if (!this.#hasViewport) {
      this.#live();
      throw new TypeError('viewport is missing: give it to createPicker() or setViewport().');
    }
    const { exchange } = this.#core;
    exchange[0] = x;
    exchange[1] = y;
    return exchange;
  }

  #ask(
    query: 'pick' | 'pickAll' | 'pickRay' | 'pickRect' | 'explain',
    flags: number,
    filter: Filter | undefined,
  ): number {
    const search = () => this.#core.wasm[query](this.#address, flags);
    if (!filter) return hadMemory(search());
    this.#busy++;
    try {
      return hadMemory(withFilter(this.#core, filter, search));
    } finally {
      this.#busy--;
    }
  }

  /** A batch with a filter goes pixel by pixel, since the filter may start a batch of its own. */
  #pickEach(xy: Float32Array | Float64Array, { flags, filter }: Query): Picks {
    const picks = emptyPicks(xy.length / 2);
    for (let i = 0; i < picks.ids.length; i++) {
      this.#aim(xy[2 * i], xy[2 * i + 1]);
      const found = this.#ask('pick', flags | CUBES_ONLY, filter);
      const hit = found ? readHit(this.#core.exchange, 0) : { id: -1, distance: Infinity };
      picks.ids[i] = hit.id;
      picks.distances[i] = hit.distance;
    }
    return picks;
  }

  /** An edit locks the picker too, so that a getter in its input cannot pull the scene away. */
  #edit<T>(name: string, change: (field: Field) => T): T {
    const field = this.#live();
    WasmPicker.assertIdle(this, `${name}()`);
    this.#busy++;
    try {
      return change(field);
    } finally {
      this.#busy--;
    }
  }
}

/** A new, empty picker in either wasm module. */
export function newPicker(wasm: PickerModule): Picker {
  return new WasmPicker(wasm, hadMemory(wasm.createPicker() || -1), true);
}

/** The picker at an address that C++ owns. dispose() only lets go of it. */
export function borrowPicker(wasm: PickerModule, address: number): Picker {
  return new WasmPicker(wasm, address, false);
}

/** Where a picker's C++ side is, for the other bindings of its module. */
export function addressOf(picker: Picker): number {
  return addresses.get(picker) ?? 0;
}

/** Throws while the picker is inside a filter, when C++ must not change its scene either. */
export function assertIdle(picker: Picker, what: string): void {
  WasmPicker.assertIdle(picker as WasmPicker, what);
}
