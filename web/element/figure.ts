// A figure as the element's content. What the author gives it outlasts the figure itself.

import type { FiguresModule } from '../host/figure-host.ts';
import type { Settings } from '../host/settings.ts';
import type { Cubes } from '../picker/types.ts';
import type { Content, Saved } from './content.ts';
import type { Mount } from './mount.ts';

export function notInFigure(caller: string): Error {
  return new Error(
    `${caller}() cannot be called on a figure, which takes only setCubes() and setCamera(). ` +
      'Remove the figure or mistake attribute first.',
  );
}

export function mountFigure(mount: Mount, figures: FiguresModule, saved: Saved = {}): Content {
  const figure = figures.mountFigure(mount);
  const view = () => mount.answerer().view;
  let hasOwnCubes = saved.scene !== undefined;
  let { lens } = saved;

  if (saved.scene) {
    // The figure's controls have started afresh, and so must its camera and its ship.
    const stock = view().saveState();
    view().restoreScene(saved.scene);
    view().restoreState(stock);
  }
  if (lens) view().restoreState({ lens });
  if (saved.scene || lens) figure.sceneChanged?.();

  return {
    update(name) {
      if (name in mount.settings) figure.update?.([name as keyof Settings]);
      // Another mistake is another figure, with a scene of its own.
      if (name === 'mistake') [hasOwnCubes, lens] = [false, undefined];
    },
    edit(name, [cubes]) {
      if (name !== 'setCubes') throw notInFigure(name);
      view().setCubes(cubes as Cubes);
      hasOwnCubes = true;
      figure.sceneChanged?.();
      return undefined;
    },
    setCamera(camera) {
      view().setCamera(camera);
      ({ lens } = view().saveState());
      figure.sceneChanged?.();
    },
    viewAttributes: () => ({}),
    save: () => ({ ...(hasOwnCubes && { scene: view().takeScene() }), ...(lens && { lens }) }),
    dispose: () => figure.dispose?.(),
  };
}
