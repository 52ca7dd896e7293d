/** The exports of app.wasm. */
import type { PickerModule } from '../picker/core.ts';
import type { ViewCalls } from '../wasm/view.ts';

export interface AppModule extends PickerModule, ViewCalls {
  /** False if there is no WebGL2. */
  appOpenWindow(): boolean;
  appLoseContext(): void;
  /** Makes room for `count` shared numbers, and returns their address. */
  appNumbers(count: number): number;
  /** Draws ids for colours into the bound framebuffer, so that picks can be checked against it. */
  viewDrawIds(view: number): void;
  viewInvalidate(view: number): void;
  /** For each patch: its left edge in the window, then its x, y, width and height in the view. */
  viewDraw(view: number): number;
  /** Reads its arguments from the shared numbers. */
  viewSetSize(view: number): void;
}

/** The shared numbers. This is a view of wasm memory, good until the next call into the module. */
export function numbers(module: AppModule, count: number): Float64Array {
  const address = module.appNumbers(count);
  return new Float64Array(module.wasmMemory.buffer, address, count);
}

export function send(module: AppModule, values: readonly (number | boolean)[]): void {
  // A typed array turns booleans into 0 and 1.
  numbers(module, values.length).set(values as readonly number[]);
}
