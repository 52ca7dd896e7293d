// The demo: a field of cubes or an author's scene, with its overlay and controls.
// The scene and the pick are the view's.

import { Editor, type EditName } from '../../engine/editor.ts';
import type { PickReport, View, ViewOptions } from '../../engine/index.ts';
import type { Control } from '../../host/settings.ts';
import type { Camera } from '../../picker/types.ts';
import { AttributeError, sceneError } from '../attributes.ts';
import type { AttributeName } from '../attributes.ts';
import type { Content, Saved } from '../content.ts';
import { html } from '../dom.ts';
import type { Mount } from '../mount.ts';
import type { CanvasSurface } from '../surface/surface.ts';
import {
  isViewAttribute,
  readViewAttribute,
  VIEW_ATTRIBUTES,
  writeViewAttributes,
} from '../view-attributes.ts';
import type { ViewAttribute } from '../view-attributes.ts';
import { Controls } from './controls.ts';
import demoCss from './demo.css';
import { Grab } from './grab.ts';
import { Labels } from './labels.ts';
import { Overlay } from './overlay.ts';
import { Working } from './working.ts';

const LENS = { en: 'a camera that setCamera() accepts', zh: 'setCamera() 能接受的相机' };

const MEANINGLESS: Record<ViewAttribute, { en: string; zh: string }> = {
  lens: LENS,
  camera: { en: 'a position that is apart from its target', zh: '与目标点不重合的相机位置' },
  ship: { en: 'a position near the field', zh: '靠近场景的位置' },
  spin: { en: 'an angle in radians', zh: '以弧度表示的角度' },
  ray: { en: 'a direction that is not zero', zh: '不为零的方向' },
  pixel: { en: 'the pixel that a valid ray goes through', zh: '有效射线所经过的像素' },
  'pixel-lens': LENS,
};

export class Demo implements Content {
  readonly #mount: Mount;
  readonly #surface: CanvasSurface;
  readonly view: View;
  readonly #editor: Editor;
  readonly #grab: Grab;
  readonly #labels = new Labels();
  readonly #overlay = new Overlay();
  readonly #controls: Controls;
  readonly #working: Working;
  /** Whether a link's pick waits for the view to have a size, to be brought into it. */
  #toReveal = false;
  /** The camera in the `scene` attribute, as JSON. */
  #sceneCamera: string | undefined;
  /** What the controls and the card were last written for. */
  #rendered = '';

  constructor(mount: Mount, saved: Saved | undefined, report: (error: Error) => void) {
    this.#mount = mount;
    mount.adoptStyles(demoCss);
    this.#grab = new Grab(mount.element, () => this.view.configure(this.#options()));
    this.#surface = mount.createSurface({
      label: '',
      view: this.#options(),
      onPointer: (pointer) => {
        this.#grab.follow(pointer, this.view);
        return false;
      },
      onResize: () => this.#resized(),
    });
    const view = (this.view = this.#surface.view);
    this.#editor = new Editor(mount.engine.module, view, mount.stage.palette.resolve);
    this.#working = new Working(mount, view, report);
    this.#controls = new Controls(mount, this.#surface, this.#working, () => this.#layOut());

    const scene = html('div', { class: 'scene' }, this.#surface.element, this.#labels.element);
    scene.append(this.#overlay.element, ...this.#controls.elements);
    mount.root.append(html('div', { class: 'demo' }, scene, this.#working.element));
    this.#surface.measure();

    this.#sceneCamera = saved?.sceneCamera;
    if (saved?.scene) view.restoreScene(saved.scene);
    else this.#start(report);
    if (saved?.working) this.#working.show();

    view.onPickChange = () => this.#showPick();
    view.onPick = (picked) => this.#picked(picked);
    view.onHover = (hovered) => {
      this.#surface.canvas.classList.toggle('over-object', hovered.hit !== null);
      mount.emit('hover', hovered);
    };
    view.onFrame = () => {
      this.#overlay.keepClearOf(view.marker);
      this.#placeLabels();
    };
    mount.onPrint(() => this.#placeLabels());
    view.onChange = () => {
      if (this.#contents() !== this.#rendered) this.#render();
      // For the demo page's address bar. It does not leave the shadow root.
      mount.root.dispatchEvent(new Event('viewchange', { bubbles: true }));
    };
    view.onCameraMove = (detail) =>
      mount.element.dispatchEvent(new CustomEvent('camerachange', { detail }));

    this.#render();
    if (this.#surface.width > 0 && this.#surface.height > 0) this.#resized();
  }

  update(name: AttributeName | 'lang'): void {
    const { strings, store } = this.#mount;
    if (name === 'scene' || ((name === 'cubes' || name === 'seed') && !store.values.scene)) {
      this.#setScene();
    } else if (name === 'mode' || name === 'test' || name === 'paused' || name === 'controls') {
      const before = Overlay.describe(this.view, strings);
      this.view.configure(this.#options());
      // Another test casts the same ray again, and may answer differently.
      const after = Overlay.describe(this.view, strings);
      if (after !== before) this.#mount.announce(after);
    } else if (name === 'lang') {
      this.#working.remount();
    } else if (isViewAttribute(name)) {
      this.#applyViewAttribute(name);
    }
    this.#render();
  }

  edit(name: EditName, given: unknown[]): number | undefined {
    return this.#editor.edit(name, given);
  }

  setCamera(camera: Camera): void {
    this.view.setCamera(camera);
  }

  viewAttributes(): Record<string, string> {
    const { store } = this.#mount;
    return {
      ...(store.values.scene && { scene: store.values.scene.text }),
      ...(store.settings.given.has('controls') && {
        controls: store.property('controls') as string,
      }),
      ...writeViewAttributes(this.view.saveState()),
    };
  }

  save(): Saved {
    return {
      scene: this.view.takeScene(),
      sceneCamera: this.#sceneCamera,
      working: this.#working.open,
    };
  }

  dispose(): void {
    this.#working.close();
  }

  #start(report: (error: Error) => void): void {
    const { store } = this.#mount;
    try {
      this.#setScene();
    } catch (error) {
      if (!store.values.scene) throw error;
      report(error as Error);
      store.refuseScene();
      return this.#start(report);
    }
    // Each attribute is tried with only those before it, so that a fault is laid at the right one.
    const values = { ...store.values, ray: null, pixel: null, 'pixel-lens': null };
    for (const name of VIEW_ATTRIBUTES) {
      if (!store.values[name]) continue;
      try {
        this.#applyViewAttribute(name, { ...values, [name]: store.values[name] });
        Object.assign(values, { [name]: store.values[name] });
      } catch (error) {
        report(error as Error);
      }
    }
    this.#toReveal = this.view.selection !== null;
  }

  #keeps(part: Control): boolean {
    return this.#mount.store.values.controls.includes(part);
  }

  #options(): Partial<ViewOptions> {
    const { mode, test, paused } = this.#mount.settings;
    const movable = this.#keeps('camera') && !this.#grab.active;
    return {
      mode,
      test,
      paused,
      framed: true,
      movable,
      ground: this.#keeps('floor') ? 'auto' : null,
    };
  }

  /** The `scene` attribute, or without one the field. The same camera again leaves the reader's. */
  #setScene(): void {
    const { settings, store } = this.#mount;
    const { scene } = store.values;
    let camera;
    try {
      if (scene) camera = this.#editor.setScene(scene.data);
    } catch (cause) {
      throw sceneError(scene?.text ?? '', cause);
    }
    if (!scene) this.view.setField(settings.cubes, settings.seed);
    const text = JSON.stringify(camera) as string | undefined;
    if (text === this.#sceneCamera) return;
    this.#sceneCamera = text;
    if (camera) this.view.setCamera(camera);
    else this.view.restoreState({ lens: '' });
  }

  #applyViewAttribute(name: ViewAttribute, values = this.#mount.store.values): void {
    try {
      this.view.restoreState(readViewAttribute(name, values, this.view.saveState()));
      this.#toReveal = false;
    } catch (cause) {
      const text = this.#mount.element.getAttribute(name) ?? '';
      throw Object.assign(new AttributeError(name, text, MEANINGLESS[name]), { cause });
    }
  }

  #resized(): void {
    if (this.#toReveal) this.view.revealPick();
    this.#toReveal = false;
    this.#labels.remeasure();
    this.#layOut();
  }

  #picked(report: PickReport): void {
    this.#mount.announce(Overlay.describe(this.view, this.#mount.strings));
    this.#mount.emit('pick', { ...report, hit: structuredClone(report.hit) });
  }

  #contents(): string {
    const { has, selection } = this.view;
    return [has.ship, has.spinner, has.meshes, selection && this.view.labelOf(selection)].join();
  }

  #render(): void {
    const { strings } = this.#mount;
    const movable = this.#keeps('camera');
    this.#rendered = this.#contents();
    const what = this.view.has.ship ? strings.scene : strings.ownScene;
    this.#surface.setLabel(movable ? `${what} ${strings.orbitKeys}` : what);
    this.#surface.engagement.movable = movable;
    this.#surface.canvas.classList.toggle('fixed', !movable);
    this.#overlay.element.hidden = !this.#keeps('card');
    if (!this.#keeps('working')) this.#working.close();
    this.#controls.render();
    this.#showPick();
  }

  #placeLabels(): void {
    this.#labels.place(this.view, this.#surface.width, this.#surface.height);
  }

  #showPick(): void {
    const { strings, settings } = this.#mount;
    this.#overlay.show(this.view, settings.mode, this.#keeps('camera'), strings);
    this.#working.render();
    this.#layOut();
  }

  #layOut(): void {
    this.#overlay.remeasure();
    this.#overlay.keepClearOf(this.view.marker);
  }
}
