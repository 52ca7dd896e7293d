// The demo: a field of cubes, with its overlay and controls.

import type { PickReport, View, ViewState } from '../../engine/index.ts';
import type { Camera, Cubes } from '../../picker/types.ts';
import { AttributeError } from '../attributes.ts';
import type { AttributeName } from '../attributes.ts';
import type { Content } from '../content.ts';
import { html } from '../dom.ts';
import type { Mount } from '../mount.ts';
import type { CanvasSurface } from '../surface/surface.ts';
import { VIEW_ATTRIBUTES, withViewAttribute, writeViewAttributes } from '../view-attributes.ts';
import type { ViewAttribute } from '../view-attributes.ts';
import { Controls } from './controls.ts';
import demoCss from './demo.css';
import { plainCopy } from './plain-copy.ts';
import { Overlay } from './overlay.ts';
import { Working } from './working.ts';

/** What a demo needs to come back after removal. It holds nothing that has to be freed. */
export interface SavedDemo {
  state: ViewState;
  ownCubes: Cubes | null;
  working: boolean;
}

const MEANINGLESS: Record<ViewAttribute, { en: string; zh: string }> = {
  lens: { en: 'a camera that setCamera() accepts', zh: 'setCamera() 能接受的相机' },
  camera: { en: 'a position that is apart from its target', zh: '与目标点不重合的相机位置' },
  ship: { en: 'a position near the field', zh: '靠近场景的位置' },
  spin: { en: 'an angle in radians', zh: '以弧度表示的角度' },
  ray: { en: 'a direction that is not zero', zh: '不为零的方向' },
};

export class Demo implements Content {
  readonly #mount: Mount;
  readonly #surface: CanvasSurface;
  readonly #view: View;
  readonly #overlay = new Overlay();
  readonly #controls: Controls;
  readonly #working: Working;
  #ownCubes: Cubes | null = null;
  #field = '';

  constructor(mount: Mount, saved: SavedDemo | undefined, report: (error: Error) => void) {
    this.#mount = mount;
    mount.adoptStyles(demoCss);
    const { mode, test, paused } = mount.settings;
    this.#surface = mount.createSurface({
      label: mount.strings.scene,
      view: { mode, test, paused },
    });
    this.#view = this.#surface.view;
    this.#working = new Working(mount, this.#surface);
    this.#controls = new Controls(mount, this.#surface, this.#working);

    const scene = html('div', { class: 'scene' }, this.#surface.element, this.#overlay.element);
    scene.append(...this.#controls.elements);
    mount.root.append(html('div', { class: 'demo' }, scene, this.#working.element));
    this.#surface.measure();

    this.#view.onPick = (report) => this.#picked(report);
    this.#view.onHover = (report) => {
      this.#surface.canvas.classList.toggle('over-object', report.hit !== null);
      mount.emit('hover', report);
    };

    if (saved) this.#restore(saved);
    else this.#start(report);
    this.#render();
  }

  update(name: AttributeName | 'lang'): void {
    const { mode, test, paused } = this.#mount.settings;
    if (name === 'figure' || name === 'mistake' || name === 'engaged') return;
    const before = Overlay.describe(this.#view.selection, this.#mount.strings);
    if (name === 'cubes' || name === 'seed') {
      this.#showField();
    } else if (name === 'mode' || name === 'test' || name === 'paused') {
      this.#view.configure({ mode, test, paused });
    } else if (name === 'lang') {
      this.#surface.setLabel(this.#mount.strings.scene);
      this.#working.remount();
    } else {
      this.#applyViewAttribute(name);
    }
    const after = Overlay.describe(this.#view.selection, this.#mount.strings);
    // Another test casts the same ray again, and may answer differently.
    if (name === 'test' && after !== before) this.#mount.announce(after);
    if (name !== 'lang' && name !== 'paused') this.#working.reconsider();
    this.#render();
  }

  setCubes(cubes: Cubes): void {
    this.#view.setCubes(cubes);
    this.#ownCubes = plainCopy(cubes);
    this.#field = '';
    this.#working.reconsider();
    this.#render();
  }

  setCamera(camera: Camera): void {
    this.#view.setCamera(camera);
    this.#render();
  }

  viewAttributes(): Record<string, string> {
    return writeViewAttributes(this.#view.saveState());
  }

  save(): SavedDemo {
    return { state: this.#view.saveState(), ownCubes: this.#ownCubes, working: this.#working.open };
  }

  dispose(): void {
    this.#working.close();
  }

  #start(report: (error: Error) => void): void {
    this.#showField();
    for (const name of VIEW_ATTRIBUTES) {
      try {
        if (this.#mount.store.values[name]) this.#applyViewAttribute(name);
      } catch (error) {
        report(error as Error);
      }
    }
  }

  #restore({ state, ownCubes, working }: SavedDemo): void {
    if (ownCubes) this.#view.setCubes(ownCubes);
    else this.#showField();
    this.#ownCubes = ownCubes;
    this.#view.restoreState(state);
    if (working) this.#working.show();
  }

  #showField(): void {
    const { cubes, seed } = this.#mount.settings;
    const field = `${cubes} ${seed}`;
    if (field === this.#field) return;
    this.#view.setField(cubes, seed);
    this.#field = field;
    this.#ownCubes = null;
  }

  #applyViewAttribute(name: ViewAttribute): void {
    const { values } = this.#mount.store;
    try {
      if (name !== 'lens') {
        this.#view.restoreState(withViewAttribute(this.#view.saveState(), name, values));
      } else if (values.lens) {
        this.#view.setCamera(values.lens);
      }
    } catch (cause) {
      const text = this.#mount.element.getAttribute(name) ?? '';
      throw Object.assign(new AttributeError(name, text, MEANINGLESS[name]), { cause });
    }
  }

  #picked(report: PickReport): void {
    const { strings, settings } = this.#mount;
    this.#overlay.show(report.hit, settings.mode, strings);
    if (report.hit) this.#overlay.keepClearOf(report.x, report.y);
    this.#mount.announce(Overlay.describe(report.hit, strings));
    this.#working.picked(report);
    this.#mount.emit('pick', report);
  }

  #render(): void {
    const { strings, settings } = this.#mount;
    this.#overlay.show(this.#view.selection, settings.mode, strings);
    this.#controls.render();
  }
}
