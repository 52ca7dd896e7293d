/** The edits of a picker's geometries, meshes and instances. */
import { type Affine, Side } from '../wasm/common.ts';
import { MAX_IDS, MAX_INSTANCES, type MeshSettings, type Result, Status } from '../wasm/edits.ts';
import * as check from './checks.ts';
import { unknownId } from './checks.ts';
import { type Core, hadMemory, isRefusal, type PickerHandle } from './core.ts';
import { DRAWN, type DrawnMesh } from './drawn.ts';
import { LOOKS, withOwnKeys } from './own-keys.ts';
import { countMatrices, limitCount, readCount, refuseMatrix, tooFar, tooMany } from './packed.ts';
import { GivenPrimitives } from './primitives.ts';

const SETTING_KEYS = ['matrix', 'matrices', 'count', 'side', 'pickable', 'size'];
const GEOMETRY_KEYS = ['positions', 'indices', 'primitive'];

const geometryFields = /* @__PURE__ */ withOwnKeys(GEOMETRY_KEYS);
const meshFields = /* @__PURE__ */ withOwnKeys(['geometry', ...GEOMETRY_KEYS, ...SETTING_KEYS]);
const changeFields = /* @__PURE__ */ withOwnKeys([...SETTING_KEYS, ...LOOKS]);
const instanceFields = /* @__PURE__ */ withOwnKeys(['matrix', 'pickable', ...LOOKS]);

/** Only that it could be one. C++ knows whether it is. */
function readId(value: unknown, name: string, what: 'Geometry' | 'Mesh'): number {
  if (check.isIndex(value, 2 ** 31)) return value;
  throw unknownId(name, value, what);
}

/** A mesh's keys other than its primitives. */
class GivenSettings {
  readonly settings: MeshSettings;
  readonly #name: string;
  readonly #list: check.List | undefined;
  readonly #matrices: check.Floats | undefined;

  constructor(given: check.Fields, name: string) {
    const { matrix, matrices, count, side, pickable, size } = given;
    this.#name = name;
    if (typeof count === 'number') limitCount(count, `${name}.count`, 'instance', MAX_INSTANCES);
    let capacity = MAX_INSTANCES;
    if (matrices !== undefined) {
      this.#list = check.list(matrices, `${name}.matrices`);
      capacity = countMatrices(this.#list, `${name}.matrices`, 'instance', MAX_INSTANCES);
    }
    this.settings = {
      matrix:
        matrix === undefined
          ? undefined
          : (check.columns(check.matrix(matrix, `${name}.matrix`), 3) as Affine),
      count: count === undefined ? undefined : readCount(count, `${name}.count`, capacity),
      side: side === undefined ? undefined : check.member(side, `${name}.side`, Side),
      pickable: pickable === undefined ? undefined : check.flag(pickable, `${name}.pickable`),
      size: size === undefined ? undefined : check.length(size, `${name}.size`, 'pixels'),
    };
    this.#matrices = this.#list && check.floats(this.#list);
  }

  /** Refuses too many instances before any memory is taken for them. */
  checkRoom({ wasm }: Core, picker: PickerHandle, mesh?: number): void {
    const count = this.#list && (this.settings.count ?? this.#list.length / 16);
    if (count && !wasm.hasRoomForInstances(picker, mesh, count))
      throw tooMany('instances', MAX_INSTANCES);
  }

  draft(core: Core): void {
    const matrices = this.#matrices;
    if (!matrices) return;
    const { wasm } = core;
    hadMemory(wasm.reserveInstances(matrices.length / 16, !check.isSingle(matrices)));
    core.stage(matrices, 16, matrices.length / 16, wasm.setInstances.bind(wasm));
  }

  /** Throws the reason why C++ refused them. */
  refuse({ status, number }: Result): never {
    const name = this.#name;
    if (status === Status.tooMany) throw tooMany('meshes', MAX_IDS);
    if (status === Status.tooManyInstances) throw tooMany('instances', MAX_INSTANCES);
    if (status === Status.wrongCount) {
      if (this.settings.count !== undefined)
        readCount(this.settings.count, `${name}.count`, number);
      throw new RangeError(
        `${name}.matrices holds ${String(number)} matrices, which is fewer than the mesh's count. Give count too.`,
      );
    }
    if (this.#list) refuseMatrix(this.#list, `${name}.matrices`, 'instance', number);
    if (status === Status.tooFar)
      throw tooFar(`${name}.${this.settings.matrix ? 'matrix' : 'count'}`, 'mesh');
    throw new RangeError(
      `${name}.count brings instance ${String(number)} into use, but its matrix is not affine or not within 1e15. Give matrices too.`,
    );
  }
}

export class MeshEdits {
  readonly #core: Core;
  readonly #picker: PickerHandle;
  readonly #matrix = new Float64Array(16);

  constructor(core: Core, picker: PickerHandle) {
    this.#core = core;
    this.#picker = picker;
  }

  /** Throws unless that mesh has that instance. */
  checkInstance(id: unknown, idName: string, instance: unknown, name: string): void {
    const count = this.#core.wasm.instanceCount(this.#picker, readId(id, idName, 'Mesh'));
    if (count === undefined) throw unknownId(idName, id, 'Mesh');
    check.index(instance, name, count, "one of the mesh's instances");
  }

  addGeometry(value: unknown): number {
    const primitives = new GivenPrimitives(geometryFields(value, 'geometry'), 'geometry');
    const result = this.#withDrafts([primitives], () => this.#core.wasm.addGeometry(this.#picker));
    primitives.explain(result);
    if (isRefusal(result.status)) throw tooMany('geometries', MAX_IDS);
    return result.number;
  }

  updateGeometry(idValue: unknown, value: unknown): void {
    const id = readId(idValue, 'id', 'Geometry');
    const changes = check.fields(value, 'changes', ['positions']);
    const primitives = new GivenPrimitives(changes, 'changes', id);
    const result = this.#withDrafts([primitives], () =>
      this.#core.wasm.updateGeometry(this.#picker, id),
    );
    primitives.explain(result);
    if (isRefusal(result.status))
      throw tooFar('changes.positions', `mesh ${String(result.number)}`);
  }

  removeGeometry(id: unknown): void {
    const { status, number } = this.#core.wasm.removeGeometry(
      this.#picker,
      readId(id, 'id', 'Geometry'),
    );
    if (status === Status.inUse) {
      throw new RangeError(
        `id must be a geometry that no mesh uses, but mesh ${String(number)} uses geometry ${String(id)}. Call removeMesh(${String(number)}) first.`,
      );
    }
    if (isRefusal(status)) throw unknownId('id', id, 'Geometry');
  }

  add(value: unknown): number {
    const mesh = meshFields(value, 'mesh');
    const ownKey = GEOMETRY_KEYS.find((key) => mesh[key] !== undefined);
    const geometry =
      mesh.geometry === undefined ? undefined : readId(mesh.geometry, 'mesh.geometry', 'Geometry');
    if (ownKey && geometry !== undefined) {
      throw new TypeError(`mesh.${ownKey} cannot go with mesh.geometry: give one or the other.`);
    }
    const primitives = geometry === undefined ? new GivenPrimitives(mesh, 'mesh') : undefined;
    // Triangles have no size, so on a mesh of them that key is its user's own.
    const hasSize = !primitives || mesh.primitive !== undefined;
    const given = new GivenSettings(hasSize ? mesh : { ...mesh, size: undefined }, 'mesh');
    given.checkRoom(this.#core, this.#picker);
    const result = this.#withDrafts([primitives, given], () =>
      this.#core.wasm.addMesh(this.#picker, geometry, given.settings),
    );
    primitives?.explain(result);
    if (result.status === Status.unknownId) throw unknownId('mesh.geometry', geometry, 'Geometry');
    return isRefusal(result.status) ? given.refuse(result) : result.number;
  }

  update(idValue: unknown, value: unknown): void {
    const { wasm } = this.#core;
    const id = readId(idValue, 'id', 'Mesh');
    const style = (value as DrawnMesh | undefined)?.[DRAWN];
    if (style) wasm.styleMesh(this.#picker, id, ...style);
    if (this.#tryMove(id, value)) return;
    const changes = changeFields(value, 'changes');
    for (const key of ['geometry', ...GEOMETRY_KEYS]) {
      if ((value as check.Fields)[key] == null) continue;
      throw new TypeError(
        `changes.${key} does not apply: a mesh keeps its geometry, whose vertices updateGeometry() moves.`,
      );
    }
    const given = new GivenSettings(changes, 'changes');
    given.checkRoom(this.#core, this.#picker, id);
    const result = this.#withDrafts([given], () =>
      wasm.updateMesh(this.#picker, id, given.settings),
    );
    if (result.status === Status.unknownId) throw unknownId('id', id, 'Mesh');
    if (isRefusal(result.status)) given.refuse(result);
  }

  /** The change of every frame is spared the records, and C++ checks its numbers. */
  #tryMove(id: number, changes: unknown): boolean {
    if (typeof changes !== 'object' || changes === null) return false;
    for (const key in changes) if (key !== 'matrix') return false;
    const list = check.elements((changes as check.Fields).matrix);
    if (!check.isList(list) || list.length !== 16) return false;
    for (let i = 0; i < 16; i++) this.#matrix[i] = check.numberOrNaN(list[i]);
    this.#core.stageOne(this.#matrix);
    return this.#core.wasm.moveMesh(this.#picker, id);
  }

  updateInstance(idValue: unknown, instance: unknown, value: unknown): void {
    const id = readId(idValue, 'id', 'Mesh');
    if (!check.isIndex(instance, MAX_INSTANCES)) this.checkInstance(id, 'id', instance, 'instance');
    const { matrix, pickable } = instanceFields(value, 'changes');
    const flag = pickable === undefined ? undefined : check.flag(pickable, 'changes.pickable');
    if (matrix !== undefined)
      this.#core.stageOne(check.matrix(matrix, 'changes.matrix', this.#matrix));
    const { status } = this.#core.wasm.updateInstance(
      this.#picker,
      id,
      instance as number,
      matrix !== undefined,
      flag,
    );
    if (!isRefusal(status)) return;
    this.checkInstance(id, 'id', instance, 'instance');
    throw tooFar('changes.matrix', 'instance');
  }

  remove(id: unknown): void {
    const { status } = this.#core.wasm.removeMesh(this.#picker, readId(id, 'id', 'Mesh'));
    if (isRefusal(status)) throw unknownId('id', id, 'Mesh');
  }

  #withDrafts(parts: (GivenPrimitives | GivenSettings | undefined)[], edit: () => Result): Result {
    try {
      for (const part of parts) part?.draft(this.#core, this.#picker);
      return edit();
    } finally {
      this.#core.wasm.discardDrafts();
    }
  }
}
