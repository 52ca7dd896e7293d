/**
 * One object in its own space: what it is made of, and the bounds of its parts. Keeping that up to
 * date builds no tree, poses no vertex and reads no material. Both fronts start from it.
 */
import { BufferGeometry, Vector3, type Mesh, type SkinnedMesh } from 'three';
import { MAX_TRIANGLES } from '../wasm/edits.ts';
import { emptyBox, type Box } from './box.ts';
import { groupsOf, Instances, isBatched, watchGroups, type InstanceGroup } from './instancing.ts';
import { hasStockRaycast, LAYOUTS, topologyOf, type Topology } from './kinds.ts';
import { Pose } from './pose.ts';
import { Snapshot } from './snapshot.ts';
import { verticesOf, type Range, type Vertices } from './vertices.ts';

/** Stands for an object that draws nothing. */
const ORIGIN = new BufferGeometry().setFromPoints([new Vector3()]);
const [NOWHERE, NONE] = [emptyBox(), []];

/** The whole of an object, or one group of its instances. */
export class Part<M extends Model = Model> {
  readonly instances: Instances | undefined;
  range: Range = { start: 0, end: 0 };
  /** In the object's space, unless it is a skin's and in the world already. */
  box = NOWHERE;
  isInWorld = false;
  /** In a scene: its bounds in the world, and the larger cube that the broad phase has of them. */
  world = NOWHERE;
  cube: { id: number; box: Box } | undefined;

  constructor(
    readonly model: M,
    readonly key: number,
  ) {
    if (model.instancing) this.instances = new Instances();
  }

  get pose(): Pose | undefined {
    return this.model.isPosed ? new Pose(this.model, this.key) : undefined;
  }

  /** Says whether its bounds may be others. */
  read(group: InstanceGroup | undefined, isReshaped: boolean): boolean {
    const [{ vertices, topology, isAsDrawn }, { start, end }] = [this.model, this.range];
    const range = (this.range = group?.range ?? vertices.range);
    const hasMoved = this.instances?.read(group);
    if (!isReshaped && !hasMoved && range.start === start && range.end === end) return false;
    if (range.end - range.start > LAYOUTS[topology].step * MAX_TRIANGLES)
      throw new RangeError('It has more than 4,000,000 triangles, segments or points. Split it.');
    const [{ pose }, rest] = [this, vertices.boxOf(range)];
    const one = pose?.bounds(rest) ?? rest;
    this.box = this.instances?.around(one) ?? one;
    this.isInWorld = isAsDrawn && pose?.skinned !== undefined;
    return true;
  }
}

let models = 0;

export class Model {
  /** Stands for the model where it must not be kept alive. */
  readonly serial = ++models;
  readonly isStock: boolean;
  readonly drawsNothing: boolean;
  readonly geometry: BufferGeometry;
  readonly topology: Topology;
  /** Watches the instances, of an object that has any. */
  readonly instancing: Snapshot | undefined;
  readonly parts: Part<this>[];
  vertices: Vertices;
  isPosed = false;
  /** Why it cannot be picked. */
  problem: unknown;

  private readonly raycast: unknown;
  private readonly given: unknown;
  private readonly isSkinned: boolean;
  private isNew = true;

  /** A `Raycaster` follows the morphs of plain meshes alone, and the renderer those of anything. */
  constructor(
    readonly object: Mesh,
    readonly isAsDrawn: boolean,
  ) {
    const topology = topologyOf(object);
    ({ raycast: this.raycast, geometry: this.given } = object as Partial<Mesh>);
    this.isStock = hasStockRaycast(object);
    this.isSkinned = 'isSkinnedMesh' in object;
    this.drawsNothing = !topology;
    this.topology = topology ?? 'points';
    this.vertices = verticesOf((this.geometry = topology ? object.geometry : ORIGIN));
    if ('isInstancedMesh' in object || isBatched(object)) this.instancing = new Snapshot();
    this.parts = [new Part(this, 0)];
  }

  /** An object that gets another geometry or another `raycast` needs another model. */
  get isOutdated(): boolean {
    return this.object.raycast !== this.raycast || this.object.geometry !== this.given;
  }

  /** Takes in any change, and returns the parts whose bounds may be others. */
  refresh(comparesFewInstances: boolean): readonly Part<this>[] {
    const { object, instancing, isSkinned } = this;
    const isPosed = (isSkinned || instancing || object.morphTargetInfluences) && this.readIsPosed();
    const isReshaped = isPosed || this.isPosed || this.isNew || !this.vertices.isCurrent;
    const mayHaveMoved = instancing && watchGroups(instancing, object, comparesFewInstances);
    return isReshaped || mayHaveMoved ? this.readParts(isPosed === true, isReshaped) : NONE;
  }

  private readIsPosed(): boolean {
    const { geometry, isSkinned } = this;
    const object = this.object as Partial<SkinnedMesh> & { morphTexture?: unknown };
    if (!this.isAsDrawn && (this.instancing || this.topology !== 'triangles')) return false;
    if (isSkinned && object.skeleton && geometry.hasAttribute('skinWeight')) return true;
    const weights = object.morphTexture ?? object.morphTargetInfluences;
    return Boolean(weights && geometry.morphAttributes.position?.length);
  }

  private readParts(isPosed: boolean, isReshaped: boolean): Part<this>[] {
    const [{ parts }, hadProblem] = [this, this.problem !== undefined];
    [this.isPosed, this.isNew, this.problem] = [isPosed, false, undefined];
    this.vertices = verticesOf(this.geometry);
    try {
      const groups = this.instancing ? groupsOf(this.object, isPosed) : [];
      while (parts.length < groups.length) parts.push(new Part(this, parts.length));
      return parts.filter((part) => part.read(groups.at(part.key), isReshaped || hadProblem));
    } catch (error) {
      this.problem = error;
      for (const part of parts) part.box = NOWHERE;
      return parts;
    }
  }
}
