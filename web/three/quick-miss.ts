/**
 * Most calls of a raycaster miss, and must cost no more than three.js's test of a bounding sphere.
 * This is that test, with a sphere that follows the vertices.
 */
import { Box3, Line, Mesh, Points, Sphere, Vector3 } from 'three';
import type { BufferAttribute, Raycaster } from 'three';
import { isReadable } from './attributes.ts';

const [OF_MESH, OF_LINE, OF_POINTS] = [Mesh, Line, Points].map(
  ({ prototype }) => (prototype as { raycast: unknown }).raycast,
);

type Positions = BufferAttribute & { data?: { version: number } };
const known = new WeakMap<Positions, { data: unknown; version: number; sphere: Sphere }>();

const vertex = new Vector3();

const dot = (m: number[], a: number, b: number) =>
  m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];

/** In the object's space. Versions differ in which scale they divide by. */
export function thresholdOf(object: Mesh, { params }: Raycaster): number {
  if ((object as Partial<Mesh>).isMesh) return 0;
  const { x, y, z } = object.scale;
  const scale = Math.min(object.matrixWorld.getMaxScaleOnAxis(), Math.abs(x + y + z) / 3);
  return Math.abs(('isPoints' in object ? params.Points : params.Line).threshold) / scale;
}

/** Whether the ray misses a sphere of the object's own space. No matrix has to be inverted. */
function passesBy(sphere: Sphere, object: Mesh, raycaster: Raycaster): boolean {
  const { origin, direction } = raycaster.ray;
  const [{ center }, m] = [sphere, object.matrixWorld.elements];
  const radius = 1.001 * sphere.radius + thresholdOf(object, raycaster);
  const x = m[0] * center.x + m[4] * center.y + m[8] * center.z + m[12] - origin.x;
  const y = m[1] * center.x + m[5] * center.y + m[9] * center.z + m[13] - origin.y;
  const z = m[2] * center.x + m[6] * center.y + m[10] * center.z + m[14] - origin.z;
  const along = x * direction.x + y * direction.y + z * direction.z;
  const gap = (x * x + y * y + z * z) * (1 - 1e-12) - (along * along) / direction.lengthSq();
  // A shear stretches some direction by more than it does any axis.
  const shear = Math.abs(dot(m, 0, 4)) + Math.abs(dot(m, 4, 8)) + Math.abs(dot(m, 8, 0));
  const stretch = Math.max(dot(m, 0, 0), dot(m, 4, 4), dot(m, 8, 8)) + shear;
  return gap > stretch * radius * radius && m[15] === 1;
}

function sphereOf(position: Positions): Sphere {
  const { data } = position;
  const [last, { version }] = [known.get(position), data ?? position];
  if (last?.version === version && last.data === data) return last.sphere;
  const sphere = new Sphere(
    new Box3().setFromBufferAttribute(position).getCenter(new Vector3()),
    0,
  );
  for (let i = 0; i < position.count; i++) {
    const distance = vertex.fromBufferAttribute(position, i).distanceTo(sphere.center);
    sphere.radius = Math.max(sphere.radius, distance);
  }
  known.set(position, { data, version, sphere });
  return sphere;
}

/** It keeps nothing for the object. False leaves the question open, as for what is posed or instanced. */
export function isPlainMiss(object: Mesh, raycaster: Raycaster): boolean {
  const { raycast } = object as { raycast: unknown };
  const isThin = raycast === OF_LINE || raycast === OF_POINTS;
  if (!isThin && (raycast !== OF_MESH || object.morphTargetInfluences)) return false;
  const { position } = object.geometry.attributes;
  return isReadable(position) && passesBy(sphereOf(position as Positions), object, raycaster);
}
