/** The picker that a user holds: it checks each call and passes it to the C++. */
import { pickBatch, pickEach, readPixels } from './batch.ts';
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
  QUERY_KEYS,
  readQuery,
  remembering,
  TRACED,
  withFilter,
} from './query.ts';
import type { Picker } from './types.ts';
import { setCamera, setViewport } from './view.ts';

/** What all of a picker's methods share. It lives as long as any of them does. */
interface State {
  address: number;
  /** None once the picker is disposed. */
  field: Field | undefined;
  hasViewport: boolean;
  /** How many of its filters and edits are running. */
  busy: number;
}

const cores = new WeakMap<PickerModule, Core>();
const states = new WeakMap<Picker, State>();

/** Frees the memory of a picker that was dropped without dispose(). */
const dropped = new FinalizationRegistry<[PickerModule, number]>(([wasm, address]) => {
  wasm.destroyPicker(address);
});

/** For the arguments of a query that has several, until all are known to be good. */
const scratch = new Float64Array(6);

function checkIdle(state: State | undefined, what: string): void {
  if (!state?.busy) return;
  throw new Error(
    `${what} cannot run inside a filter or another edit. Do it after that has returned.`,
  );
}

/** The methods use no `this`, so they also work taken apart, or behind a framework's Proxy. */
function wrap(wasm: PickerModule, address: number, isOwner: boolean): Picker {
  const core = cores.get(wasm) ?? new Core(wasm);
  cores.set(wasm, core);
  const state: State = { address, field: new Field(core, address), hasViewport: !isOwner, busy: 0 };
  if (isOwner) dropped.register(state, [wasm, address], state);
  const { pick } = wasm;

  function live(): Field {
    if (state.field) return state.field;
    throw new Error('This picker has been disposed. Make another with createPicker().');
  }

  /** Puts a pixel in the exchange, which it returns. */
  function aim(x: number, y: number): Float64Array {
    if (!state.hasViewport) {
      live();
      throw new TypeError('viewport is missing: give it to createPicker() or setViewport().');
    }
    const { exchange } = core;
    exchange[0] = x;
    exchange[1] = y;
    return exchange;
  }

  function locked<T>(work: () => T): T {
    state.busy++;
    try {
      return work();
    } finally {
      state.busy--;
    }
  }

  function ask(query: typeof pick, flags: number, filter: Filter | undefined): number {
    const search = () => query(address, flags);
    return hadMemory(filter ? locked(() => withFilter(core, filter, search)) : search());
  }

  /** An edit locks the picker too, so that a getter in its input cannot pull the scene away. */
  function edit<T>(name: string, change: (field: Field) => T): T {
    const field = live();
    checkIdle(state, name);
    return locked(() => change(field));
  }

  const picker: Picker = {
    pick(x, y, options) {
      const { flags, filter, radius } = readQuery(options, PICK_KEYS);
      aim(check.finite(x, 'x'), check.finite(y, 'y'))[2] = radius;
      const found = filter ? ask(pick, flags, filter) : pick(address, flags);
      return found ? readHit(core.exchange, 0) : null;
    },

    pickAll(x, y, options) {
      const { flags, filter } = readQuery(options, QUERY_KEYS);
      aim(check.finite(x, 'x'), check.finite(y, 'y'));
      const length = ask(wasm.pickAll, flags, filter);
      const { results } = core;
      return Array.from({ length }, (_, i) => readHit(results, i * HIT_SIZE));
    },

    pickRay(origin, direction, options) {
      const { flags, filter } = readQuery(options, QUERY_KEYS);
      check.vector(origin, 'origin', 3, scratch, 0);
      check.vector(direction, 'direction', 3, scratch, 3);
      if (scratch[3] === 0 && scratch[4] === 0 && scratch[5] === 0) {
        throw new RangeError('direction must be a vector that is not zero, but is [0, 0, 0].');
      }
      live();
      core.exchange.set(scratch);
      return ask(wasm.pickRay, flags, filter) ? readHit(core.exchange, 0) : null;
    },

    pickMany(xy, options) {
      const { flags, filter } = readQuery(options, QUERY_KEYS);
      const pixels = readPixels(xy);
      aim(0, 0);
      if (!filter) return pickBatch(core, address, pixels, flags);
      return pickEach(pixels.slice(), (x, y) => {
        aim(x, y);
        return ask(pick, flags | CUBES_ONLY, filter) ? readHit(core.exchange, 0) : null;
      });
    },

    pickRect(x0, y0, x1, y1, options) {
      const { flags, filter } = readQuery(options, QUERY_KEYS);
      const exchange = aim(check.finite(x0, 'x0'), check.finite(y0, 'y0'));
      exchange[2] = check.finite(x1, 'x1');
      exchange[3] = check.finite(y1, 'y1');
      const count = ask(wasm.pickRect, flags, filter);
      return new Uint32Array(core.memory, wasm.resultsAddress(), count).slice();
    },

    explain(x, y, options) {
      const { flags, filter, radius, given } = readQuery(options, EXPLAIN_KEYS);
      const { id, trace = false } = given;
      const traced = check.flag(trace, 'options.trace');
      const cube = id === undefined ? -1 : live().checkId(id, 'options.id');
      aim(check.coordinate(x, 'x'), check.coordinate(y, 'y')).set([radius, cube], 2);
      ask(wasm.explain, flags | (traced ? TRACED : 0), filter && remembering(filter));
      return readExplanation(core.results, [x, y], traced);
    },

    rayAt(x, y) {
      const exchange = aim(check.coordinate(x, 'x'), check.coordinate(y, 'y'));
      wasm.rayAt(address);
      return { origin: readVec3(exchange, 0), direction: readVec3(exchange, 3) };
    },

    project(point) {
      check.vector(point, 'point', 3, scratch, 0);
      const exchange = aim(scratch[0], scratch[1]);
      exchange[2] = scratch[2];
      const visible = wasm.project(address) !== 0;
      return { x: exchange[0], y: exchange[1], visible };
    },

    setViewport(viewport) {
      edit('setViewport()', () => {
        setViewport(core, address, viewport);
      });
      state.hasViewport = true;
    },

    setCamera(camera) {
      edit('setCamera()', () => {
        setCamera(core, address, camera);
      });
    },

    setCubes(cubes) {
      edit('setCubes()', (field) => {
        field.replace(cubes);
      });
    },

    updateCube(id, changes) {
      edit('updateCube()', (field) => {
        field.updateOne(id, changes);
      });
    },

    updateCubes(matrices) {
      edit('updateCubes()', (field) => {
        field.updateAll(matrices);
      });
    },

    addMesh: (mesh) => edit('addMesh()', () => addMesh(core, address, mesh)),

    removeMesh(id) {
      edit('removeMesh()', () => {
        if (check.isIndex(id, 2 ** 31) && wasm.removeMesh(address, id)) return;
        throw check.badNumber('id', 'the id that addMesh() gave a mesh that is still there', id);
      });
    },

    dispose() {
      if (!state.field) return;
      checkIdle(state, 'dispose()');
      dropped.unregister(state);
      if (isOwner) wasm.destroyPicker(address);
      state.field = undefined;
      state.hasViewport = false;
    },
  };
  states.set(picker, state);
  return picker;
}

/** A new, empty picker in either wasm module. */
export function newPicker(wasm: PickerModule): Picker {
  return wrap(wasm, hadMemory(wasm.createPicker() || -1), true);
}

/** The picker at an address that C++ owns. dispose() only lets go of it. */
export function borrowPicker(wasm: PickerModule, address: number): Picker {
  return wrap(wasm, address, false);
}

/** Throws while the picker is inside a filter, when C++ must not change its scene either. */
export function assertIdle(picker: Picker, what: string): void {
  checkIdle(states.get(picker), what);
}
