// The public face of <ray-pick>.

import { EDITS, Queries, type View } from '../engine/index.ts';
import * as check from '../picker/checks.ts';
import type * as P from '../picker/types.ts';
import { AttributeStore } from './attribute-store.ts';
import { ATTRIBUTE_NAMES } from './attributes.ts';
import type { AttributeName } from './attributes.ts';
import { ErrorReporter } from './errors.ts';
import { notInFigure } from './figure.ts';
import { Lifecycle } from './lifecycle.ts';
import type { FigureName, Mistake, Mode, Test } from '../host/settings.ts';
import { sceneText } from './scene-attribute.ts';
import type {
  ElementEdits,
  ElementHit,
  ElementKind,
  ElementSelection,
  RayPickEventMap,
  SceneDescription,
  Theme,
} from './types.ts';
import { isViewAttribute } from './view-attributes.ts';

type Listener<Type extends keyof RayPickEventMap> = (
  this: RayPickElement,
  event: RayPickEventMap[Type],
) => void;

type Options<T> = P.Given<T> | null;

/** HTMLElement, with the element's own edits and events known to TypeScript. */
interface Base extends HTMLElement, ElementEdits {
  /** Your own cubes, meshes and camera, as JSON. It may be set to an object. */
  get scene(): string | null;
  set scene(scene: string | SceneDescription | null);
  addEventListener<Type extends keyof RayPickEventMap>(
    type: Type,
    listener: Listener<Type>,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...given: Parameters<EventTarget['addEventListener']>): void;
  removeEventListener<Type extends keyof RayPickEventMap>(
    type: Type,
    listener: Listener<Type>,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...given: Parameters<EventTarget['removeEventListener']>): void;
}

// A server has no HTMLElement, and must still be able to import this module.
const Base = (globalThis.HTMLElement ?? class {}) as new () => Base;

/** A live picking demo, or one of the tutorial's figures. */
export class RayPickElement extends Base {
  static readonly observedAttributes: readonly string[] = [...ATTRIBUTE_NAMES, 'lang'];

  /** How many cubes the field has, from 0 to 100,000. */
  declare cubes: number;
  /** Chooses the field. Without the attribute, this is the random seed in use. */
  declare seed: number;
  declare mode: Mode;
  /** What clicks test, and the queries' default. */
  declare test: Test;
  /** Stops cube 0's spin. */
  declare paused: boolean;
  /** Takes the wheel and swipes at once, without waiting for a click or tap. */
  declare engaged: boolean;
  declare figure: FigureName | null;
  declare mistake: Mistake | null;
  /** The parts to keep, of `card test working toolbar pads floor camera`; or `none`. */
  declare controls: string;
  declare theme: Theme;

  readonly #store = new AttributeStore();
  readonly #errors = new ErrorReporter(this);
  readonly #lifecycle = new Lifecycle(this, this.#store, this.#errors);

  static {
    for (const name of ATTRIBUTE_NAMES) {
      // These say where the view starts. The reader then moves it, so snapshot() is what reads it.
      if (isViewAttribute(name)) continue;
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        enumerable: true,
        get(this: RayPickElement) {
          return this.#store.property(name);
        },
        set(this: RayPickElement, value: string | number | boolean | object | null | undefined) {
          const isFlag = typeof this.#store.values[name] === 'boolean';
          const text = isFlag && typeof value !== 'string' ? (value ? '' : null) : value;
          if (text === null || text === undefined) this.removeAttribute(name);
          else if (name === 'scene' && typeof text === 'object')
            this.setAttribute(name, sceneText(text));
          else this.setAttribute(name, `${text as string}`);
        },
      });
    }
    for (const name of EDITS) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        writable: true,
        value(this: RayPickElement, ...given: unknown[]) {
          return this.#lifecycle.live(name).content.edit(name, given);
        },
      });
    }
  }

  /**
   * Resolves once the methods can be called, however many attempts that takes. It rejects only where
   * none can succeed, as without WebGL2. Reading it starts loading, even off screen.
   */
  get ready(): Promise<void> {
    this.#takeEarlyProperties();
    return this.#lifecycle.ready;
  }

  /** The nearest hit at a point in CSS pixels from the drawn area's top left, or null. */
  pick(x: number, y: number, options?: Options<P.PickOptions<ElementKind>>): ElementHit | null {
    return this.#queries('pick').pick(x, y, options);
  }

  /** One hit for each object along the ray, nearest first. */
  pickAll(x: number, y: number, options?: Options<P.AllOptions<ElementKind>>): ElementHit[] {
    return this.#queries('pickAll').pickAll(x, y, options);
  }

  /** The ids of the cubes with any part inside a rectangle, hidden or not. */
  pickRect(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    options?: Options<P.RegionOptions<ElementKind>>,
  ): Uint32Array {
    return this.#queries('pickRect').pickRect(x0, y0, x1, y1, options);
  }

  /** The objects with any part inside a rectangle (two x, y pairs) or a lasso (more), or those `visible` there. */
  pickRegion(xy: P.Numbers, options?: Options<P.RegionOptions<ElementKind>>): ElementSelection {
    return this.#queries('pickRegion').pickRegion(xy, options);
  }

  /** The nearest hit along a ray. The camera plays no part. */
  pickRay(
    origin: P.Vector,
    direction: P.Vector,
    options?: Options<P.RayOptions<ElementKind>>,
  ): ElementHit | null {
    return this.#queries('pickRay', false).pickRay(origin, direction, options);
  }

  /** The ray through a pixel, with a unit direction. */
  rayAt(x: number, y: number): P.Ray {
    return this.#queries('rayAt').rayAt(x, y);
  }

  /** Every intermediate value of a pick. `options.id` asks about one cube. */
  explain(
    x: number,
    y: number,
    options?: Options<P.ExplainOptions<ElementKind>>,
  ): P.Explanation<ElementKind> {
    return this.#queries('explain').explain(x, y, options);
  }

  /** Where a point in the world is drawn. */
  project(point: P.Vector): P.Projection {
    return this.#lifecycle.live('project').mount.sizedAnswerer('project').picker.project(point);
  }

  /** The hit on the card, as it was made. It stays while its object moves, and goes with it. */
  get picked(): ElementHit | null {
    return structuredClone(this.#lifecycle.picked);
  }

  /** Picks as a click would, and fires no `pick` event. */
  setPick(x: number, y: number): void {
    const view = this.#view('setPick');
    this.#lifecycle.live('setPick').mount.sizedAnswerer('setPick');
    view.setPick(check.finite(x, 'x'), check.finite(y, 'y'));
  }

  clearPick(): void {
    this.#view('clearPick').clearSelection();
  }

  /** Frames the scene as it is now, in place of any other camera, and puts the floor under it. */
  frameScene(): void {
    this.#view('frameScene').frameAll();
  }

  /** Moves the camera. The reader can orbit from there, and a reset comes back to it. */
  setCamera(camera: P.Given<P.Camera>): void {
    this.#lifecycle.live('setCamera').content.setCamera(camera as P.Camera);
  }

  /** The attributes, or URL parameters, that restore the field or `scene`, the camera, test and pick. */
  snapshot(): Record<string, string> {
    const { content, subject } = this.#lifecycle.live('snapshot');
    const { given, ...settings } = this.#store.settings;
    // A scene takes the field's place.
    const hasField = subject !== 'demo' || !this.#store.values.scene;
    const names = (['figure', 'mistake', 'seed', 'cubes', 'mode', 'test'] as const).filter(
      // A figure has defaults of its own, which the demo's must not replace.
      (name) =>
        settings[name] !== null &&
        (subject === 'demo' || given.has(name)) &&
        (hasField || name === 'mode' || name === 'test'),
    );
    return {
      ...Object.fromEntries(names.map((name) => [name, String(settings[name])])),
      ...(this.paused && { paused: 'true' }),
      ...content.viewAttributes(),
    };
  }

  /** Gives the keyboard to the canvas. */
  override focus(options?: FocusOptions): void {
    this.#lifecycle.focus(options);
  }

  protected connectedCallback(): void {
    this.#takeEarlyProperties();
    this.#lifecycle.connected();
  }

  protected disconnectedCallback(): void {
    this.#lifecycle.disconnected();
  }

  protected adoptedCallback(): void {
    this.#lifecycle.stage.applyStyles();
  }

  protected attributeChangedCallback(
    name: AttributeName | 'lang',
    _before: string | null,
    text: string | null,
  ): void {
    let undo;
    try {
      this.#lifecycle.assertIdle(`A change of ${name}`);
      if (name === 'lang') return this.#lifecycle.followLanguage();
      undo = this.#store.set(name, text);
      this.#lifecycle.update(name);
    } catch (error) {
      undo?.();
      this.#errors.report(error as Error);
    }
  }

  #view(caller: string): View {
    const { view } = this.#lifecycle.live(caller).content;
    if (!view) throw notInFigure(caller);
    return view;
  }

  #queries(caller: string, inPixels = true): Queries {
    const { mount, subject } = this.#lifecycle.live(caller);
    const { picker, rules } = (inPixels ? mount.sizedAnswerer(caller) : mount.answerer()).view;
    // A figure's view has a test of its own, for what it draws.
    const { test } = subject === 'demo' ? rules : this.#store.values;
    return new Queries(picker, { ...rules, test });
  }

  /** A property set before the element was defined hides the accessor of the same name. */
  #takeEarlyProperties(): void {
    for (const name of ATTRIBUTE_NAMES) {
      if (!Object.hasOwn(this, name) || !(name in RayPickElement.prototype)) continue;
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }
}

export function defineElement(): void {
  if (globalThis.customElements && !customElements.get('ray-pick')) {
    customElements.define('ray-pick', RayPickElement);
  }
}
