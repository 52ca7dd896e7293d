/** The bounds of every body, as the cubes of a picker of their own: it says what a query can reach. */
import { Box3, Matrix4, type Ray } from 'three';
import { MAX_COORDINATE } from '../picker/checks.ts';
import type { Numbers, Picker } from '../picker/types.ts';
import { isEmpty, padded } from './box.ts';
import type { Body, Entry } from './entry.ts';
import { LEAST_SIZE } from './sizes.ts';

/** A cube that has moved is larger than its box by this share, so that a small move leaves it be. */
const SLACK = 1 / 8;

const [box3, { elements: matrix }] = [new Box3(), new Matrix4()];

export class BroadPhase {
  /** The lines, points and sprites. */
  readonly thin = new Set<Entry>();
  /** By their cubes' ids. */
  private readonly bodies: (Body | undefined)[] = [];

  constructor(private readonly core: Picker) {}

  /** Follows a body's bounds, and says whether they are within the library's limit. */
  place(body: Body): boolean {
    const [{ world, cube, model }, { pad }] = [body, body.model];
    const size = Math.max(world[3] - world[0], world[4] - world[1], world[5] - world[2]) + 2 * pad;
    let [fits, reach] = [cube !== undefined, 0];
    for (let i = 0; i < 6; i++) {
      const room = ((cube?.box[i] ?? 0) - world[i]) * (i < 3 ? -1 : 1) - pad;
      fits &&= room >= 0 && room <= 2 * SLACK * size;
      reach = Math.max(reach, Math.abs(world[i]));
    }
    if (fits) return true;
    if (!(reach <= MAX_COORDINATE / 2)) return (this.erase(body), isEmpty(world));

    // The least slack keeps a flat box from being singular, and covers rounding.
    const slack = pad + size * (cube ? SLACK : 1e-6) + 1e-14 * reach + 1e-20;
    const box = padded(world, Math.min(slack, MAX_COORDINATE / 4));
    for (let axis = 0; axis < 3; axis++) {
      matrix[5 * axis] = (box[axis + 3] - box[axis]) / 2;
      matrix[12 + axis] = (box[axis + 3] + box[axis]) / 2;
    }
    if (cube) this.core.updateCube(cube.id, { matrix });
    body.cube = { id: cube?.id ?? this.core.addCube({ matrix }), box };
    this.bodies[body.cube.id] = body;
    if (model.isThin && !cube) this.thin.add(model);
    return true;
  }

  remove(entry: Entry): void {
    for (const body of entry.parts) this.erase(body);
    this.thin.delete(entry);
  }

  inRegion(xy: Numbers): Body[] {
    return [...this.core.pickRegion(xy).cubes].map((id) => this.bodies[id] as Body);
  }

  /** The bodies that may be drawn within `radius` pixels of a rectangle. */
  near([x0, y0, x1, y1]: number[], radius: number): Body[] {
    const by = radius + LEAST_SIZE / 2;
    return this.inRegion([x0 - by, y0 - by, x1 + by, y1 + by]);
  }

  meshesAlong({ origin, direction }: Ray): Body[] {
    const hits = this.core.pickRayAll(origin, direction);
    return hits.map(({ id }) => this.bodies[id] as Body).filter(({ model }) => !model.isThin);
  }

  /** The lines, points and sprites that may come within `threshold` of a ray. */
  thinAlong(ray: Ray, threshold: number): Body[] {
    const isNear = ({ cube }: Body) =>
      cube && ray.intersectsBox(box3.setFromArray(cube.box).expandByScalar(threshold));
    return [...this.thin].flatMap(({ parts }) => parts.filter(isNear));
  }

  private erase(body: Body): void {
    if (!body.cube) return;
    this.core.removeCube(body.cube.id);
    body.cube = this.bodies[body.cube.id] = undefined;
  }
}
