// The chunk that the element loads for a `figure`, a `mistake` or the working panel.
import type { Figure, FigureHost, Host, WorkingPanel } from '../host/figure-host.ts';
import type { FigureName } from '../host/settings.ts';
import { drag } from './topics/drag.tsx';
import { error } from './topics/error.tsx';
import { nearest } from './topics/nearest.tsx';
import { projection } from './topics/projection.tsx';
import { ray } from './topics/ray.tsx';
import { slabs } from './topics/slabs.tsx';
import { sphere } from './topics/sphere.tsx';
import { tree } from './topics/tree.tsx';
import { triangles } from './topics/triangles.tsx';
import { unproject } from './topics/unproject.tsx';
import { view } from './topics/view.tsx';
import { viewport } from './topics/viewport.tsx';
import adviceStyles from './mistakes/advice.css';
import { mistakeFigure } from './mistakes/figure.tsx';
import drawingStyles from './parts/drawing.css';
import { Kit, type FigureMaker } from './parts/kit.ts';
import layoutStyles from './parts/layout.css';
import notationStyles from './parts/notation.css';
import readingStyles from './parts/readings.css';
import { workingPanel } from './working.tsx';

const FIGURES: Record<FigureName, FigureMaker> = {
  ray,
  viewport,
  projection,
  view,
  sphere,
  error,
  slabs,
  triangles,
  nearest,
  tree,
  unproject,
  drag,
};

function adoptStyles(host: Host): void {
  host.adoptStyles(notationStyles + layoutStyles + drawingStyles + readingStyles + adviceStyles);
}

export function mountFigure(host: FigureHost): Figure {
  adoptStyles(host);
  const mount = () => {
    const { figure, mistake } = host.settings;
    const made = new Kit(host);
    made.start(mistake ? mistakeFigure(mistake) : FIGURES[figure ?? 'ray']);
    return made;
  };
  let kit = mount();
  return {
    update(changed) {
      if (!changed.includes('mistake')) return kit.update(changed);
      kit.dispose();
      kit = mount();
    },
    sceneChanged: () => kit.sceneChanged(),
    dispose: () => kit.dispose(),
  };
}

export function mountWorking(host: Host): WorkingPanel {
  adoptStyles(host);
  return workingPanel(host);
}
