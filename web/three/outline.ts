/**
 * A `raycast` knows nothing of regions. For those, a second picker of the library gets triangles
 * that stand for each such object, made when a query first needs them.
 */
import { Vector3, type BufferGeometry, type Mesh, type Object3D, type Sprite } from 'three';
import { isReadable, watchAttribute } from './attributes.ts';
import type { Delegate } from './delegate.ts';
import { positionOf, type Drawable, type Range, type RenderState } from './draws.ts';
import { hasKnownTriangles, hasSeparateSegments, isDrawn, isWide } from './kinds.ts';
import { MeshEntry } from './mesh-entry.ts';
import { Primitives } from './primitives.ts';
import { isDrawable, Snapshot } from './snapshot.ts';
import type { Part, Store } from './store.ts';
import type { View } from './view.ts';

/** The width of the triangle that stands for a segment or a point, relative to its coordinates. */
const SLIVER = 2 ** -30;

/** Collects triangles in the world's space. */
class Soup {
  readonly positions: number[] = [];

  triangle(a: Vector3, b: Vector3, c: Vector3): void {
    const numbers = [a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z];
    if (isDrawable(numbers, 0, 9)) this.positions.push(...numbers);
  }

  segment(a: Vector3, b: Vector3): void {
    const width = SLIVER * Math.max(a.manhattanLength(), b.manhattanLength(), 1e-3);
    const end = a.equals(b) ? a.clone().setY(a.y + width) : b;
    const axis = Math.abs(end.x - a.x) > Math.abs(end.y - a.y) ? 1 : 0;
    this.triangle(a, end, a.clone().setComponent(axis, a.getComponent(axis) + width));
  }
}

/** The corners of a sprite, as its vertex shader places them. */
function addSprite(soup: Soup, { matrixWorld, center, material }: Sprite, view: View): void {
  const middle = new Vector3().setFromMatrixPosition(matrixWorld);
  const size = new Vector3().setFromMatrixScale(matrixWorld);
  if (view.isPerspective && !material.sizeAttenuation) size.multiplyScalar(view.depthOf(middle));
  const corner = (x: number, y: number) =>
    new Vector3(x - center.x, y - center.y, 0)
      .multiply(size)
      .applyAxisAngle(new Vector3(0, 0, 1), material.rotation)
      .applyMatrix4(view.world)
      .sub(view.eye)
      .add(middle);
  soup.triangle(corner(0, 0), corner(1, 0), corner(1, 1));
  soup.triangle(corner(0, 0), corner(1, 1), corner(0, 1));
}

function addPrimitives(soup: Soup, object: Object3D, geometry: BufferGeometry, ranges: Range[]) {
  const at = (element: number) =>
    new Vector3()
      .fromBufferAttribute(geometry.attributes.position, geometry.index?.getX(element) ?? element)
      .applyMatrix4(object.matrixWorld);

  for (const { start, count } of ranges) {
    const end = start + count;
    if ('isPoints' in object) {
      for (let i = start; i < end; i++) soup.segment(at(i), at(i));
    } else if (hasSeparateSegments(object)) {
      for (let i = start; i + 1 < end; i += 2) soup.segment(at(i), at(i + 1));
    } else if ('isLine' in object) {
      for (let i = start; i + 1 < end; i++) soup.segment(at(i), at(i + 1));
      if ('isLineLoop' in object && count > 2) soup.segment(at(end - 1), at(start));
    } else {
      for (let i = start; i + 2 < end; i += 3) soup.triangle(at(i), at(i + 1), at(i + 2));
    }
  }
}

export class Outline {
  private readonly snapshot = new Snapshot();
  private ids: number[] = [];
  private geometries: number[] = [];
  private mesh: MeshEntry | undefined;
  private readonly primitives: Primitives | undefined;

  constructor(
    private readonly store: Store<Part>,
    private readonly delegate: Delegate,
  ) {
    const { object, primitives } = delegate;
    this.primitives =
      primitives ?? (isWide(object) ? new Primitives(object as Drawable) : undefined);
  }

  update(view: View): void {
    try {
      this.follow(view);
    } catch (error) {
      this.release();
      throw error;
    }
  }

  release(): void {
    this.removeSoups();
    this.mesh?.release();
    this.mesh = undefined;
    // The next reading then differs from this empty one.
    this.snapshot.commit();
  }

  private follow(view: View): void {
    const { delegate, primitives, snapshot, store } = this;
    const { object } = delegate;
    primitives?.update();
    const { geometry } = primitives ?? (isDrawn(object) ? object : {});
    const hasVertices = geometry !== undefined && isReadable(positionOf(geometry));
    const isMesh = hasVertices && hasKnownTriangles(object);
    if (isMesh !== Boolean(this.mesh)) this.release();
    if (isMesh) {
      this.mesh ??= new MeshEntry(store, object as Mesh);
      this.mesh.update(delegate.state as RenderState);
      if (!this.mesh.isPlaced) this.mesh.place();
      this.mesh.order = delegate.order;
      return;
    }

    snapshot.add(delegate.version);
    snapshot.addAll(object.matrixWorld.elements);
    if ('isSprite' in object) {
      const { center, material } = object as Sprite;
      snapshot.addAll([center.x, center.y, material.rotation, material.sizeAttenuation]);
      snapshot.addAll([view.isPerspective, ...view.world.elements]);
    } else if (geometry) {
      watchAttribute(snapshot, positionOf(geometry));
      watchAttribute(snapshot, geometry.index);
    }
    if (!snapshot.commit()) return;

    this.removeSoups();
    for (const draw of delegate.draws) {
      const soup = new Soup();
      if ('isSprite' in object) {
        addSprite(soup, object as Sprite, view);
      } else if (hasVertices) {
        const ranges = draw.ranges.map((range) => primitives?.rangeOf(range) ?? range);
        addPrimitives(soup, object, geometry, ranges);
      } else if (delegate.kind === 'custom') {
        const origin = new Vector3().setFromMatrixPosition(object.matrixWorld);
        soup.segment(origin, origin);
      }
      if (soup.positions.length === 0) continue;
      const id = store.core.addGeometry({ positions: soup.positions });
      this.geometries.push(id);
      const part = { entry: delegate, clip: draw.clip, instanceId: () => undefined };
      this.ids.push(store.add({ geometry: id }, part));
    }
  }

  private removeSoups(): void {
    for (const id of this.ids) this.store.remove(id);
    for (const id of this.geometries) this.store.core.removeGeometry(id);
    this.ids = [];
    this.geometries = [];
  }
}
