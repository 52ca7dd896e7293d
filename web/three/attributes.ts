/** Reads a geometry's attributes, however they are stored. */
import type { BufferAttribute, InterleavedBufferAttribute } from 'three';
import type { Snapshot } from './snapshot.ts';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

export function versionOf(attribute: Attribute): number {
  const { version } = attribute as Partial<BufferAttribute>;
  return version ?? (attribute as InterleavedBufferAttribute).data.version;
}

export function watchAttribute(snapshot: Snapshot, attribute: Attribute | null | undefined): void {
  snapshot.add(attribute);
  if (attribute) snapshot.add(versionOf(attribute));
}

/** A `GLBufferAttribute` has no array, and an `onUpload` callback may have dropped one. */
export function isReadable(attribute: Attribute | undefined): attribute is Attribute {
  return Boolean(attribute?.array);
}

export function checkReadable(attribute: Attribute): void {
  if (attribute.array as unknown) return;
  throw new TypeError(
    'Its vertices are on the GPU alone. Keep their array, or give the object a raycast of its own.',
  );
}

/** x, y and z of `count` vertices from `first` on. Plain floats are not copied. */
export function readVectors(attribute: Attribute, first: number, count: number): Float32Array {
  checkReadable(attribute);
  const { array, itemSize } = attribute;
  if (array instanceof Float32Array && itemSize === 3 && !('data' in attribute)) {
    return array.subarray(3 * first, 3 * (first + count));
  }
  const vectors = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    vectors[3 * i] = attribute.getX(first + i);
    vectors[3 * i + 1] = attribute.getY(first + i);
    if (itemSize > 2) vectors[3 * i + 2] = attribute.getZ(first + i);
  }
  return vectors;
}
