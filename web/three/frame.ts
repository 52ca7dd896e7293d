/**
 * The space in which the library holds the meshes. It is the world's until most of the scene moves
 * as one rigid body, as on a turntable. Then the frame moves with that body, and the camera is moved
 * the other way, which costs the same however many meshes and instances there are.
 */
import { Matrix4, Vector4, type Ray } from 'three';
import type { Coefficients } from './clipping.ts';

/** What a few products of matrices may be off by, relative to their entries. */
const ROUNDING = 2 ** -44;

/** Moving fewer instances than this is quicker than moving the frame. */
const LEAST_WEIGHT = 8;

/** A frame that followed bodies parked far away would cost the rest of the scene its precision. */
const FARTHEST = 1e5;

export interface Body {
  /** Its `matrixWorld`. */
  readonly world: Matrix4;
  /** The matrix that the library has for it. */
  readonly placed: Matrix4;
  /** How many instances the library would have to move. */
  readonly weight: number;
}

const IDENTITY = new Matrix4();
const candidate = new Matrix4();
const rotation = new Matrix4();
const product = new Matrix4();

const reachOf = (m: readonly number[]) => Math.abs(m[12]) + Math.abs(m[13]) + Math.abs(m[14]);

/** Whether the affine product `a` × `b` is `c`, to within rounding. */
function isProduct(a: readonly number[], b: readonly number[], c: readonly number[]): boolean {
  for (let at = 0; at < 16; at += 4) {
    const x = b[at];
    const y = b[at + 1];
    const z = b[at + 2];
    const w = at === 12 ? 1 : 0;
    const error =
      Math.abs(a[0] * x + a[4] * y + a[8] * z + a[12] * w - c[at]) +
      Math.abs(a[1] * x + a[5] * y + a[9] * z + a[13] * w - c[at + 1]) +
      Math.abs(a[2] * x + a[6] * y + a[10] * z + a[14] * w - c[at + 2]);
    const size = Math.abs(x) + Math.abs(y) + Math.abs(z);
    // An infinite size leaves NaN, which fails too.
    if (!(error - ROUNDING * (at === 12 ? 2 * (size + reachOf(a)) : size) <= 0)) return false;
  }
  return true;
}

/** Only such a map keeps distances and sides as they are. */
function isRigid(matrix: Matrix4): boolean {
  const { elements } = rotation.copy(matrix).setPosition(0, 0, 0);
  product.copy(rotation).transpose();
  return isProduct(product.elements, elements, IDENTITY.elements) && matrix.determinant() > 0;
}

/** The body at which the running sum of weights passes `weight`. */
function bodyAt(bodies: readonly Body[], weight: number): Body {
  let at = 0;
  for (let sum = bodies[0].weight; sum <= weight; sum += bodies[at].weight) at++;
  return bodies[at];
}

export class Frame {
  readonly toWorld = new Matrix4();
  private readonly fromWorld = new Matrix4();
  /** Counts its moves. */
  version = 0;

  /** Moves with the bodies, if those that have moved outweigh the others and moved together. */
  follow(moved: readonly Body[], totalWeight: number): void {
    let weight = 0;
    for (let i = 0; i < moved.length; i++) weight += moved[i].weight;
    if (weight < LEAST_WEIGHT || 2 * weight <= totalWeight) return;

    // Two that agree are evidence enough: each body is checked as it is placed.
    for (let i = 0; i < 3; i++) {
      const one = bodyAt(moved, (weight * (1 + i)) / 4);
      const other = bodyAt(moved, (weight * (1 + ((i + 1) % 3))) / 4);
      candidate.copy(one.placed).invert().premultiply(one.world);
      if (!isRigid(candidate)) continue;
      if (!isProduct(candidate.elements, other.placed.elements, other.world.elements)) continue;

      if (reachOf(candidate.elements) > FARTHEST) return;
      this.toWorld.copy(candidate);
      this.fromWorld.copy(candidate).invert();
      this.version++;
      return;
    }
  }

  /** Brings `body.placed` up to date, and says whether that changed it. */
  place({ world, placed }: Body): boolean {
    if (this.version === 0) {
      placed.copy(world);
      return true;
    }
    if (isProduct(this.fromWorld.elements, world.elements, placed.elements)) return false;
    placed.multiplyMatrices(this.fromWorld, world);
    return true;
  }

  planes(inWorld: Coefficients[]): Coefficients[] {
    if (this.version === 0) return inWorld;
    product.copy(this.toWorld).transpose();
    return inWorld.map((plane) => new Vector4(...plane).applyMatrix4(product).toArray());
  }

  ray(inWorld: Ray): Ray {
    return this.version === 0 ? inWorld : inWorld.clone().applyMatrix4(this.fromWorld);
  }
}
