/** Reads a geometry's attributes, however they are stored, and tells when one has changed. */
import type { BufferAttribute, InterleavedBufferAttribute, TypedArray } from 'three';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;
type Given = (Attribute & { data?: { version: number }; version?: number }) | null | undefined;

/** An attribute as of its last change. The numbers outlast its array, which may be released. */
export type Reading = ReturnType<typeof readAfresh> | undefined;

const known = new WeakMap<Attribute, Reading>();

/** A `GLBufferAttribute` has no array, and one may be dropped, emptied or transferred once uploaded. */
export const isReadable = (attribute: Given): attribute is Attribute =>
  attribute?.count === 0 ||
  Boolean((attribute?.array as TypedArray | null | undefined)?.byteLength);

/** It makes a copy only if it has to. */
function unpack(attribute: Attribute, size: number): TypedArray {
  const { array, count, itemSize, normalized } = attribute;
  if (count === 0) return new Float32Array(0);
  const isCoded = normalized || 'isFloat16BufferAttribute' in attribute;
  if (itemSize === size && !isCoded && !('data' in attribute))
    return array.subarray(0, size * count);
  const numbers = new (array.BYTES_PER_ELEMENT === 4 ? Float32Array : Float64Array)(size * count);
  const getters = (['getX', 'getY', 'getZ', 'getW'] as const).slice(0, Math.min(size, itemSize));
  getters.forEach((get, component) => {
    for (let i = 0; i < count; i++) numbers[size * i + component] = attribute[get](i);
  });
  return numbers;
}

function readAfresh(attribute: NonNullable<Given>, size: number) {
  const [{ data, count }, { version }] = [attribute, attribute.data ?? attribute];
  const numbers = isReadable(attribute) ? unpack(attribute, size) : undefined;
  return { attribute, data, version, count, numbers };
}

export function isCurrent(reading: Reading, attribute: Given): boolean {
  if (!reading || reading.attribute !== attribute) return !reading && !attribute;
  const { data, version, count } = attribute;
  return (
    reading.data === data &&
    reading.version === (data?.version ?? version) &&
    reading.count === count
  );
}

/** `size` numbers for each vertex. It gives the same reading until the attribute changes. */
export function read(attribute: Given, size: number): Reading {
  if (!attribute) return undefined;
  if (!isCurrent(known.get(attribute), attribute))
    known.set(attribute, readAfresh(attribute, size));
  return known.get(attribute);
}

export function numbersOf(reading: Reading): TypedArray {
  if (!reading) return new Float32Array(0);
  if (reading.numbers) return reading.numbers;
  throw new TypeError(
    'Its vertices are on the GPU alone. Keep their array, or give the object a raycast of its own.',
  );
}
