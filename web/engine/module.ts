/** The exports of src/bindings/app.cpp. The layouts of their records are in app_numbers.h. */
import type { PickerModule } from '../picker/core.ts';
import type { Test } from '../picker/types.ts';

type Action = (view: number) => void;
/** Writes its answer to the shared numbers, and returns how many there are. */
type Question = (view: number) => number;

export interface AppModule extends PickerModule {
  /** False if there is no WebGL2. */
  appOpenWindow(): boolean;
  appLoseContext(): void;
  /** Makes room for `count` shared numbers, and returns their address. */
  appNumbers(count: number): number;
  appShipMesh(): number;
  viewCreate(): number;
  viewPicker(view: number): number;
  /** False, with nothing changed, if memory runs out. */
  viewSetField(view: number, count: number, seed: number): boolean;
  viewAdoptCube(view: number, id: number): void;
  viewWheel(view: number, pixels: number): void;
  viewKey(view: number, usage: number, down: number): void;
  viewZoom(view: number, factor: number): void;
  viewAdvance(view: number, seconds: number): void;
  /** The bits of `Status`. Writes where a click was, then where a hover was, and forgets them. */
  viewStatus(view: number): number;
  /** Draws ids for colours into the bound framebuffer, so that picks can be checked against it. */
  viewDrawIds: Action;
  viewDestroy: Action;
  viewAdoptCubes: Action;
  viewAdoptCamera: Action;
  viewFrameField: Action;
  viewReset: Action;
  viewReleaseKeys: Action;
  viewClearSelection: Action;
  viewInvalidate: Action;
  viewSelection: Question;
  viewSaveState: Question;
  /** For each patch: its left edge in the window, then its x, y, width and height in the view. */
  viewDraw: Question;

  // These read their arguments from the shared numbers.
  viewConfigure: Action;
  viewSetSize: Action;
  viewSetPalette: Action;
  viewPlaceShip: Action;
  viewPointer: Action;
  viewClick: Action;
  viewSetAnnotations(view: number, count: number): void;
  viewRestoreState(view: number): boolean;
}

export const Status = {
  animating: 1,
  stale: 2,
  clicked: 4,
  hoverChanged: 8,
  hovering: 16,
} as const;

/** In the order of `Test` in src/pick/hit.h. */
export const TESTS: readonly Test[] = ['exact', 'sphere', 'inner-sphere', 'aabb', 'triangles'];

/** The shared numbers. This is a view of wasm memory, good until the next call into the module. */
export function numbers(module: AppModule, count: number): Float64Array {
  const address = module.appNumbers(count);
  return new Float64Array(module.wasmMemory.buffer, address, count);
}

export function send(module: AppModule, values: readonly (number | boolean)[]): void {
  // A typed array turns booleans into 0 and 1.
  numbers(module, values.length).set(values as readonly number[]);
}
