/** The picker that a user holds: it checks each call and passes it to the C++. */
import type { BatchCalls } from '../wasm/batch.ts';
import { Kind, type ObjectId, type Ray } from '../wasm/common.ts';
import { HitLayout } from '../wasm/queries.ts';
import * as check from './checks.ts';
import { Core, hadMemory, type PickerHandle, type PickerModule, readHit } from './core.ts';
import { CubeEdits } from './cubes.ts';
import { readExplanation } from './explanation.ts';
import { MeshEdits } from './meshes.ts';
import { pickInPieces, readPixels, readRegion, sendPixels } from './pixels.ts';
import * as queries from './query.ts';
import { type Query, readQuery } from './query.ts';
import type { Hit, MeshPicks, Picker } from './types.ts';
import { readVector, readViewport } from './view-checks.ts';
import { setCamera } from './view.ts';

interface Edits {
  cubes: CubeEdits;
  meshes: MeshEdits;
}

/** What all of a picker's methods share. It lives as long as any of them does. */
interface State {
  /** None once the picker is disposed. */
  edits: Edits | undefined;
  hasViewport: boolean;
  /** Whether meshes may have moved that the tree has yet to follow. */
  hasMoves: boolean;
  /** How many of its callbacks and edits are running. */
  busy: number;
}

/** New pickers leave an instance with this much memory to those that are in it. */
const CROWDED_BYTES = 256 * 2 ** 20;

const cores = new WeakMap<PickerModule, Core>();
const states = new WeakMap<Picker, State>();

/** A ray's origin and direction, until both are known to be good. */
const scratch = new Float64Array(6);

function coreOf(wasm: PickerModule): Core {
  const core = cores.get(wasm) ?? new Core(wasm);
  cores.set(wasm, core);
  return core;
}

function checkIdle(state: State | undefined, what: string): void {
  if (!state?.busy) return;
  throw new Error(
    `${what} cannot run inside a filter or another edit. Do it after that has returned.`,
  );
}

function readRay(origin: unknown, direction: unknown): Ray {
  check.vector(origin, 'origin', 3, scratch, 0);
  const start: Ray['origin'] = [scratch[0], scratch[1], scratch[2]];
  check.vector(direction, 'direction', 3, scratch, 3);
  if (scratch[3] === 0 && scratch[4] === 0 && scratch[5] === 0) {
    throw new RangeError('direction must be a vector that is not zero, but is [0, 0, 0].');
  }
  return { origin: start, direction: [scratch[3], scratch[4], scratch[5]] };
}

function readHits(list: Float64Array | undefined): Hit[] {
  const numbers = hadMemory(list);
  const hits: Hit[] = [];
  for (let at = 0; at < numbers.length; at += HitLayout.size) hits.push(readHit(numbers, at));
  return hits;
}

/** A pixel at ±Infinity has no ray, so the furthest one stands in for it. */
function readExplained(value: unknown, name: string): number {
  if (value !== Infinity && value !== -Infinity) return check.coordinate(value, name);
  return Math.sign(value) * check.MAX_COORDINATE;
}

/** The object that explain() is to report on alone. */
function readOnly(
  { id, kind, instance }: check.Fields,
  { cubes, meshes }: Edits,
): ObjectId | undefined {
  if ((id ?? kind ?? instance) === undefined) return undefined;
  const object = {
    kind: check.member(kind ?? 'cube', 'options.kind', Kind) as Kind,
    id,
    instance: instance ?? 0,
  };
  if (object.kind === Kind.mesh) {
    meshes.checkInstance(id, 'options.id', object.instance, 'options.instance');
  } else {
    cubes.checkId(id, 'options.id');
    check.index(object.instance, 'options.instance', 1, "a cube's one instance");
  }
  return object as ObjectId;
}

/** The methods use no `this`, so they also work taken apart, or behind a framework's Proxy. */
function wrap(core: Core, handle: PickerHandle, isOwner: boolean): Picker {
  const { wasm } = core;
  const state: State = {
    edits: { cubes: new CubeEdits(core, handle), meshes: new MeshEdits(core, handle) },
    hasViewport: !isOwner,
    hasMoves: false,
    busy: 0,
  };
  if (isOwner) core.dropped.register(state, handle, state);

  function live(): Edits {
    if (state.edits) return state.edits;
    throw new Error('This picker has been disposed. Make another with createPicker().');
  }

  function flush(): void {
    if (state.hasMoves) wasm.flushMeshes(handle);
    state.hasMoves = false;
  }

  function needViewport(): void {
    live();
    if (state.hasViewport) return;
    throw new TypeError('viewport is missing: give it to createPicker() or setViewport().');
  }

  /**
   * Every search of the scene goes through here, after its input has been read, since a getter in
   * that may use the picker.
   */
  function ask<T>(query: Query | undefined, search: () => T): T {
    live();
    flush();
    if (query) queries.sendOptions(core, query);
    if (!query?.filter && !query?.accept && !query?.takeOver) return search();
    state.busy++;
    try {
      return queries.withCallbacks(core, query, search);
    } finally {
      state.busy--;
    }
  }

  function select(xy: ArrayLike<number>, query: Query) {
    needViewport();
    sendPixels(core, xy);
    const selection = ask(query, () => wasm.pickRegion(handle));
    if (selection ?? !query.options.visible) return hadMemory(selection);
    throw new RangeError(
      'options.visible takes at most 2^26 pixels, or fewer when memory is short. Select a smaller region.',
    );
  }

  /** An edit locks the picker too, so that a getter in its input cannot pull the scene away. */
  function edit<T>(name: string, change: (edits: Edits) => T): T {
    const edits = live();
    checkIdle(state, name);
    state.busy++;
    try {
      return change(edits);
    } finally {
      state.busy--;
    }
  }

  const picker: Picker = {
    pick(x, y, options) {
      const query = options === undefined ? undefined : readQuery(options, queries.PICK_KEYS);
      check.pixel(x, 'x');
      check.pixel(y, 'y');
      needViewport();
      flush();
      const found = query
        ? ask(query, () => wasm.pick(handle, x, y, true))
        : wasm.pick(handle, x, y, false);
      return found ? core.hit() : null;
    },

    pickAll(x, y, options) {
      const query = readQuery(options, queries.ALL_KEYS);
      check.pixel(x, 'x');
      check.pixel(y, 'y');
      needViewport();
      return readHits(ask(query, () => wasm.pickAll(handle, x, y)));
    },

    pickRay(origin, direction, options) {
      const query = options === undefined ? undefined : readQuery(options, queries.RAY_KEYS);
      const { origin: o, direction: d } = readRay(origin, direction);
      const search = () =>
        wasm.pickRay(handle, o[0], o[1], o[2], d[0], d[1], d[2], query !== undefined);
      return ask(query, search) ? core.hit() : null;
    },

    pickRayAll(origin, direction, options) {
      const query = readQuery(options, queries.RAY_ALL_KEYS);
      const { origin: o, direction: d } = readRay(origin, direction);
      const search = () => wasm.pickRayAll(handle, o[0], o[1], o[2], d[0], d[1], d[2]);
      return readHits(ask(query, search));
    },

    pickMany(xy: unknown, options?: unknown) {
      const { pickMany } = wasm as Partial<BatchCalls>;
      if (!pickMany) throw new Error("A view's picker has no pickMany(). Use createPicker().");
      const query = readQuery(options, queries.BATCH_KEYS);
      const withMeshes = check.flag(query.given.meshes ?? true, 'options.meshes');
      query.options.cubesOnly = !withMeshes;
      const pixels = readPixels(xy);
      needViewport();
      // A callback could change the pixels of a later piece.
      return pickInPieces(
        (query.filter ?? query.accept) ? pixels.slice() : pixels,
        withMeshes,
        (piece) => {
          sendPixels(core, piece);
          return hadMemory(ask(query, () => pickMany(handle)));
        },
      ) as MeshPicks;
    },

    pickRect(x0, y0, x1, y1, options) {
      const query = queries.readRegionQuery(options, queries.RECT_KEYS);
      // A mesh can hide a cube.
      query.options.cubesOnly = !query.options.visible;
      const xy = [
        check.pixel(x0, 'x0'),
        check.pixel(y0, 'y0'),
        check.pixel(x1, 'x1'),
        check.pixel(y1, 'y1'),
      ];
      return select(xy, query).cubes;
    },

    pickRegion(xy, options) {
      const query = queries.readRegionQuery(options, queries.REGION_KEYS);
      const { cubes, meshes, primitives, ends } = select(readRegion(xy), query);
      const entries = Array.from({ length: meshes.length / 3 }, (_, i) => ({
        id: meshes[3 * i + 1],
        instance: meshes[3 * i + 2],
        ...(query.options.primitives && {
          primitives: primitives.slice(i && ends[i - 1], ends[i]),
        }),
      }));
      return { cubes, meshes: entries };
    },

    explain(x, y, options) {
      const query = readQuery(options, queries.EXPLAIN_KEYS);
      const traced = check.flag(query.given.trace ?? false, 'options.trace');
      const only = readOnly(query.given, live());
      const [atX, atY] = [readExplained(x, 'x'), readExplained(y, 'y')];
      needViewport();
      query.filter &&= queries.remembering(query.filter);
      const { kind, id, instance } = only ?? { kind: Kind.cube, id: 0, instance: 0 };
      const search = () =>
        wasm.explainPick(handle, atX, atY, traced, only !== undefined, kind, id, instance);
      return readExplanation(core, hadMemory(ask(query, search)), [x, y]);
    },

    rayAt(x, y) {
      check.coordinate(x, 'x');
      check.coordinate(y, 'y');
      needViewport();
      return wasm.rayAt(handle, x, y);
    },

    project(point) {
      const position = readVector(point, 'point');
      needViewport();
      const { pixel, visible } = wasm.project(handle, position);
      return { x: pixel[0], y: pixel[1], visible };
    },

    setViewport(viewport) {
      edit('setViewport()', () => wasm.setViewport(handle, readViewport(viewport)));
      state.hasViewport = true;
    },

    setCamera: (camera) => edit('setCamera()', () => setCamera(core, handle, camera)),
    setCubes: (given) => edit('setCubes()', ({ cubes }) => cubes.replace(given)),
    updateCube: (id, changes) => edit('updateCube()', ({ cubes }) => cubes.updateOne(id, changes)),
    updateCubes: (matrices) => edit('updateCubes()', ({ cubes }) => cubes.updateAll(matrices)),
    addCube: (cube) => edit('addCube()', ({ cubes }) => cubes.add(cube)),
    removeCube: (id) => edit('removeCube()', ({ cubes }) => cubes.remove(id)),
    addGeometry: (geometry) => edit('addGeometry()', ({ meshes }) => meshes.addGeometry(geometry)),
    updateGeometry: (id, changes) =>
      edit('updateGeometry()', ({ meshes }) => meshes.updateGeometry(id, changes)),
    removeGeometry: (id) => edit('removeGeometry()', ({ meshes }) => meshes.removeGeometry(id)),
    addMesh: (mesh) => edit('addMesh()', ({ meshes }) => meshes.add(mesh)),
    updateMesh(id, changes) {
      edit('updateMesh()', ({ meshes }) => meshes.update(id, changes));
      state.hasMoves = true;
      // C++ makes queries of its own on a picker that it owns.
      if (!isOwner) flush();
    },
    updateInstance: (id, instance, changes) =>
      edit('updateInstance()', ({ meshes }) => meshes.updateInstance(id, instance, changes)),
    removeMesh: (id) => edit('removeMesh()', ({ meshes }) => meshes.remove(id)),

    dispose() {
      if (!state.edits) return;
      checkIdle(state, 'dispose()');
      core.dropped.unregister(state);
      if (isOwner) core.destroy(handle);
      state.edits = undefined;
    },
  };
  states.set(picker, state);
  return picker;
}

/**
 * Whether new pickers should start another instance. The garbage collector cannot see what a
 * dropped picker holds inside a shared memory, but it does weigh a whole memory that nothing uses.
 */
export function isCrowded(wasm: PickerModule): boolean {
  const core = coreOf(wasm);
  return core.pickers > 0 && core.memory.byteLength > CROWDED_BYTES;
}

/** A new, empty picker in either wasm module. */
export function newPicker(wasm: PickerModule): Picker {
  const core = coreOf(wasm);
  const picker = wrap(core, hadMemory(wasm.createPicker()), true);
  core.pickers++;
  return picker;
}

/** The picker at an address that C++ owns. dispose() only lets go of it. */
export function borrowPicker(wasm: PickerModule, address: number): Picker {
  return wrap(coreOf(wasm), address as PickerHandle, false);
}

/** Throws while the picker is inside a filter, when C++ must not change its scene either. */
export function assertIdle(picker: Picker, what: string): void {
  checkIdle(states.get(picker), what);
}
