/** Makes of the library's hit the intersection that `Mesh.raycast` would give. */
import { Matrix4, Triangle, Vector2, Vector3, type Mesh } from 'three';
import type { Hit, Vec3 } from '../picker/types.ts';
import { isReadable, type Attribute } from './attributes.ts';
import { isBatched } from './instancing.ts';
import type { Placement } from './placement.ts';
import type { SceneIntersection } from './types.ts';

/** Gives the direction of the ray that reaches a point. */
export interface Rays {
  directionTo(point: Vector3, target: Vector3): Vector3;
}

const corners = [new Vector3(), new Vector3(), new Vector3()] as const;
const corner = new Vector3();
const direction = new Vector3();
const matrix = new Matrix4();

function mixUv(uv: Attribute, a: number, b: number, c: number, { x, y, z }: Vector3): Vector2 {
  return new Vector2(
    x * uv.getX(a) + y * uv.getX(b) + z * uv.getX(c),
    x * uv.getY(a) + y * uv.getY(b) + z * uv.getY(c),
  );
}

function normalAt(mesh: Mesh, posed: boolean, vertex: number): Vector3 {
  // Older versions give the normal at rest, whatever the pose.
  return posed && 'getVertexAttribute' in mesh
    ? mesh.getVertexAttribute('normal', vertex, corner)
    : corner.fromBufferAttribute(mesh.geometry.attributes.normal, vertex);
}

export function intersectionOf(hit: Hit, placement: Placement, rays: Rays): SceneIntersection {
  const { shape, draw } = placement;
  const object = placement.entry.object as Mesh;
  const { triangle = 0, instance = 0, offset } = hit;
  const weights = hit.weights as Vec3;
  const { first, indices, positions } = shape.triangles;

  for (let i = 0; i < 3; i++) corners[i].fromArray(positions, 3 * indices[3 * triangle + i]);
  const a = first + indices[3 * triangle];
  const b = first + indices[3 * triangle + 1];
  const c = first + indices[3 * triangle + 2];
  const start = shape.startOf(triangle);
  let { materialIndex } = draw.ranges[0];
  for (const range of draw.ranges) {
    if (start >= range.start && start < range.start + range.count) ({ materialIndex } = range);
  }
  const faceNormal = Triangle.getNormal(corners[0], corners[1], corners[2], new Vector3());
  const barycoord = new Vector3(weights[0], weights[1], weights[2]);
  const point = new Vector3(hit.point[0], hit.point[1], hit.point[2]);

  const { frame } = placement.store;
  if (frame.version > 0) point.applyMatrix4(frame.toWorld);

  const found: SceneIntersection = {
    distance: hit.distance,
    point,
    object,
    face: { a, b, c, normal: faceNormal, materialIndex },
    faceIndex: Math.floor(start / 3),
    barycoord,
  };
  const { uv, uv1, normal } = shape.geometry.attributes;
  if (isReadable(uv)) found.uv = mixUv(uv, a, b, c, barycoord);
  if (isReadable(uv1)) found.uv1 = mixUv(uv1, a, b, c, barycoord);
  if (isReadable(normal) && shape.geometry === object.geometry) {
    const posed = shape.pose !== undefined;
    found.normal = new Vector3()
      .addScaledVector(normalAt(object, posed, a), barycoord.x)
      .addScaledVector(normalAt(object, posed, b), barycoord.y)
      .addScaledVector(normalAt(object, posed, c), barycoord.z);
    // three.js leaves it in the geometry's space, and turns it to face the ray.
    rays.directionTo(point, direction);
    direction.transformDirection(placement.matrixAt(instance, matrix).invert());
    if (found.normal.dot(direction) > 0) found.normal.negate();
  }
  const id = placement.instanceId(instance);
  if (id !== undefined) found[isBatched(object) ? 'batchId' : 'instanceId'] = id;
  if (offset) found.offset = offset;
  return found;
}
