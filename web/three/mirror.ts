/**
 * Walks the scene as the renderer does, and keeps an entry for each object that can be picked.
 * What runs for every object loops by index, which is much quicker than iterating short arrays.
 */
import type { Camera, LOD, Mesh, Object3D, Scene } from 'three';
import type { Picker } from '../picker/types.ts';
import { drawnPlane, type Clipper, type Coefficients } from './clipping.ts';
import { Delegate } from './delegate.ts';
import type { RenderState } from './draws.ts';
import { isAffine, kindOf, type Kind } from './kinds.ts';
import { MeshEntry } from './mesh-entry.ts';
import { Outline } from './outline.ts';
import type { Placement } from './placement.ts';
import type { Stamp } from './stamp.ts';
import { Store, type Part } from './store.ts';
import type { ClippingRenderer } from './types.ts';
import { View } from './view.ts';

/** What is kept for every object in the scene, so that a walk need not ask again what it is. */
interface Node {
  readonly object: Object3D;
  readonly isLod: boolean;
  readonly isClippingGroup: boolean;
  /** The function and the sort of matrix that `kind` was found for. */
  raycast: unknown;
  affine: boolean;
  kind: Kind;
  /** The last walk that met it. */
  walk: number;
  mesh: MeshEntry | undefined;
  /** Of a mesh that is not hidden. Here it is one wait for memory nearer than in the entry. */
  stamp: Stamp | undefined;
  delegate: Delegate | undefined;
}

function failure(object: Object3D, cause: unknown): Error {
  const name = object.name ? JSON.stringify(object.name) : `with id ${String(object.id)}`;
  const reason = cause instanceof Error ? cause.message : String(cause);
  const Type = cause instanceof RangeError ? RangeError : TypeError;
  return new Type(`The ${object.type} ${name} cannot be picked. ${reason}`, { cause });
}

export class SceneMirror {
  readonly view: View;
  readonly meshes: Store<Placement>;
  readonly outlines: Store<Part>;
  /** The visible objects that three.js is asked about. */
  readonly delegates: Delegate[] = [];
  /** The renderer's clipping planes. */
  planes: Coefficients[] = [];

  private readonly nodes = new Map<Object3D, Node>();
  private readonly outlineOf = new Map<Delegate, Outline>();
  /** As the last walk met them, which is most often as the next will. */
  private readonly order: Node[] = [];
  /** The visible meshes whose matrices the library lacks, then the number and weight of all of them. */
  private readonly unplaced: MeshEntry[] = [];
  private unplacedCount = 0;
  private meshCount = 0;
  private weight = 0;
  /** The same object for as long as nothing in it changes. */
  private state: RenderState | undefined;
  private walk = 0;
  private visited = 0;
  private reported: Error[] = [];

  constructor(
    private readonly scene: Object3D,
    private readonly renderer: ClippingRenderer | undefined,
    camera: Camera,
    meshes: Picker,
    outlines: Picker,
  ) {
    this.view = new View(camera, meshes, outlines);
    this.meshes = new Store(meshes);
    this.outlines = new Store(outlines);
  }

  /** An object that cannot be taken in is reported once all the others have been. */
  update(): void {
    const { scene, renderer, view } = this;
    if (scene.matrixWorldAutoUpdate) {
      scene.parent?.updateWorldMatrix(true, false);
      scene.updateMatrixWorld(scene.parent !== null);
    }
    view.update();
    this.planes = renderer?.clippingPlanes?.map(drawnPlane) ?? [];

    let visible = true;
    for (let above = scene.parent; above; above = above.parent) visible &&= above.visible !== false;
    this.walk++;
    this.reported = [];
    this.visited = this.weight = this.meshCount = this.unplacedCount = 0;
    if (this.delegates.length > 0) this.delegates.length = 0;
    this.meshes.frame.keepUp();
    this.visit(scene, visible, this.renderState());
    if (this.unplaced.length > this.unplacedCount) this.unplaced.length = this.unplacedCount;
    if (this.nodes.size > this.visited) this.sweep();
    this.placeMeshes();
    view.sendIn(this.meshes.frame);

    if (this.reported.length > 0) throw this.reported[0];
  }

  /** Readies `outlines` for a query about these. */
  outline(delegates: readonly Delegate[]): void {
    this.view.inWorld();
    for (const delegate of delegates) {
      const outline = this.outlineOf.get(delegate) ?? new Outline(this.outlines, delegate);
      this.outlineOf.set(delegate, outline);
      try {
        outline.update(this.view);
      } catch (error) {
        throw failure(delegate.object, error);
      }
    }
  }

  private renderState(): RenderState {
    const { renderer, state } = this;
    const { mirrored } = this.view;
    const overrideMaterial = (this.scene as Partial<Scene>).overrideMaterial ?? null;
    const materialsClip = !renderer || renderer.localClippingEnabled === true;
    const isSame =
      state?.mirrored === mirrored &&
      state.overrideMaterial === overrideMaterial &&
      state.materialsClip === materialsClip;
    if (isSame) return state;
    return (this.state = { mirrored, overrideMaterial, materialsClip, clippingGroups: [] });
  }

  private visit(object: Object3D, parentVisible: boolean, above: RenderState): void {
    const order = this.visited++;
    if (order === this.order.length || this.order[order].object !== object)
      this.order[order] = this.nodes.get(object) ?? this.addNode(object);
    const node = this.order[order];
    node.walk = this.walk;
    // As to the renderer, nothing but `false` hides an object.
    const visible = parentVisible && object.visible !== false;
    const { mesh, stamp } = node;
    let state = above;

    if (!visible) {
      mesh?.setHidden(true);
      node.stamp = undefined;
      if (node.delegate) this.release(node);
    } else if (
      mesh !== undefined &&
      stamp !== undefined &&
      stamp.matches(object as Mesh, state) &&
      object.raycast === node.raycast &&
      (!mesh.readMatrix() || isAffine(object))
    ) {
      this.count(mesh, order);
    } else {
      state = this.takeIn(node, above, order);
    }
    const { children } = object;
    for (let i = 0; i < children.length; i++) this.visit(children[i], visible, state);
  }

  /** Returns what bears on its children. */
  private takeIn(node: Node, above: RenderState, order: number): RenderState {
    const { object } = node;
    let state = above;
    if ((node.isLod || node.isClippingGroup) && object.layers.mask & this.view.layers) {
      if (node.isClippingGroup) state = this.under(object, above);
      else if ((object as LOD).autoUpdate) (object as LOD).update(this.view.camera);
    }
    try {
      this.follow(node, state, order);
    } catch (error) {
      this.fail(node, error);
    }
    return state;
  }

  private count(mesh: MeshEntry, order: number): void {
    mesh.order = order;
    this.meshCount++;
    this.weight += mesh.weight;
    if (!mesh.isPlaced) this.unplaced[this.unplacedCount++] = mesh;
  }

  private follow(node: Node, state: RenderState, order: number): void {
    const { object } = node;
    const { raycast } = object as { raycast: unknown };
    const affine =
      node.kind !== 'none' || raycast !== node.raycast ? isAffine(object) : node.affine;
    if (raycast !== node.raycast || affine !== node.affine) {
      const kind = kindOf(object);
      if (kind !== node.kind) this.release(node);
      node.raycast = raycast;
      node.affine = affine;
      node.kind = kind;
    }
    if (node.kind === 'mesh') {
      const mesh = (node.mesh ??= new MeshEntry(this.meshes, object as Mesh));
      mesh.readMatrix();
      node.stamp = mesh.update(state);
      this.count(mesh, order);
    } else if (node.kind !== 'none') {
      node.delegate ??= new Delegate(object, node.kind);
      node.delegate.order = order;
      node.delegate.update(state);
      this.delegates.push(node.delegate);
    }
  }

  private placeMeshes(): void {
    const { unplaced, order } = this;
    const { frame } = this.meshes;
    const { version } = frame;
    frame.follow(unplaced, this.weight);
    for (let i = 0; i < unplaced.length; i++) this.place(unplaced[i]);
    // Those that stood still have moved within a frame that has.
    if (frame.version === version || unplaced.length === this.meshCount) return;
    for (const { mesh } of order) if (mesh && !mesh.hidden) this.place(mesh);
  }

  private place(mesh: MeshEntry): void {
    try {
      mesh.place();
    } catch (error) {
      this.fail(this.order[mesh.order], error);
    }
  }

  private fail(node: Node, error: unknown): void {
    this.release(node);
    this.reported.push(failure(node.object, error));
  }

  /** Only `WebGPURenderer` knows of clipping groups. */
  private under(object: Object3D, state: RenderState): RenderState {
    const group = object as Object3D & Clipper & { enabled: boolean };
    if (!group.enabled || (this.renderer && !this.renderer.isWebGPURenderer)) return state;
    return { ...state, clippingGroups: [...state.clippingGroups, group] };
  }

  private addNode(object: Object3D): Node {
    const node: Node = {
      object,
      isLod: 'isLOD' in object,
      isClippingGroup: 'isClippingGroup' in object,
      raycast: undefined,
      affine: true,
      kind: 'none',
      walk: 0,
      mesh: undefined,
      stamp: undefined,
      delegate: undefined,
    };
    this.nodes.set(object, node);
    return node;
  }

  private sweep(): void {
    this.order.length = this.visited;
    for (const node of this.nodes.values()) {
      if (node.walk === this.walk) continue;
      this.release(node);
      this.nodes.delete(node.object);
    }
  }

  private release(node: Node): void {
    node.mesh?.release();
    if (node.delegate) {
      this.outlineOf.get(node.delegate)?.release();
      this.outlineOf.delete(node.delegate);
    }
    node.mesh = node.stamp = node.delegate = undefined;
  }
}
