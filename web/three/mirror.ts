/** Walks the scene as the renderer does, and keeps an entry for each object that can be picked. */
import type { LOD, Mesh, Object3D, Scene } from 'three';
import type { Picker } from '../picker/types.ts';
import { drawnPlane, type Clipper, type Coefficients } from './clipping.ts';
import { Delegate } from './delegate.ts';
import type { RenderState } from './draws.ts';
import { isAffine, kindOf, type Kind } from './kinds.ts';
import { MeshEntry } from './mesh-entry.ts';
import { Outline } from './outline.ts';
import type { Placement } from './placement.ts';
import { Store, type Part } from './store.ts';
import type { ClippingRenderer } from './types.ts';
import type { View } from './view.ts';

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
  delegate: Delegate | undefined;
}

function failure(object: Object3D, cause: unknown): Error {
  const name = object.name ? JSON.stringify(object.name) : `with id ${String(object.id)}`;
  const reason = cause instanceof Error ? cause.message : String(cause);
  const Type = cause instanceof RangeError ? RangeError : TypeError;
  return new Type(`The ${object.type} ${name} cannot be picked. ${reason}`, { cause });
}

export class SceneMirror {
  readonly meshes: Store<Placement>;
  readonly outlines: Store<Part>;
  /** The visible objects that three.js is asked about. */
  readonly delegates: Delegate[] = [];
  /** The renderer's clipping planes. */
  planes: Coefficients[] = [];

  private readonly nodes = new Map<Object3D, Node>();
  private readonly outlineOf = new Map<Delegate, Outline>();
  private walk = 0;
  private visited = 0;
  private error: Error | undefined;

  constructor(
    private readonly scene: Object3D,
    private readonly renderer: ClippingRenderer | undefined,
    readonly view: View,
    outlines: Picker,
  ) {
    this.meshes = new Store(view.core);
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
    for (let above = scene.parent; above; above = above.parent) visible &&= above.visible;
    this.walk++;
    this.visited = this.delegates.length = 0;
    this.visit(scene, visible, {
      mirrored: view.mirrored,
      overrideMaterial: (scene as Partial<Scene>).overrideMaterial ?? null,
      materialsClip: !renderer || renderer.localClippingEnabled === true,
      clippingGroups: [],
    });
    if (this.nodes.size > this.visited) this.sweep();

    const { error } = this;
    this.error = undefined;
    if (error) throw error;
  }

  /** Readies `outlines` for a query about these. */
  outline(delegates: readonly Delegate[]): void {
    this.view.inform(this.outlines.core);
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

  private visit(object: Object3D, parentVisible: boolean, above: RenderState): void {
    const node = this.nodes.get(object) ?? this.addNode(object);
    node.walk = this.walk;
    const order = this.visited++;
    const visible = parentVisible && object.visible;
    let state = above;

    if (!visible) {
      node.mesh?.setHidden(true);
      if (node.delegate) this.release(node);
    } else {
      const { camera } = this.view;
      const drawn = (object.layers.mask & this.view.layers) !== 0;
      if (node.isLod && drawn && (object as LOD).autoUpdate) (object as LOD).update(camera);
      if (node.isClippingGroup && drawn) state = this.under(object, above);
      try {
        this.follow(node, state, order);
      } catch (error) {
        this.release(node);
        this.error ??= failure(object, error);
      }
    }
    for (const child of object.children) this.visit(child, visible, state);
  }

  private follow(node: Node, state: RenderState, order: number): void {
    const { object } = node;
    const { raycast } = object as { raycast: unknown };
    const affine = isAffine(object);
    if (raycast !== node.raycast || affine !== node.affine) {
      const kind = kindOf(object);
      if (kind !== node.kind) this.release(node);
      Object.assign(node, { raycast, affine, kind });
    }
    if (node.kind === 'mesh') {
      node.mesh ??= new MeshEntry(this.meshes, object as Mesh);
      node.mesh.order = order;
      node.mesh.update(state);
    } else if (node.kind !== 'none') {
      node.delegate ??= new Delegate(object, node.kind);
      node.delegate.order = order;
      node.delegate.update(state);
      this.delegates.push(node.delegate);
    }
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
      delegate: undefined,
    };
    this.nodes.set(object, node);
    return node;
  }

  private sweep(): void {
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
    node.mesh = node.delegate = undefined;
  }
}
