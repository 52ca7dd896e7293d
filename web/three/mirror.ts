/** Walks the scene as the renderer does, and keeps each object's bounds in the broad phase. */
import { Raycaster, type LOD, type Mesh, type Object3D } from 'three';
import type { Picker, Viewport } from '../picker/types.ts';
import { BroadPhase } from './broad-phase.ts';
import { Entry, type Body } from './entry.ts';
import { freeTrees, Store, type Piece } from './store.ts';
import type { View } from './view.ts';

export class SceneMirror<P extends Piece = Piece> {
  readonly store: Store<P>;
  readonly broadPhase: BroadPhase;
  readonly params = { ...new Raycaster().params, Line: { threshold: 0 }, Points: { threshold: 0 } };
  /** What `onError` has yet to hear. */
  readonly failures: [Error, Object3D][] = [];
  /** The objects that show, and answer for themselves. */
  asked: Entry[] = [];

  private readonly entries = new Map<Object3D, Entry>();
  private readonly named = new WeakSet<Object3D>();
  /** As the last walk met them, and those that have lost their place there and may be gone. */
  private readonly inOrder: Entry[] = [];
  private readonly displaced: Entry[] = [];
  private visited = 0;

  constructor(
    readonly scene: Object3D,
    readonly view: View,
    trees: Picker,
    bounds: Picker,
  ) {
    this.store = new Store(trees);
    this.broadPhase = new BroadPhase(bounds);
  }

  /** Names an object that cannot be picked, once. */
  report({ object, problem }: Entry, cause = problem as Error): void {
    if (this.named.has(object)) return;
    this.named.add(object);
    const name = object.name ? JSON.stringify(object.name) : `with id ${String(object.id)}`;
    const message = `The ${object.type} ${name} cannot be picked. ${cause.message}`;
    const Type = cause instanceof RangeError ? RangeError : TypeError;
    this.failures.push([new Type(message, { cause }), object]);
  }

  update(): void {
    const { scene, inOrder } = this;
    if (scene.matrixWorldAutoUpdate) {
      scene.parent?.updateWorldMatrix(true, false);
      scene.updateMatrixWorld(scene.parent !== null);
    }
    this.view.update(scene);

    let shows = true;
    for (let above = scene.parent; above; above = above.parent) shows &&= above.visible !== false;
    [this.visited, this.asked] = [0, []];
    this.visit([scene], shows);
    const missed = this.displaced.splice(0).concat(inOrder.splice(this.visited));
    this.drop(missed.filter((entry) => inOrder[entry.order] !== entry));
  }

  setViewport(viewport: Viewport): void {
    this.view.setViewport(viewport);
    for (const entry of this.broadPhase.thin) if (entry.measure(this.view)) this.place(entry.parts);
  }

  /** This runs for every object, and loops by index, which is much quicker for short arrays. */
  private visit(objects: readonly Object3D[], isUnderShown: boolean): void {
    const { inOrder, view } = this;
    for (let i = 0; i < objects.length; i++) {
      const object = objects[i] as Mesh & Partial<Pick<LOD, 'isLOD' | 'autoUpdate' | 'update'>>;
      const order = this.visited++;
      let entry = inOrder[order] as Entry | undefined;
      if (entry?.object !== object || entry.isOutdated) entry = this.enter(object, order);
      entry.order = order;
      // As to the renderer, nothing but `false` hides an object.
      const shows = (entry.shows = isUnderShown && object.visible !== false);
      if (shows && !entry.isInert) {
        const bodies = entry.follow(view);
        if (bodies.length > 0) this.place(bodies);
        if (entry.isAsked) this.asked.push(entry);
      }
      if (shows && object.isLOD && object.autoUpdate && object.layers.test(view.camera.layers))
        object.update?.(view.camera);
      const { children } = object;
      if (children.length > 0) this.visit(children, shows);
    }
  }

  private enter(object: Mesh, order: number): Entry {
    const { entries, inOrder } = this;
    if (entries.get(object)?.isOutdated !== false) entries.set(object, new Entry(object));
    if (order < inOrder.length) this.displaced.push(inOrder[order]);
    return (inOrder[order] = entries.get(object) as Entry);
  }

  /** They are all of one entry. */
  private place(bodies: readonly Body[]): void {
    const entry = bodies[0].model;
    if (entry.problem && !entry.isAsked) this.report(entry);
    for (const body of bodies) {
      if (this.broadPhase.place(body)) continue;
      this.report(entry, new RangeError('It is too far away. Keep it within 5e14 of the origin.'));
    }
  }

  private drop(gone: readonly Entry[]): void {
    let used: Set<unknown> | undefined;
    for (const entry of gone) {
      const { geometry, object, serial } = entry;
      if (this.entries.get(object) === entry) this.entries.delete(object);
      this.broadPhase.remove(entry);
      const trees = this.store.treesOf(geometry);
      if (trees.size > 0) used ??= new Set(this.inOrder.map((other) => other.geometry));
      freeTrees(trees, used?.has(geometry) ? serial : undefined);
    }
  }
}
