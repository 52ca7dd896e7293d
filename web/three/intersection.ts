/** Makes of the library's hit the intersection that the object's `raycast` would give. */
import { BufferGeometry, Line, Matrix4, Raycaster, Triangle, Vector2, Vector3 } from 'three';
import type { Ray } from 'three';
import type { Hit } from '../picker/types.ts';
import { isReadable, type Attribute } from './attributes.ts';
import { textureAlpha } from './cutout.ts';
import type { Draw, Query } from './draws.ts';
import { isBatched } from './instancing.ts';
import { pixelsAt } from './sizes.ts';
import type { Staged } from './store.ts';
import type { SceneIntersection } from './types.ts';

const [triangle, scratch, toLocal] = [new Triangle(), new Vector3(), new Matrix4()];

/** A line's `index` is the segment's first vertex in older versions, and its place in newer ones. */
const SAMPLE = new BufferGeometry().setFromPoints([new Vector3(), new Vector3(1)]).setIndex([1, 0]);
const LINES_COUNT_VERTICES = new Raycaster().intersectObject(new Line(SAMPLE))[0].index === 1;

const vertexAt = ({ entry }: Draw, element: number) => entry.vertices.indices?.[element] ?? element;

export const primitiveOf = (hit: Hit): number => hit.triangle ?? hit.segment ?? hit.vertex ?? 0;

/** The `faceIndex` or `index` of one of the library's primitives. */
export function numberOf(draw: Staged<Draw>, primitive: number): number {
  const start = draw.tree.starts[primitive];
  if (draw.entry.topology === 'triangles') return Math.floor(start / 3);
  if ('isLineSegments2' in draw.entry.object) return start / 2;
  return draw.topology === 'points' || LINES_COUNT_VERTICES ? vertexAt(draw, start) : start;
}

/** Something of the vertices, at a place on a face or at a point. */
function mix({ face, barycoord, index = 0 }: SceneIntersection, read: (vertex: number) => Vector3) {
  if (!face || !barycoord) return read(index).clone();
  const sum = read(face.a).clone().multiplyScalar(barycoord.x);
  return sum.addScaledVector(read(face.b), barycoord.y).addScaledVector(read(face.c), barycoord.z);
}

/** Older versions give an attribute at rest, whatever the pose. */
function attributeAt(found: SceneIntersection, { entry }: Draw, name: string) {
  const { object, isPosed, instancing, geometry } = entry;
  const attribute = geometry.attributes[name] as Attribute | undefined;
  if (!isReadable(attribute) || geometry !== object.geometry) return undefined;
  if (isPosed && !instancing && 'getVertexAttribute' in object) {
    return mix(found, (vertex) => object.getVertexAttribute(name, vertex, scratch));
  }
  return mix(found, (vertex) => scratch.fromBufferAttribute(attribute, vertex));
}

function uvAt(found: SceneIntersection, draw: Draw, channel: number): Vector2 | undefined {
  const uv = attributeAt(found, draw, channel > 0 ? `uv${String(channel)}` : 'uv');
  return uv && new Vector2(uv.x, uv.y);
}

function addFace(found: SceneIntersection, hit: Hit, draw: Staged<Draw>, ray: Ray): void {
  const [{ part, tree, materialIndex = 0 }, { instance = 0 }] = [draw, hit];
  const start = tree.starts[primitiveOf(hit)];
  const [a, b, c] = [0, 1, 2].map((corner) => vertexAt(draw, start + corner));
  [triangle.a, triangle.b, triangle.c].forEach((at, i) =>
    at.fromArray(tree.positions, 3 * [a, b, c][i]),
  );
  if (part.instances) toLocal.fromArray(part.instances.matrices, 16 * instance);
  (part.instances ? toLocal.premultiply(draw.matrix) : toLocal.copy(draw.matrix)).invert();

  found.face = { a, b, c, normal: triangle.getNormal(new Vector3()), materialIndex };
  found.faceIndex = Math.floor(start / 3);
  found.barycoord = new Vector3(...(hit.weights ?? []));
  const local = scratch.copy(found.point).applyMatrix4(toLocal);
  if (draw.topology === 'wireframe') triangle.getBarycoord(local, found.barycoord);
  const [uv, uv1] = [uvAt(found, draw, 0), uvAt(found, draw, 1)];
  const normal = attributeAt(found, draw, 'normal');
  if (uv) found.uv = uv;
  if (uv1) found.uv1 = uv1;
  // three.js leaves it in the geometry's space, and turns it to face the ray.
  const direction = scratch.copy(ray.direction).transformDirection(toLocal);
  if (normal) found.normal = normal.dot(direction) > 0 ? normal.negate() : normal;
  const id = part.instances?.idAt(instance);
  if (id !== undefined) found[isBatched(found.object) ? 'batchId' : 'instanceId'] = id;
}

export function intersectionOf(hit: Hit, draw: Staged<Draw>, ray: Ray): SceneIntersection {
  const { object, isSprite, topology } = draw.entry;
  const point = new Vector3(...hit.point);
  let found: SceneIntersection = { distance: hit.distance, point, object };
  if (topology === 'triangles') {
    addFace(found, hit, draw, ray);
    if (isSprite) found = { distance: hit.distance, point, uv: found.uv, face: null, object };
  } else {
    const index = numberOf(draw, primitiveOf(hit));
    const distance = scratch.subVectors(point, ray.origin).dot(ray.direction);
    Object.assign(found, { distance, index, face: null, faceIndex: null, barycoord: null });
  }
  if (topology === 'points') {
    found.point = ray.at(found.distance, new Vector3());
    found.distanceToRay = found.point.distanceTo(point) / (draw.matrix.getMaxScaleOnAxis() || 1);
  }
  if (hit.offset) found.offset = hit.offset;
  return found;
}

/** Whether `alphaTest` discards the fragment. A point without uv has its texture across its square. */
export function isDiscarded(
  { found, hit, draw }: { found: SceneIntersection; hit: Hit; draw: Draw },
  { mirror }: Query,
  pixel?: Pick<Vector2, 'x' | 'y'>,
): boolean {
  const { material, topology, entry } = draw;
  const color = entry.geometry.attributes.color as Attribute | undefined;
  const hasAlpha = material.vertexColors && isReadable(color) && color.itemSize === 4;
  const alpha = hasAlpha ? mix(found, (vertex) => scratch.setScalar(color.getW(vertex))).x : 1;
  function uvOf(channel: number): Vector2 | undefined {
    const uv = (channel === 0 ? found.uv : undefined) ?? uvAt(found, draw, channel);
    if (uv || topology !== 'points' || found.offset || !pixel) return uv;
    const { x, y } = mirror.store.core.project(hit.point);
    const size = pixelsAt(new Vector3(...hit.point), draw, mirror.view);
    return new Vector2(pixel.x - x, y - pixel.y).divideScalar(size).addScalar(0.5);
  }
  return material.opacity * alpha * textureAlpha(material, uvOf) < material.alphaTest;
}
