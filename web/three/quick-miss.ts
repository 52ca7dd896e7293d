/**
 * Most calls of a raycaster miss, and must cost no more than three.js's test of a bounding sphere.
 * This is that test, with a sphere that follows the vertices.
 */
import { Box3, Line, Mesh, Points, Vector3 } from 'three';
import type { BufferAttribute, Raycaster } from 'three';
import { isReadable } from './attributes.ts';

const [OF_MESH, OF_LINE, OF_POINTS] = [Mesh, Line, Points].map(
  ({ prototype }) => (prototype as { raycast: unknown }).raycast,
);

type Positions = BufferAttribute & { data?: { version: number } };

/** A sphere is its centre and then its radius. A `Sphere` lies in six places in memory. */
const known = new WeakMap<Positions, { data: unknown; version: number; sphere: number[] }>();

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
function passesBy(sphere: number[], object: Mesh, raycaster: Raycaster): boolean {
  const { origin, direction } = raycaster.ray;
  const m = object.matrixWorld.elements;
  const radius = 1.001 * sphere[3] + thresholdOf(object, raycaster);
  const x = m[0] * sphere[0] + m[4] * sphere[1] + m[8] * sphere[2] + m[12] - origin.x;
  const y = m[1] * sphere[0] + m[5] * sphere[1] + m[9] * sphere[2] + m[13] - origin.y;
  const z = m[2] * sphere[0] + m[6] * sphere[1] + m[10] * sphere[2] + m[14] - origin.z;
  const along = x * direction.x + y * direction.y + z * direction.z;
  const gap = (x * x + y * y + z * z) * (1 - 1e-12) - (along * along) / direction.lengthSq();
  // A shear stretches some direction by more than it does any axis.
  const shear = Math.abs(dot(m, 0, 4)) + Math.abs(dot(m, 4, 8)) + Math.abs(dot(m, 8, 0));
  const stretch = Math.max(dot(m, 0, 0), dot(m, 4, 4), dot(m, 8, 8)) + shear;
  return gap > stretch * radius * radius && m[15] === 1;
}

function sphereOf(position: Positions): number[] {
  const { data } = position;
  const [last, { version }] = [known.get(position), data ?? position];
  if (last?.version === version && last.data === data) return last.sphere;
  const centre = new Box3().setFromBufferAttribute(position).getCenter(new Vector3());
  let radius = 0;
  for (let i = 0; i < position.count; i++)
    radius = Math.max(radius, vertex.fromBufferAttribute(position, i).distanceTo(centre));
  const sphere = [centre.x, centre.y, centre.z, radius];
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
