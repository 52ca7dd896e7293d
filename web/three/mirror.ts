/**
 * Walks the scene as the renderer does, and keeps an entry for each object that can be picked.
 * What runs for every object loops by index, which is much quicker than iterating short arrays.
 */
import type { Camera, LOD, Mesh, Object3D, Scene } from 'three';
import type { Picker } from '../picker/types.ts';
import { drawnPlane, type Clipper, type Coefficients } from './clipping.ts';
import { Delegate } from './delegate.ts';
import type { RenderState } from './draws.ts';
import { isAffine, kindOf } from './kinds.ts';
import { MeshEntry } from './mesh-entry.ts';
import { Nodes, type Node } from './nodes.ts';
import { Outline } from './outline.ts';
import type { Placement } from './placement.ts';
import { Store, type Part } from './store.ts';
import type { ClippingRenderer } from './types.ts';
import { View } from './view.ts';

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

  private readonly nodes = new Nodes();
  private readonly outlineOf = new Map<Delegate, Outline>();
  /** The visible meshes whose matrices the library lacks, then the weight of all of them. */
  private readonly unplaced: MeshEntry[] = [];
  private unplacedCount = 0;
  private weight = 0;
  /** The same object for as long as nothing in it changes. */
  private state: RenderState | undefined;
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
    this.reported = [];
    this.visited = this.weight = this.unplacedCount = 0;
    if (this.delegates.length > 0) this.delegates.length = 0;
    this.meshes.frame.keepUp();
    this.visit([scene], visible ? this.renderState() : undefined);
    if (this.unplaced.length > this.unplacedCount) this.unplaced.length = this.unplacedCount;
    this.nodes.sweep(this.visited, this.release);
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
    const { mirrored, mirrorsSprites } = this.view;
    const overrideMaterial = (this.scene as Partial<Scene>).overrideMaterial ?? null;
    const materialsClip = !renderer || renderer.localClippingEnabled === true;
    const isSame =
      state?.mirrored === mirrored &&
      state.mirrorsSprites === mirrorsSprites &&
      state.overrideMaterial === overrideMaterial &&
      state.materialsClip === materialsClip;
    if (isSame) return state;
    return (this.state = {
      mirrored,
      mirrorsSprites,
      overrideMaterial,
      materialsClip,
      clippingGroups: [],
    });
  }

  /** There is no state under a hidden object. */
  private visit(objects: readonly Object3D[], above: RenderState | undefined): void {
    const { nodes } = this;
    const { stamps } = nodes;
    const { frame } = this.meshes;
    for (let i = 0; i < objects.length; i++) {
      const object = objects[i];
      const order = this.visited++;
      const row = nodes.meet(object, order);
      let state = above;
      if (
        stamps.matches(row, object, above) &&
        (frame.holds(object.matrixWorld, stamps.placed, row) || this.takeMove(nodes.inOrder[order]))
      ) {
        this.weight += stamps.weightAt(row);
      } else {
        state = this.takeIn(nodes.inOrder[order], above);
      }
      const { children } = object;
      if (children.length > 0) this.visit(children, state);
    }
  }

  /** Says whether the library can follow the mesh to where it has gone. */
  private takeMove({ object, mesh }: Node): boolean {
    if (mesh === undefined || !isAffine(object)) return false;
    this.unplaced[this.unplacedCount++] = mesh;
    return true;
  }

  /** Returns what bears on its children. */
  private takeIn(node: Node, above: RenderState | undefined): RenderState | undefined {
    const { object } = node;
    this.nodes.stamps.erase(node.row);
    // As to the renderer, nothing but `false` hides an object.
    if (above === undefined || object.visible === false) {
      node.mesh?.setHidden(true);
      if (node.delegate) this.release(node);
      return undefined;
    }
    let state = above;
    if ((node.isLod || node.isClippingGroup) && object.layers.mask & this.view.layers) {
      if (node.isClippingGroup) state = this.under(object, above);
      else if ((object as LOD).autoUpdate) (object as LOD).update(this.view.camera);
    }
    try {
      this.follow(node, state);
    } catch (error) {
      this.fail(node, error);
    }
    return state;
  }

  private follow(node: Node, state: RenderState): void {
    const { object, order } = node;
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
      mesh.order = order;
      if (mesh.update(state)) this.nodes.stamps.write(node.row, mesh.object, state, mesh);
      this.weight += mesh.weight;
      if (!mesh.isPlaced) this.unplaced[this.unplacedCount++] = mesh;
    } else if (node.kind !== 'none') {
      node.delegate ??= new Delegate(object, node.kind);
      node.delegate.order = order;
      node.delegate.update(state);
      this.delegates.push(node.delegate);
    }
  }

  private placeMeshes(): void {
    const { unplaced } = this;
    const { frame } = this.meshes;
    const { version } = frame;
    frame.follow(unplaced, this.weight);
    if (frame.version === version) {
      for (let i = 0; i < unplaced.length; i++) this.place(unplaced[i]);
    } else {
      // Those that stood still have moved within a frame that has.
      for (const { mesh } of this.nodes.inOrder)
        if (mesh && !mesh.hidden && !mesh.isPlaced) this.place(mesh);
    }
  }

  private place(mesh: MeshEntry): void {
    const node = this.nodes.inOrder[mesh.order];
    try {
      mesh.place();
      this.nodes.stamps.place(node.row, mesh.placed);
    } catch (error) {
      this.fail(node, error);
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

  private readonly release = (node: Node): void => {
    node.mesh?.release();
    this.nodes.stamps.erase(node.row);
    if (node.delegate) {
      this.outlineOf.get(node.delegate)?.release();
      this.outlineOf.delete(node.delegate);
    }
    node.mesh = node.delegate = undefined;
  };
}
