/** One C++ view. */
import { assertIdle, borrowPicker } from '../picker/picker.ts';
import type { Camera, Cubes, Picker, PickOptions } from '../picker/types.ts';
import { NUMBERS_PER_ANNOTATION, packAnnotations } from './annotations.ts';
import { Display, type DisplayHost } from './display.ts';
import { KEY_USAGES, POINTER_TYPES } from './input.ts';
import { type AppModule, numbers, send, Status, TESTS } from './module.ts';
import { packShip, packState, plainCamera, unpackHit, unpackState } from './records.ts';
import { pickUnder } from './rules.ts';
import { paletteOf, SCENE_COLORS } from './theme.ts';
import type * as T from './types.ts';

export interface ViewHost extends DisplayHost {
  requestFrame(view: EngineView): void;
  forget(view: EngineView): void;
}

export class EngineView implements T.View {
  readonly canvas: HTMLCanvasElement;
  readonly picker: Picker;
  readonly pickerAddress: number;
  readonly id: number;
  readonly display: Display;
  options: T.ViewOptions = {
    mode: 'explore',
    test: 'exact',
    paused: false,
    ship: true,
    volumes: true,
    ground: 'auto',
  };
  onFrame: T.View['onFrame'] = null;
  onPick: T.View['onPick'] = null;
  onHover: T.View['onHover'] = null;

  readonly #host: ViewHost;
  #destroyed = false;
  #visible = true;
  /** The time up to which the scene has moved, while it is moving. */
  #clock: number | null = null;
  #palette = paletteOf({ dark: false });
  #annotations: readonly T.Annotation[] = [];
  #lens: Camera | null = null;

  constructor(host: ViewHost, canvas: HTMLCanvasElement, options: Partial<T.ViewOptions>) {
    this.#host = host;
    this.canvas = canvas;
    this.id = host.module.viewCreate();
    this.pickerAddress = host.module.viewPicker(this.id);
    this.picker = borrowPicker(host.module, this.pickerAddress);
    this.display = new Display(host, this.id, canvas, () => {
      this.#change(() => undefined);
    });
    this.setSize(300, 150, 1);
    this.setTheme({ dark: false });
    this.configure(options);
  }

  get visible(): boolean {
    return this.#visible;
  }

  set visible(visible: boolean) {
    this.#visible = visible;
    this.#change(() => undefined);
  }

  get selection(): T.ViewHit | null {
    const app = this.#host.module;
    return this.#destroyed ? null : unpackHit(numbers(app, app.viewSelection(this.id)));
  }

  setSize(width: number, height: number, pixelRatio: number): void {
    this.#change(() => {
      this.display.setSize(width, height, pixelRatio);
    });
  }

  configure(options: Partial<T.ViewOptions>): void {
    this.options = { ...this.options, ...options };
    const { test, mode, paused, ship, volumes, ground } = this.options;
    const floor = typeof ground === 'number' ? [2, ground] : [ground ? 1 : 0, 0];
    const rules = [TESTS.indexOf(test), mode === 'classic'];
    this.#call('viewConfigure', [...rules, paused, ship, volumes, ...floor]);
  }

  setTheme(theme: T.Theme): void {
    this.#palette = paletteOf(theme);
    const colors = SCENE_COLORS.flatMap((name) => [...this.#palette[name], 1]);
    this.#call('viewSetPalette', [...colors, theme.dark]);
    this.setAnnotations(this.#annotations);
  }

  setAnnotations(annotations: readonly T.Annotation[]): void {
    const packed = packAnnotations(annotations, this.#palette);
    this.#annotations = annotations;
    this.#change((app) => {
      send(app, packed);
      app.viewSetAnnotations(this.id, packed.length / NUMBERS_PER_ANNOTATION);
    });
  }

  setField(count: number, seed: number): void {
    this.#change((app) => {
      if (!app.viewSetField(this.id, count, seed)) throw new RangeError('Out of memory for cubes.');
    });
  }

  setCubes(cubes: Cubes): void {
    this.picker.setCubes(cubes);
    this.cubesChanged();
  }

  cubesChanged(id?: number): void {
    this.#change((app) => {
      if (id === undefined) app.viewAdoptCubes(this.id);
      else app.viewAdoptCube(this.id, id);
    });
  }

  setCamera(camera: Camera): void {
    this.picker.setCamera(camera);
    this.#lens = plainCamera(camera);
    this.#call('viewAdoptCamera');
  }

  setShip({ position = [0, 0, 0], heading = 0, bank = 0 }: Partial<T.ShipPose>): void {
    this.#call('viewPlaceShip', packShip({ position, heading, bank }));
  }

  pick(x: number, y: number, options?: PickOptions<T.ViewKind>): T.ViewHit | null {
    return pickUnder(this.options, this.picker, x, y, options);
  }

  pointer({ type, touch, id, x, y }: T.PointerInput): void {
    // A transform that flattens the element leaves a pointer with no position in it.
    if (!Number.isFinite(x + y)) return;
    this.#call('viewPointer', [POINTER_TYPES.indexOf(type), touch, id | 0, x, y]);
  }

  wheel(deltaY: number): void {
    this.#change((app) => {
      app.viewWheel(this.id, deltaY);
    });
  }

  key(code: string, down: boolean): boolean {
    const usage = KEY_USAGES.get(code);
    if (usage === undefined) return false;
    this.#change((app) => {
      // A key counts from when it changed, not from the next frame.
      this.#advance(performance.now());
      app.viewKey(this.id, usage, down ? 1 : 0);
    });
    return !code.startsWith('Shift');
  }

  releaseKeys(): void {
    this.#call('viewReleaseKeys');
  }

  click(x: number, y: number): void {
    this.#call('viewClick', [x, y]);
  }

  zoom(factor: number): void {
    this.#change((app) => {
      app.viewZoom(this.id, factor);
    });
  }

  reset(): void {
    this.#call('viewReset');
  }

  clearSelection(): void {
    this.#call('viewClearSelection');
  }

  saveState(): T.ViewState {
    if (this.#destroyed) throw new Error('This view has been destroyed.');
    const app = this.#host.module;
    return unpackState(numbers(app, app.viewSaveState(this.id)), this.#lens);
  }

  restoreState(state: T.ViewState): void {
    const packed = packState(state);
    const before = this.saveState();
    if (this.#restore(state.lens, packed)) return;
    this.#restore(before.lens, packState(before));
    throw new RangeError('The state’s camera must stand apart from its target, and not over it.');
  }

  flush(): void {
    if (!this.#destroyed && this.display.draw()) this.onFrame?.();
  }

  /** Called by the host, once for each `requestFrame`. */
  frame(time: number): void {
    this.#change(() => {
      if (!this.#active()) return;
      this.#advance(time);
      this.flush();
    });
  }

  destroy(): void {
    if (this.#destroyed) return;
    this.picker.dispose();
    this.#destroyed = true;
    this.display.destroy();
    this.#host.forget(this);
    this.#host.module.viewDestroy(this.id);
  }

  #active(): boolean {
    return this.#visible && this.display.drawable;
  }

  #advance(time: number): void {
    if (this.#clock === null || time <= this.#clock) return;
    this.#host.module.viewAdvance(this.id, (time - this.#clock) / 1000);
    this.#clock = time;
  }

  #restore(lens: Camera | null, packed: number[]): boolean {
    if (lens) this.setCamera(lens);
    else this.#call('viewFrameField');
    this.#lens = lens;
    let restored = false;
    this.#change((app) => {
      send(app, packed);
      restored = app.viewRestoreState(this.id);
    });
    return restored;
  }

  #call(name: ActionName, values: readonly (number | boolean)[] = []): void {
    this.#change((app) => {
      send(app, values);
      app[name](this.id);
    });
  }

  /** Every change ends here: it asks for a frame if one is needed, and reports clicks and hovers. */
  #change(act: (app: AppModule) => void): void {
    assertIdle(this.picker, 'A change to the scene');
    const app = this.#host.module;
    if (!this.#destroyed) act(app);
    if (this.#destroyed) return;

    const status = app.viewStatus(this.id);
    const active = this.#active();
    this.#clock = active && status & Status.animating ? (this.#clock ?? performance.now()) : null;
    if (active && status & (Status.animating | Status.stale)) this.#host.requestFrame(this);
    if (status & (Status.clicked | Status.hoverChanged)) this.#report(status, ...numbers(app, 4));
  }

  #report(status: number, ...[x, y, hoverX, hoverY]: number[]): void {
    if (status & Status.hoverChanged) {
      const hit = status & Status.hovering ? this.pick(hoverX, hoverY) : null;
      this.onHover?.({ hit, x: hoverX, y: hoverY });
    }
    if (status & Status.clicked && !this.#destroyed) this.onPick?.({ hit: this.pick(x, y), x, y });
  }
}

type ActionName = {
  [Name in keyof AppModule]-?: AppModule[Name] extends (view: number) => void ? Name : never;
}[keyof AppModule];
