/**
 * An object's `raycast`, shown only the primitives in a narrow beam round the ray. The trees say
 * which those are, and three.js tests them, so every field is as it would be.
 */
import { Box3, Matrix4, Mesh, Ray, Sphere, Vector3 } from 'three';
import type { BufferGeometry, Intersection, Raycaster } from 'three';
import type { Picker } from '../picker/types.ts';
import { Side } from '../wasm/common.ts';
import { isEmpty } from './box.ts';
import { copyWith } from './copy.ts';
import { isBatched } from './instancing.ts';
import { isAffine, LAYOUTS } from './kinds.ts';
import { Model, type Part } from './model.ts';
import { thresholdOf } from './quick-miss.ts';
import { freeTrees, Store, type Piece, type Trees } from './store.ts';
import { rangesOf, type Range } from './vertices.ts';

/** Testing this many elements is quicker than asking a tree. */
const FEW_ELEMENTS = 96;

/** The beam is wider than the ray by this share of the coordinates, which covers all rounding. */
const MARGIN = 2 ** -21;

const UNBOUNDED = { boundingSphere: new Sphere(new Vector3(), 1e100), boundingBox: null };
const UNSTYLED = { side: Side.both, size: 0, sizing: 0, factor: 0, units: 0, hasHoles: false };
const [IDENTITY, PLAIN_MESH] = [new Matrix4(), new Mesh()];
const [ray, box, view, projection] = [new Ray(), new Box3(), new Matrix4(), new Matrix4()];

/** Some of a part's elements, for one of its instances and materials. */
interface Candidate extends Range {
  piece: Pick<Piece, 'part'> & Partial<Piece>;
  place: number;
  id: number;
}

/** Has three.js test the candidates, on a copy of the object that has no bounds to go stale. */
function test(model: Model, candidates: Candidate[], raycaster: Raycaster, hits: Intersection[]) {
  const { object, instancing } = model;
  const geometry = copyWith(model.geometry, UNBOUNDED);
  const own = { geometry, material: object.material, matrixWorld: object.matrixWorld.clone() };
  const standIn = copyWith(instancing ? PLAIN_MESH : object, { ...own, ...UNBOUNDED });
  for (const { start, end, piece, place, id } of candidates) {
    const [{ materialIndex }, { instances }] = [piece, piece.part];
    geometry.drawRange = { start, count: end - start };
    if (materialIndex !== undefined) geometry.groups = [{ ...geometry.drawRange, materialIndex }];
    if (instances)
      own.matrixWorld.fromArray(instances.matrices, 16 * place).premultiply(object.matrixWorld);
    const from = hits.length;
    standIn.raycast(raycaster, hits);
    for (const hit of hits.slice(from)) {
      hit.object = object;
      if (instances) hit[isBatched(object) ? 'batchId' : 'instanceId'] = id;
    }
  }
}

export class Beam {
  private readonly store: Store<Piece>;
  private readonly models = new WeakMap<Mesh, Model>();
  private readonly watched = new WeakSet<Model>();
  private readonly gone = new FinalizationRegistry<[Trees, number?]>((held) => freeTrees(...held));
  private readonly onDispose = ({ target }: { target: BufferGeometry }) =>
    freeTrees(this.store.treesOf(target));

  constructor(core: Picker) {
    this.store = new Store(core);
    core.setViewport({ width: 2, height: 2 });
  }

  /** False leaves the object to three.js. */
  raycast(object: Mesh, raycaster: Raycaster, hits: Intersection[]): boolean {
    let model = this.models.get(object);
    if (!model || model.isOutdated) this.models.set(object, (model = new Model(object, false)));
    // The addons' `Wireframe` draws lines and is hit as a mesh. three-mesh-bvh heeds no range.
    const { geometry, vertices, drawsNothing, isStock } = model;
    if (drawsNothing || !isStock || vertices.isWide || 'boundsTree' in geometry) return false;
    const { matrixWorld } = object;
    if (!isAffine(matrixWorld) || matrixWorld.determinant() === 0) return false;
    model.refresh(false);

    ray.copy(raycaster.ray).applyMatrix4(view.copy(matrixWorld).invert());
    const threshold = thresholdOf(object, raycaster);
    let reach = 0;
    const reaches = ({ box: bounds }: Part) => {
      if (isEmpty(bounds)) return false;
      const { min, max } = box.setFromArray(bounds);
      reach = Math.max(reach, ray.origin.length() + min.length() + max.length() + threshold);
      return ray.intersectsBox(box.expandByScalar(threshold + MARGIN * reach));
    };
    if (!model.parts.some(reaches)) return !model.problem;
    model.refresh(true);
    const parts = model.parts.filter(reaches);
    // The library has limits that three.js has not.
    if (!(reach > 1e-6 && reach < 1e14)) return false;
    const candidates = this.candidatesIn(model, parts, threshold + MARGIN * reach, 2 * reach);
    if (!model.problem && candidates.length > 0) test(model, candidates, raycaster, hits);
    return !model.problem;
  }

  /** In the order in which three.js would meet them. */
  private candidatesIn(model: Model, parts: Part[], half: number, length: number): Candidate[] {
    const { object, geometry, topology, instancing } = model;
    const { range } = model.vertices;
    // A range of a loop is a loop of its own, so three.js must see it whole.
    if (!instancing && (range.end - range.start <= FEW_ELEMENTS || topology === 'loop')) {
      return parts.map((part) => ({ ...range, piece: { part }, place: 0, id: 0 }));
    }
    const hasGroups = topology === 'triangles' && Array.isArray(object.material);
    const indices = hasGroups
      ? geometry.groups.map((group) => group.materialIndex ?? 0)
      : [undefined];
    const pieces = [...new Set(indices)].flatMap((materialIndex) =>
      parts.map((part): Piece => {
        const ranges = rangesOf(geometry, part.range, materialIndex);
        return { part, topology, ranges, materialIndex, matrix: IDENTITY, ...UNSTYLED };
      }),
    );
    this.watch(model);

    // The beam is the whole view of an orthographic camera that looks along the ray.
    const up = Math.abs(ray.direction.y) < 0.9 ? new Vector3(0, 1, 0) : new Vector3(1, 0, 0);
    view.identity().lookAt(new Vector3(), ray.direction, up).setPosition(ray.origin).invert();
    projection.makeOrthographic(-half, half, half, -half, -half, length);
    this.store.core.setCamera({ view, projection });
    const candidates: Candidate[] = [];
    const found = this.store.stage(pieces, () =>
      this.store.select([0, 0, 2, 2], { primitives: true }),
    );
    for (const { piece, place, id = 0, primitives } of found) {
      for (const primitive of primitives) {
        const start = piece.tree.starts[primitive];
        candidates.push({ start, end: start + LAYOUTS[topology].size, piece, place, id });
      }
    }
    return candidates.sort((a, b) => a.id - b.id || a.start - b.start);
  }

  /** Frees the trees when the geometry is disposed or collected, and an object's own with it. */
  private watch(model: Model): void {
    const { geometry, serial } = model;
    const trees = this.store.treesOf(geometry);
    if (!this.watched.has(model)) this.gone.register(model, [trees, serial]);
    this.watched.add(model);
    if (geometry.hasEventListener('dispose', this.onDispose)) return;
    geometry.addEventListener('dispose', this.onDispose);
    this.gone.register(geometry, [trees]);
  }
}
