// The demo: a field of cubes, with its overlay and controls. The scene and the pick are the view's.

import type { PickReport, View } from '../../engine/index.ts';
import type { Camera, Cubes } from '../../picker/types.ts';
import { AttributeError } from '../attributes.ts';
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
  readonly #view: View;
  readonly #overlay = new Overlay();
  readonly #controls: Controls;
  readonly #working: Working;
  /** Whether a link's pick waits for the view to have a size, to be brought into it. */
  #toReveal = false;

  constructor(mount: Mount, saved: Saved | undefined, report: (error: Error) => void) {
    this.#mount = mount;
    mount.adoptStyles(demoCss);
    const { mode, test, paused } = mount.settings;
    this.#surface = mount.createSurface({
      label: mount.strings.scene,
      view: { mode, test, paused },
      onResize: () => this.#resized(),
    });
    const view = (this.#view = this.#surface.view);
    this.#working = new Working(mount, view, report);
    this.#controls = new Controls(mount, this.#surface, this.#working, () => this.#layOut());

    const scene = html('div', { class: 'scene' }, this.#surface.element, this.#overlay.element);
    scene.append(...this.#controls.elements);
    mount.root.append(html('div', { class: 'demo' }, scene, this.#working.element));
    this.#surface.measure();

    if (saved?.scene) view.restoreScene(saved.scene);
    else this.#start(report);
    if (saved?.working) this.#working.show();

    view.onPickChange = () => this.#showPick();
    view.onPick = (picked) => this.#picked(picked);
    view.onHover = (hovered) => {
      this.#surface.canvas.classList.toggle('over-object', hovered.hit !== null);
      mount.emit('hover', hovered);
    };
    view.onFrame = () => this.#overlay.keepClearOf(view.marker);
    // For the demo page's address bar. It does not leave the shadow root.
    view.onChange = () => mount.root.dispatchEvent(new Event('viewchange', { bubbles: true }));

    this.#controls.render();
    this.#showPick();
    if (this.#surface.width > 0 && this.#surface.height > 0) this.#resized();
  }

  update(name: AttributeName | 'lang'): void {
    const { strings, settings } = this.#mount;
    const { cubes, seed, mode, test, paused } = settings;
    if (name === 'cubes' || name === 'seed') {
      this.#view.setField(cubes, seed);
    } else if (name === 'mode' || name === 'test' || name === 'paused') {
      const before = Overlay.describe(this.#view.selection, strings);
      this.#view.configure({ mode, test, paused });
      // Another test casts the same ray again, and may answer differently.
      const after = Overlay.describe(this.#view.selection, strings);
      if (after !== before) this.#mount.announce(after);
    } else if (name === 'lang') {
      this.#surface.setLabel(strings.scene);
      this.#working.remount();
    } else if (isViewAttribute(name)) {
      this.#applyViewAttribute(name);
    }
    this.#controls.render();
    if (name === 'lang' || name === 'mode') this.#showPick();
  }

  setCubes(cubes: Cubes): void {
    this.#view.setCubes(cubes);
  }

  setCamera(camera: Camera): void {
    this.#view.setCamera(camera);
  }

  viewAttributes(): Record<string, string> {
    return writeViewAttributes(this.#view.saveState());
  }

  save(): Saved {
    return { scene: this.#view.takeScene(), working: this.#working.open };
  }

  dispose(): void {
    this.#working.close();
  }

  #start(report: (error: Error) => void): void {
    const { settings, store } = this.#mount;
    this.#view.setField(settings.cubes, settings.seed);
    // Each attribute is tried with only those before it, so that a fault is laid at the right one.
    const values = { ...store.values, ray: null, pixel: null, 'pixel-lens': null };
    for (const name of VIEW_ATTRIBUTES) {
      try {
        this.#applyViewAttribute(name, { ...values, [name]: store.values[name] });
        Object.assign(values, { [name]: store.values[name] });
      } catch (error) {
        report(error as Error);
      }
    }
    this.#toReveal = this.#view.selection !== null;
  }

  #applyViewAttribute(name: ViewAttribute, values = this.#mount.store.values): void {
    try {
      this.#view.restoreState(readViewAttribute(name, values, this.#view.saveState()));
      this.#toReveal = false;
    } catch (cause) {
      const text = this.#mount.element.getAttribute(name) ?? '';
      throw Object.assign(new AttributeError(name, text, MEANINGLESS[name]), { cause });
    }
  }

  #resized(): void {
    if (this.#toReveal) this.#view.revealPick();
    this.#toReveal = false;
    this.#layOut();
  }

  #picked(report: PickReport): void {
    this.#mount.announce(Overlay.describe(report.hit, this.#mount.strings));
    this.#mount.emit('pick', report);
  }

  #showPick(): void {
    const { strings, settings } = this.#mount;
    this.#overlay.show(this.#view.lastPick, settings.mode, strings);
    this.#working.render();
    this.#layOut();
  }

  #layOut(): void {
    this.#overlay.remeasure();
    this.#overlay.keepClearOf(this.#view.marker);
  }
}
