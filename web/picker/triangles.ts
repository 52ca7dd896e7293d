/** Reads vertices and indices, and writes them into the wasm's draft. C++ checks their values. */
import { MAX_TRIANGLES, type Result, Status } from '../wasm/edits.ts';
import { classOf } from '../wasm/load.ts';
import * as check from './checks.ts';
import { type Core, hadMemory } from './core.ts';

function checkLength(list: check.List, name: string, each: number, of: string, most: number): void {
  if (list.length > each * most) {
    const accepted = `at most ${String(each * most)} numbers (a geometry has up to 4,000,000 triangles)`;
    throw check.outOfRange(name, accepted, list);
  }
  if (list.length % each !== 0) {
    throw check.outOfRange(name, `${String(each)} numbers for each ${of}`, list);
  }
}

/** What is no index at all becomes one that is too large. */
function readIndices(list: check.List): ArrayLike<number> {
  if (classOf(list).startsWith('Uint')) return list as ArrayLike<number>;
  return Uint32Array.from(list, (value) => (check.isIndex(value, 2 ** 32) ? value : 2 ** 32 - 1));
}

export class GivenTriangles {
  readonly #name: string;
  readonly #positionList: check.List;
  readonly #indexList: check.List | undefined;
  readonly #positions: check.Floats;
  readonly #indices: ArrayLike<number> | undefined;

  /** Positions for a geometry that is there already are `forUpdate`: its own indices apply. */
  constructor({ positions, indices }: check.Fields, name: string, forUpdate = false) {
    this.#name = name;
    this.#positionList = check.list(positions, `${name}.positions`);
    if (indices !== undefined) {
      this.#indexList = check.list(indices, `${name}.indices`);
      checkLength(this.#indexList, `${name}.indices`, 3, 'triangle', MAX_TRIANGLES);
    }
    if (this.#indexList ?? forUpdate) {
      checkLength(this.#positionList, `${name}.positions`, 3, 'vertex', 3 * MAX_TRIANGLES);
    } else {
      checkLength(this.#positionList, `${name}.positions`, 9, 'triangle', MAX_TRIANGLES);
    }
    this.#positions = check.floats(this.#positionList);
    this.#indices = this.#indexList && readIndices(this.#indexList);
  }

  draft(core: Core): void {
    const [positions, indices] = [this.#positions, this.#indices];
    const View = check.isSingle(positions) ? Float32Array : Float64Array;
    const address = hadMemory(
      core.wasm.reservePositions(positions.length / 3, View === Float64Array),
    );
    new View(core.memory, address, positions.length).set(positions);
    if (!indices) return;
    const indexAddress = hadMemory(core.wasm.reserveIndices(indices.length));
    new Uint32Array(core.memory, indexAddress, indices.length).set(indices);
  }

  /** Throws if C++ refused an index or a vertex. */
  explain({ status, number }: Result): void {
    const name = this.#name;
    if (status === Status.badIndex) {
      const vertices = this.#positions.length / 3;
      check.index(
        this.#indexList?.[number],
        check.element(`${name}.indices`, number),
        vertices,
        "a vertex's index",
      );
    }
    for (let at = 3 * number; status === Status.badPosition && at < 3 * number + 3; at++) {
      check.coordinate(this.#positionList[at], check.element(`${name}.positions`, at));
    }
  }
}
