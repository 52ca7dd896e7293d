/** `alphaTest`: the holes of a cut-out, wherever its textures can be read. */
import { AlphaFormat, DataUtils, HalfFloatType, Matrix3, MirroredRepeatWrapping } from 'three';
import { NearestFilter, RepeatWrapping, type Vector2 } from 'three';
import type { Material, MeshBasicMaterial, Texture, TypedArray } from 'three';

type Pixels = Record<'width' | 'height', number> & { data: TypedArray };

const transform = new Matrix3();
const known = new WeakMap<object, { version: number; pixels: Pixels | undefined }>();

/** None for what is compressed, on the GPU alone, not loaded yet or from another origin. */
function readPixels(image: Pixels & Partial<HTMLVideoElement & HTMLImageElement>) {
  try {
    if ('data' in image) return image;
    const { videoWidth, videoHeight, width, height } = image as HTMLVideoElement;
    const canvas = new OffscreenCanvas(videoWidth || width, videoHeight || height);
    const context = canvas.getContext('2d', { willReadFrequently: true });
    context?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return context?.getImageData(0, 0, canvas.width, canvas.height);
  } catch {
    return undefined;
  }
}

function wrap(texel: number, size: number, mode: number): number {
  if (mode === RepeatWrapping) return ((texel % size) + size) % size;
  if (mode !== MirroredRepeatWrapping) return Math.min(Math.max(texel, 0), size - 1);
  const turn = wrap(texel, 2 * size, RepeatWrapping);
  return Math.min(turn, 2 * size - 1 - turn);
}

/** One channel of a texture at its full size, from 0 to 1. What cannot be read is opaque. */
function sample(texture: Texture, uv: Vector2 | undefined, channel: number): number {
  const { source, offset, repeat, rotation, center, wrapS, wrapT } = texture;
  if (known.get(source)?.version !== source.version) {
    known.set(source, { version: source.version, pixels: readPixels(source.data as Pixels) });
  }
  const { width = 0, height = 0, data } = known.get(source)?.pixels ?? {};
  if (!data || !uv) return 1;
  const channels = Math.round(data.length / (width * height));
  const at = texture.format === AlphaFormat ? 3 - channel : channel;
  if (at >= channels) return channel === 3 ? 1 : 0;

  // WebGL does not flip an `ImageBitmap`, whatever it is asked.
  const flips = texture.flipY && !String(source.data).includes('ImageBitmap');
  function texel(x: number, y: number): number {
    const row = flips ? height - 1 - wrap(y, height, wrapT) : wrap(y, height, wrapT);
    const value = data?.[channels * (wrap(x, width, wrapS) + width * row) + at] ?? 0;
    if (data?.BYTES_PER_ELEMENT === 1) return value / 255;
    return texture.type === HalfFloatType ? DataUtils.fromHalfFloat(value) : value;
  }
  transform.setUvTransform(offset.x, offset.y, repeat.x, repeat.y, rotation, center.x, center.y);
  const [u, v] = uv.clone().applyMatrix3(texture.matrixAutoUpdate ? transform : texture.matrix);
  const [x, y] = [u * width - 0.5, v * height - 0.5];
  if (texture.magFilter === NearestFilter) return texel(Math.round(x), Math.round(y));
  const [i, j] = [Math.floor(x), Math.floor(y)];
  const across = (row: number) => texel(i, row) * (i + 1 - x) + texel(i + 1, row) * (x - i);
  return across(j) * (j + 1 - y) + across(j + 1) * (y - j);
}

/** The share of `alphaTest`'s alpha that the textures give, at the uv of each one's `channel`. */
export function textureAlpha(material: Material, uvOf: (channel: number) => Vector2 | undefined) {
  const { map, alphaMap } = material as Partial<MeshBasicMaterial>;
  const ofMap = map ? sample(map, uvOf(map.channel), 3) : 1;
  return ofMap * (alphaMap ? sample(alphaMap, uvOf(alphaMap.channel), 1) : 1);
}
