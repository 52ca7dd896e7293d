/** A query's options, and running a user's filter from inside the wasm. */
import * as check from './checks.ts';
import { type Core, KINDS } from './core.ts';
import type { Kind } from './types.ts';

const TESTS = ['exact', 'sphere', 'inner-sphere', 'aabb', 'triangles'];

export const QUERY_KEYS = ['test', 'filter'];
export const PICK_KEYS = [...QUERY_KEYS, 'radius'];
export const EXPLAIN_KEYS = [...PICK_KEYS, 'id', 'trace'];

// The flags of a query, above the test's number.
const FILTERED = 8;
export const CUBES_ONLY = 16;
const WITH_RADIUS = 32;
export const TRACED = 64;

/** Each filter that queries holds a search on the wasm's stack. */
const MAX_NESTING = 16;

export type Filter = (id: number, kind: Kind) => unknown;

export interface Query {
  flags: number;
  radius: number;
  filter: Filter | undefined;
  /** The options as they were given. */
  given: check.Fields;
}

const PLAIN: Query = { flags: 0, radius: 0, filter: undefined, given: {} };

export function readQuery(options: unknown, keys: readonly string[]): Query {
  if (options === undefined) return PLAIN;
  const given = check.fields(options, 'options', keys);
  const { test = 'exact', filter, radius = 0 } = given;
  if (filter !== undefined && typeof filter !== 'function') {
    throw check.wrongType('options.filter', 'a function of id and kind', filter);
  }
  if (!check.isCoordinate(radius) || radius < 0) {
    throw check.badNumber('options.radius', 'a number of pixels, from 0 to 1e15', radius);
  }
  const flags =
    check.choice(test, 'options.test', TESTS) |
    (filter ? FILTERED : 0) |
    (radius > 0 ? WITH_RADIUS : 0);
  return { flags, radius, filter: filter as Filter | undefined, given };
}

/** A filter that is asked once about each object, for a query that searches more than once. */
export function remembering(filter: Filter): Filter {
  const answers = new Map<number, unknown>();
  return (id, kind) => {
    const key = kind === 'cube' ? id : ~id;
    if (!answers.has(key)) answers.set(key, filter(id, kind));
    return answers.get(key);
  };
}

/**
 * Runs `search` with the filter in place. An exception must not unwind the wasm, so one from the
 * filter waits until the search, which then accepts nothing more, has ended.
 */
export function withFilter(core: Core, filter: Filter, search: () => number): number {
  if (core.nesting >= MAX_NESTING) {
    throw new RangeError(
      `options.filter may nest queries ${String(MAX_NESTING)} deep, but goes deeper. ` +
        'Leave the filter out of the queries that it makes.',
    );
  }
  const outer = core.wasm.accepts;
  const thrown: unknown[] = [];
  core.wasm.accepts = (id, kind) => {
    if (thrown.length > 0) return false;
    try {
      const answer = filter(id, KINDS[kind]);
      if (answer instanceof Promise) {
        throw new TypeError('options.filter must return true or false, but returns a promise.');
      }
      return answer === undefined || Boolean(answer);
    } catch (error) {
      thrown.push(error);
      return false;
    }
  };
  core.nesting++;
  try {
    const result = search();
    if (thrown.length > 0) throw thrown[0];
    return result;
  } finally {
    core.nesting--;
    core.wasm.accepts = outer;
  }
}
