// What the element asks of whatever it shows, and the figures' side of that.

import type { Camera, Cubes } from '../picker/types.ts';
import type { AttributeName } from './attributes.ts';
import type { FiguresModule } from '../host/figure-host.ts';
import type { Mount } from './mount.ts';
import type { Settings } from '../host/settings.ts';

export interface Content {
  /** Throws, with nothing changed, on a value that reads well but means nothing. */
  update(name: AttributeName | 'lang'): void;
  setCubes(cubes: Cubes): void;
  setCamera(camera: Camera): void;
  /** The attributes, beyond the settings, that restore the picture. */
  viewAttributes(): Record<string, string>;
  dispose(): void;
}

export function mountFigure(mount: Mount, figures: FiguresModule): Content {
  const figure = figures.mountFigure(mount);
  const target = () => {
    const { view, picker } = mount.answerer();
    return view ?? picker;
  };
  return {
    update(name) {
      if (name in mount.settings) figure.update?.([name as keyof Settings]);
    },
    setCubes(cubes) {
      target().setCubes(cubes);
      figure.sceneChanged?.();
    },
    setCamera(camera) {
      target().setCamera(camera);
      figure.sceneChanged?.();
    },
    viewAttributes: () => ({}),
    dispose: () => figure.dispose?.(),
  };
}
