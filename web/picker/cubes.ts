/** The edits of a picker's cubes. All that is known about them is kept in C++. */
import type { Affine, Handle } from '../wasm/common.ts';
import { MAX_CUBES, PoseLayout, Status } from '../wasm/edits.ts';
import * as check from './checks.ts';
import { type Core, hadMemory, isRefusal, type PickerHandle } from './core.ts';
import { countMatrices, limitCount, readCount, refuseMatrix, tooFar, tooMany } from './packed.ts';
import { readChanges, readCube, readCubes } from './poses.ts';

const PACKED_KEYS = ['matrices', 'size', 'count', 'matrix'];

export class CubeEdits {
  readonly #core: Core;
  readonly #picker: PickerHandle;
  readonly #cubes: Handle<'Cubes'>;
  readonly #pose = new Float64Array(PoseLayout.size);
  readonly #matrix = new Float64Array(16);

  constructor(core: Core, picker: PickerHandle) {
    this.#core = core;
    this.#picker = picker;
    this.#cubes = core.wasm.cubesOf(picker);
  }

  checkId(value: unknown, name: string): number {
    const { wasm } = this.#core;
    if (check.isIndex(value, MAX_CUBES) && wasm.hasCube(this.#cubes, value)) return value;
    check.index(value, name, wasm.cubeIdLimit(this.#cubes), "a cube's id");
    throw check.outOfRange(name, 'the id of a cube that has not been removed', value);
  }

  replace(value: unknown): void {
    try {
      if (Array.isArray(value)) this.#describe(value);
      else this.#pack(value);
      this.#core.wasm.commitCubes(this.#picker);
    } finally {
      this.#core.wasm.discardDrafts();
    }
  }

  add(value: unknown): number {
    const { wasm } = this.#core;
    const { matrix, pickable = true } = readCube(value, this.#pose);
    this.#core.stageOne(matrix ?? this.#pose);
    const { status, number: id } = wasm.addCube(this.#cubes, matrix !== undefined);
    if (status === Status.tooMany) throw tooMany('cubes', MAX_CUBES);
    if (isRefusal(status)) throw tooFar('cube.matrix', 'cube');
    wasm.setPickable(this.#cubes, id, pickable);
    return id;
  }

  remove(id: unknown): void {
    this.#core.wasm.removeCube(this.#cubes, this.checkId(id, 'id'));
  }

  updateOne(idValue: unknown, changes: unknown): void {
    const { wasm } = this.#core;
    const id = this.checkId(idValue, 'id');
    const { poseKey, matrix, pickable } = readChanges(changes, this.#pose, this.#matrix);
    if (poseKey ?? matrix) {
      this.#core.stageOne(matrix ?? this.#pose);
      const status = wasm.moveCube(this.#cubes, id, matrix !== undefined);
      if (status === Status.noPose) {
        throw new TypeError(
          `changes.${String(poseKey)} does not apply to cube ${String(id)}, which was given as a matrix: ` +
            'it takes matrix and pickable.',
        );
      }
      if (isRefusal(status)) throw tooFar('changes.matrix', 'cube');
    }
    if (pickable !== undefined) wasm.setPickable(this.#cubes, id, pickable);
  }

  updateAll(value: unknown): void {
    const { wasm } = this.#core;
    const list = check.list(value, 'matrices');
    const count = wasm.cubeIdLimit(this.#cubes);
    const spare = list.length - 16 * count;
    if (wasm.allowsSpareMatrices(this.#cubes) ? spare < 0 || spare % 16 !== 0 : spare !== 0) {
      const accepted = `${String(16 * count)} numbers, 16 for each cube (setCubes() changes the count)`;
      throw check.outOfRange('matrices', accepted, list);
    }
    const matrices = check.floats(list, 16 * count);
    // Every matrix is checked before the first is stored.
    const isTaken =
      this.#stageMatrices('checkMatrices', this.#cubes, matrices, count) &&
      this.#stageMatrices('setMatrices', this.#cubes, matrices, count);
    if (!isTaken) refuseMatrix(list, 'matrices', 'cube', wasm.refusedCube());
    wasm.refitCubes(this.#cubes);
  }

  #stageMatrices(
    call: 'checkMatrices' | 'setMatrices',
    cubes: Handle<'Cubes'>,
    matrices: check.Floats,
    count: number,
  ): boolean {
    const { wasm } = this.#core;
    return this.#core.stage(matrices, 16, count, (first, piece, isDouble) =>
      wasm[call](cubes, first, piece, isDouble),
    );
  }

  #describe(cubes: readonly unknown[]): void {
    const { wasm } = this.#core;
    limitCount(cubes.length, 'cubes', 'cube', MAX_CUBES);
    const { poses, matrices } = readCubes(cubes);
    const count = poses.length / PoseLayout.size;
    const draft = hadMemory(
      wasm.beginCubes(count, true, { size: 2, shared: undefined, allowsSpare: false }),
    );
    this.#core.stage(poses, PoseLayout.size, count, (first, piece) =>
      wasm.setPoses(draft, first, piece),
    );
    for (const [id, matrix] of matrices) {
      this.#core.stageOne(matrix);
      wasm.setMatrices(draft, id, 1, true);
    }
  }

  #pack(value: unknown): void {
    if (typeof value !== 'object' || value === null || check.isList(value)) {
      throw check.wrongType('cubes', 'an array of cubes, or { matrices }', value);
    }
    const { matrices, size = 2, count, matrix } = check.fields(value, 'cubes', PACKED_KEYS);
    const name = 'cubes.matrices';
    const list = check.list(matrices, name);
    if (typeof count === 'number') limitCount(count, 'cubes.count', 'cube', MAX_CUBES);
    const capacity = countMatrices(list, name, 'cube', count === undefined ? MAX_CUBES : Infinity);
    const used = count === undefined ? capacity : readCount(count, 'cubes.count', capacity);
    const packing = {
      size: check.positive(size, 'cubes.size'),
      shared: matrix === undefined ? undefined : sharedMatrix(matrix),
      allowsSpare: count !== undefined,
    };
    const numbers = check.floats(list, 16 * used);

    const { wasm } = this.#core;
    const staysSingle =
      check.isSingle(numbers) && !packing.shared && Math.log2(packing.size) % 1 === 0;
    const draft = hadMemory(wasm.beginCubes(used, !staysSingle, packing));
    if (!this.#stageMatrices('setMatrices', draft, numbers, used))
      refuseMatrix(list, name, 'cube', wasm.refusedCube());
  }
}

/** The identity, which most scenes pass, counts as no matrix. That keeps them in single precision. */
function sharedMatrix(value: unknown): Affine | undefined {
  const matrix = check.matrix(value, 'cubes.matrix');
  const isIdentity = matrix.every((number, i) => number === (i % 5 === 0 ? 1 : 0));
  return isIdentity ? undefined : (check.columns(matrix, 3) as Affine);
}
