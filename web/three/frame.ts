/**
 * The space in which the library holds the meshes. It is the world's until most of the scene moves
 * as one rigid body, as on a turntable. Then the frame moves with that body, and the camera is moved
 * the other way, which costs the same however many meshes and instances there are.
 */
import { Matrix4, Vector4, type Ray } from 'three';
import type { Coefficients } from './clipping.ts';
import { isProduct, reachOf, sameMatrix } from './matrices.ts';

/** Moving fewer instances than this is quicker than moving the frame. */
const LEAST_WEIGHT = 8;

/** A frame that followed bodies parked far away would cost the rest of the scene its precision. */
const FARTHEST = 1e5;

export interface Body {
  /** Its `matrixWorld`, which the user may change between updates. */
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

/** Only such a map keeps distances and sides as they are. */
function isRigid(matrix: Matrix4): boolean {
  const { elements } = rotation.copy(matrix).setPosition(0, 0, 0);
  product.copy(rotation).transpose();
  return (
    isProduct({ elements: product.elements, reach: 0 }, elements, IDENTITY.elements) &&
    matrix.determinant() > 0
  );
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
  private readonly back = { elements: this.fromWorld.elements, reach: 0 };
  /** The body that it has moved with in this update. */
  private leader: Body | undefined;
  /** Counts its moves. */
  version = 0;

  /**
   * Begins an update with the guess that the motion goes on, so that one walk can check every body.
   * If the leader has gone its own way, `follow()` brings the frame back to the others.
   */
  keepUp(): void {
    const { leader } = this;
    this.leader = undefined;
    if (leader) this.moveWith(leader, leader);
  }

  /** Moves with the bodies, if those that have moved in it outweigh the others and moved together. */
  follow(moved: readonly Body[], totalWeight: number): void {
    let weight = 0;
    for (let i = 0; i < moved.length; i++) weight += moved[i].weight;
    if (2 * weight < totalWeight) return;
    this.leader = undefined;
    if (weight < LEAST_WEIGHT || 2 * weight === totalWeight) return;

    // Two that agree are evidence enough: each body is checked as it is placed.
    for (let i = 0; i < 3; i++) {
      const quarter = weight / 4;
      const witness = bodyAt(moved, quarter * (1 + ((i + 1) % 3)));
      if (this.moveWith(bodyAt(moved, quarter * (1 + i)), witness)) return;
    }
  }

  /** Whether a body with this `matrixWorld` is where the 16 numbers from `at` on placed it. */
  holds({ elements }: Matrix4, placed: readonly number[], at = 0): boolean {
    return this.version === 0
      ? sameMatrix(elements, placed, at)
      : isProduct(this.back, elements, placed, at);
  }

  /** Brings `placed` up to date. */
  place({ world, placed }: Body): void {
    if (this.version === 0) placed.copy(world);
    else placed.multiplyMatrices(this.fromWorld, world);
  }

  /** The body's `matrixWorld` as of the last update. */
  worldOf({ placed }: Body, target: Matrix4): Matrix4 {
    target.copy(placed);
    return this.version === 0 ? target : target.premultiply(this.toWorld);
  }

  planes(inWorld: Coefficients[]): Coefficients[] {
    if (this.version === 0) return inWorld;
    product.copy(this.toWorld).transpose();
    return inWorld.map((plane) => new Vector4(...plane).applyMatrix4(product).toArray());
  }

  ray(inWorld: Ray): Ray {
    return this.version === 0 ? inWorld : inWorld.clone().applyMatrix4(this.fromWorld);
  }

  /** Makes `body` the leader, if it has made a rigid move and `witness` the same. */
  private moveWith(body: Body, witness: Body): boolean {
    if (this.holds(body.world, body.placed.elements)) return false;
    const { elements } = candidate.copy(body.placed).invert().premultiply(body.world);
    if (!isRigid(candidate) || reachOf(elements) > FARTHEST) return false;
    const reach = reachOf(elements) + Math.min(reachOf(body.placed.elements), FARTHEST);
    if (!isProduct({ elements, reach }, witness.placed.elements, witness.world.elements))
      return false;
    this.toWorld.copy(candidate);
    this.fromWorld.copy(candidate).invert();
    this.back.reach = reach;
    this.leader = body;
    this.version++;
    return true;
  }
}
