/** A batch of picks. Only picker.wasm has it: no view asks for one, and it is a large download. */
import type { Handle } from './common.ts';

export interface Batch {
  readonly ids: Int32Array;
  readonly distances: Float64Array;
  readonly kinds: Uint8Array;
  readonly instances: Uint32Array;
}

export interface BatchCalls {
  /** Takes the pixels of `reservePixels()`. Undefined when memory runs out. */
  pickMany(picker: Handle<'Picker'>): Batch | undefined;
}
