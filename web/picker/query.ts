/** A query's options, and running a user's `filter` and `accept` from inside the wasm. */
import { Side, Test } from '../wasm/common.ts';
import { MAX_CLIP_PLANES, type QueryOptions } from '../wasm/queries.ts';
import * as check from './checks.ts';
import type { Callback, Callbacks, Core } from './core.ts';
import { DRAWN, type DrawnQuery, type TakeOver } from './drawn.ts';

const SCENE_KEYS = ['test', 'filter', 'side', 'near', 'far', 'clip'];
export const RAY_KEYS = [...SCENE_KEYS, 'accept', 'threshold'];
export const RAY_ALL_KEYS = [...RAY_KEYS, 'every'];
export const BATCH_KEYS = [...SCENE_KEYS, 'accept', 'meshes'];
export const PICK_KEYS = [...SCENE_KEYS, 'accept', 'radius'];
export const RECT_KEYS = [...PICK_KEYS, 'contained', 'visible'];
export const REGION_KEYS = [...RECT_KEYS, 'primitives'];
export const ALL_KEYS = [...PICK_KEYS, 'every'];
export const EXPLAIN_KEYS = [...PICK_KEYS, 'id', 'kind', 'instance', 'trace'];

/** Each callback that queries holds a search on the wasm's stack. */
const MAX_NESTING = 16;

const NO_PLANES = /* @__PURE__ */ new Float64Array(0);

export interface Query {
  options: QueryOptions;
  /** Four numbers for each. */
  planes: Float64Array;
  filter: Callback | undefined;
  accept: Callback | undefined;
  takeOver: TakeOver | undefined;
  /** The options as they were given. */
  given: check.Fields;
}

function readCallback(value: unknown, name: string, of: string): Callback | undefined {
  if (value === undefined || typeof value === 'function') return value as Callback | undefined;
  throw check.wrongType(name, `a function of ${of}`, value);
}

function readDistance(value: unknown, name: string): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw check.badNumber(name, 'a distance along the ray', value);
}

function readPlanes(value: unknown): Float64Array {
  if (!Array.isArray(value))
    throw check.wrongType('options.clip', 'an array of planes [a, b, c, d]', value);
  const count = value.length;
  check.limit(count, MAX_CLIP_PLANES, 'options.clip', 'planes', 'options.accept can apply more.');
  const planes = new Float64Array(4 * count);
  for (let i = 0; i < count; i++) {
    const plane: unknown = value[i];
    const name = check.element('options.clip', i);
    if (typeof plane === 'object' && plane !== null && 'normal' in plane && 'constant' in plane) {
      check.vector(plane.normal, `${name}.normal`, 3, planes, 4 * i);
      planes[4 * i + 3] = check.coordinate(plane.constant, `${name}.constant`);
    } else {
      check.vector(plane, name, 4, planes, 4 * i);
    }
    if (planes[4 * i] === 0 && planes[4 * i + 1] === 0 && planes[4 * i + 2] === 0) {
      throw new RangeError(
        `${name} must have a normal [a, b, c] that is not zero, but has [0, 0, 0].`,
      );
    }
  }
  return planes;
}

export function readQuery(value: unknown, keys: readonly string[]): Query {
  const given = check.fields(value ?? {}, 'options', keys);
  const { test = 'exact', side = 'both', radius = 0, near = -Infinity, far = Infinity } = given;
  const { every = false, contained = false, visible = false, primitives = false } = given;
  const { threshold = 0, clip } = given;
  const filter = readCallback(given.filter, 'options.filter', 'id and kind');
  const accept = readCallback(given.accept, 'options.accept', 'a hit');
  const takeOver = (given as DrawnQuery)[DRAWN];
  const planes = clip === undefined ? NO_PLANES : readPlanes(clip);
  const options = {
    test: check.member(test, 'options.test', Test),
    side: check.member(side, 'options.side', Side),
    radius: check.length(radius, 'options.radius', 'pixels'),
    threshold: check.length(threshold, 'options.threshold', 'world units'),
    near: readDistance(near, 'options.near'),
    far: readDistance(far, 'options.far'),
    every: check.flag(every, 'options.every'),
    contained: check.flag(contained, 'options.contained'),
    visible: check.flag(visible, 'options.visible'),
    primitives: check.flag(primitives, 'options.primitives'),
    cubesOnly: false,
    hasFilter: filter !== undefined,
    hasAccept: accept !== undefined,
    hasTakeOver: takeOver !== undefined,
    planeCount: planes.length / 4,
  };
  if (options.far < options.near) {
    throw check.outOfRange(
      'options.far',
      `at least options.near, which is ${String(options.near)}`,
      far,
    );
  }
  return { options, planes, filter, accept, takeOver, given };
}

/** A region takes the options that only a pick has if it is made of picks. */
export function readRegionQuery(value: unknown, keys: readonly string[]): Query {
  const query = readQuery(value, keys);
  const key = ['accept', 'radius'].find((each) => query.given[each] !== undefined);
  if (!key || query.options.visible) return query;
  throw new TypeError(`options.${key} applies to a region only with options.visible.`);
}

/** A filter that is asked once about each object, for a query that searches more than once. */
export function remembering(filter: Callback): Callback {
  const answers = new Map<string, unknown>();
  return (...object) => {
    const key = object.join();
    if (!answers.has(key)) answers.set(key, filter(...object));
    return answers.get(key);
  };
}

/** Sending a record takes longer than a pick, and most programs repeat their options. */
function isSame(a: QueryOptions, b: QueryOptions): boolean {
  return (
    a.test === b.test &&
    a.side === b.side &&
    a.radius === b.radius &&
    a.threshold === b.threshold &&
    a.near === b.near &&
    a.far === b.far &&
    a.every === b.every &&
    a.contained === b.contained &&
    a.visible === b.visible &&
    a.primitives === b.primitives &&
    a.cubesOnly === b.cubesOnly &&
    a.hasFilter === b.hasFilter &&
    a.hasAccept === b.hasAccept &&
    a.hasTakeOver === b.hasTakeOver &&
    a.planeCount === b.planeCount
  );
}

export function sendOptions(core: Core, { options, planes }: Query): void {
  const { sent } = core;
  if (sent && isSame(sent.options, options) && planes.every((each, i) => each === sent.planes[i]))
    return;
  core.stageOne(planes);
  core.wasm.setQueryOptions(options);
  core.sent = { options, planes };
}

/** Runs `search` with the query's callbacks in place, and throws what one of them threw. */
export function withCallbacks<T>(core: Core, query: Query, search: () => T): T {
  const { filter, accept, takeOver, options } = query;
  // A visible region holds its own search and a pick's.
  const depth = options.visible ? 3 : 1;
  if (core.nesting + depth > MAX_NESTING) {
    const name = filter ? 'filter' : 'accept';
    throw new RangeError(
      `options.${name} may nest queries ${String(MAX_NESTING)} deep, but goes deeper. ` +
        `Leave ${name} out of the queries that it makes.`,
    );
  }
  const outer = core.callbacks;
  const callbacks: Callbacks = { filter, accept, takeOver, thrown: undefined };
  core.callbacks = callbacks;
  core.nesting += depth;
  try {
    const result = search();
    if (callbacks.thrown) throw callbacks.thrown.error;
    return result;
  } finally {
    core.nesting -= depth;
    core.callbacks = outer;
  }
}
