/** A picker's cubes, and what has to be remembered about how they were given. */
import * as check from './checks.ts';
import { type Core, hadMemory } from './core.ts';
import { CHANGE_NAMES, mergePose, POSE_SIZE, readPoses } from './poses.ts';

const MAX_CUBES = 4_000_000;
const PACKED_KEYS = ['matrices', 'size', 'count', 'matrix'];
const CHANGE_KEYS = ['position', 'rotation', 'scale', 'matrix', 'pickable'];

// The flags of stageMatrices().
const DOUBLES = 1;
const CHECK_ONLY = 2;

/** What applies to every matrix of a packed field. */
interface Packing {
  size: number;
  matrix?: Float64Array | undefined;
  /** Whether an array may hold more matrices than are in use. */
  hasCapacity: boolean;
}

const UNPACKED: Packing = { size: 2, hasCapacity: false };

function limitCount(count: number, name: string): void {
  if (!(count > MAX_CUBES)) return;
  throw new RangeError(
    `${name} must hold at most 4,000,000 cubes, but holds ${String(count)}. ` +
      'Split the scene between pickers.',
  );
}

function tooFar(name: string): RangeError {
  return new RangeError(
    `${name} must keep the cube within 1e15, but with the cubes' size and matrix it does not.`,
  );
}

export class Field {
  readonly #core: Core;
  readonly #picker: number;
  #packing = UNPACKED;
  /** Of described cubes, for updateCube() to merge into. One that became packed starts with NaN. */
  #poses: Float64Array | undefined;
  readonly #scratch = new Float64Array(16);

  constructor(core: Core, picker: number) {
    this.#core = core;
    this.#picker = picker;
  }

  get count(): number {
    return this.#core.wasm.cubeCount(this.#picker);
  }

  checkId(value: unknown, name: string): number {
    return check.index(value, name, this.count, "a cube's id");
  }

  replace(value: unknown): void {
    try {
      if (Array.isArray(value)) this.#describe(value);
      else this.#pack(value);
    } finally {
      this.#core.wasm.discardDrafts();
    }
  }

  updateOne(idValue: unknown, value: unknown): void {
    const id = this.checkId(idValue, 'id');
    const changes = check.fields(value, 'changes', CHANGE_KEYS);
    const { position, rotation, scale, matrix, pickable } = changes;
    if (pickable !== undefined) check.flag(pickable, CHANGE_NAMES.pickable);
    if (position !== undefined || rotation !== undefined || scale !== undefined) {
      this.#changePose(id, changes);
    } else if (matrix !== undefined) {
      this.#changeMatrix(id, matrix);
    }
    if (pickable !== undefined) this.#core.wasm.setPickable(this.#picker, id, pickable ? 1 : 0);
  }

  updateAll(value: unknown): void {
    const list = check.list(value, 'matrices');
    const { count } = this;
    const length = 16 * count;
    const spare = list.length - length;
    if (this.#packing.hasCapacity ? spare < 0 || spare % 16 !== 0 : spare !== 0) {
      const accepted = `${String(length)} numbers, 16 for each cube (setCubes() changes the count)`;
      throw check.outOfRange('matrices', accepted, list);
    }
    const matrices = check.floats(list, 'matrices', length);
    // Every matrix is checked before the first is stored.
    this.#stage(this.#picker, matrices, count, this.#packing, 'matrices', CHECK_ONLY);
    this.#stage(this.#picker, matrices, count, this.#packing, 'matrices', 0);
    this.#core.wasm.refitCubes(this.#picker);
    this.#poses = undefined;
  }

  #describe(cubes: readonly unknown[]): void {
    const { wasm } = this.#core;
    limitCount(cubes.length, 'cubes');
    const poses = readPoses(cubes);
    const count = poses.length / POSE_SIZE;
    hadMemory(wasm.beginCubes(count, 1));
    this.#core.stage(poses, POSE_SIZE, count, (first, piece) => wasm.stagePoses(first, piece));
    wasm.commitCubes(this.#picker);
    this.#packing = UNPACKED;
    this.#poses = poses;
  }

  #pack(value: unknown): void {
    if (typeof value !== 'object' || value === null || check.isList(value)) {
      throw check.wrongType('cubes', 'an array of cubes, or { matrices }', value);
    }
    const { matrices, size = 2, count, matrix } = check.fields(value, 'cubes', PACKED_KEYS);
    const name = 'cubes.matrices';
    const list = check.list(matrices, name);
    const capacity = list.length / 16;
    if (typeof count === 'number') limitCount(count, 'cubes.count');
    else limitCount(Math.floor(capacity), name);
    if (capacity % 1 !== 0) throw check.outOfRange(name, '16 numbers for each cube', list);
    const used =
      count === undefined
        ? capacity
        : check.index(count, 'cubes.count', capacity + 1, 'how many of the matrices are in use');
    const packing: Packing = {
      size: check.positive(size, 'cubes.size'),
      matrix: matrix === undefined ? undefined : sharedMatrix(matrix),
      hasCapacity: count !== undefined,
    };
    const numbers = check.floats(list, name, 16 * used);

    const staysSingle =
      numbers instanceof Float32Array && !packing.matrix && Math.log2(packing.size) % 1 === 0;
    hadMemory(this.#core.wasm.beginCubes(used, staysSingle ? 0 : 1));
    this.#stage(0, numbers, used, packing, name, 0);
    this.#core.wasm.commitCubes(this.#picker);
    this.#packing = packing;
    this.#poses = undefined;
  }

  #stage(
    target: number,
    matrices: Float32Array | Float64Array,
    count: number,
    packing: Packing,
    name: string,
    mode: number,
  ): void {
    const flags = mode | (matrices instanceof Float32Array ? 0 : DOUBLES);
    this.#writePacking(packing);
    const good = this.#core.stage(matrices, 16, count, (first, piece) =>
      this.#core.wasm.stageMatrices(target, first, piece, flags),
    );
    if (good === count) return;
    const note = ` (cube ${String(good)})`;
    check.affine(matrices, name, 16 * good, note);
    throw tooFar(name + note);
  }

  #writePacking({ size, matrix }: Packing): Float64Array {
    const { exchange } = this.#core;
    if (matrix) exchange.set(matrix);
    exchange[16] = matrix ? 1 : 0;
    exchange[17] = size;
    return exchange;
  }

  #changePose(id: number, changes: check.Fields): void {
    const poses = this.#poses;
    const at = id * POSE_SIZE;
    if (changes.matrix !== undefined || !poses || Number.isNaN(poses[at])) {
      const key = String(CHANGE_KEYS.find((name) => changes[name] !== undefined));
      throw new TypeError(
        changes.matrix === undefined
          ? `changes.${key} does not apply to cube ${String(id)}, which was given as a matrix: ` +
              'it takes matrix and pickable.'
          : `changes.${key} cannot go with changes.matrix: give one or the other.`,
      );
    }
    const pose = this.#scratch;
    for (let i = 0; i < POSE_SIZE; i++) pose[i] = poses[at + i];
    mergePose(changes, CHANGE_NAMES, pose, 0);
    this.#core.exchange.set(pose);
    hadMemory(this.#core.wasm.moveCubeToPose(this.#picker, id));
    for (let i = 0; i < POSE_SIZE; i++) poses[at + i] = pose[i];
  }

  #changeMatrix(id: number, value: unknown): void {
    const matrix = this.#scratch;
    check.vector(value, 'changes.matrix', 16, matrix, 0);
    this.#writePacking(this.#packing).set(matrix, 18);
    if (!hadMemory(this.#core.wasm.moveCubeToMatrix(this.#picker, id))) {
      check.affine(matrix, 'changes.matrix');
      throw tooFar('changes.matrix');
    }
    if (this.#poses) this.#poses[id * POSE_SIZE] = NaN;
  }
}

/** The identity, which most scenes pass, counts as no matrix. That keeps them in single precision. */
function sharedMatrix(value: unknown): Float64Array | undefined {
  const matrix = check.matrix(value, 'cubes.matrix');
  return matrix.every((number, i) => number === (i % 5 === 0 ? 1 : 0)) ? undefined : matrix;
}
