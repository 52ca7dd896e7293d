/** Hands a viewport or a camera to a picker. */
import type { Core } from './core.ts';
import { badDescription, readCamera, readViewport, singularMatrix } from './view-checks.ts';

export function setViewport(core: Core, picker: number, value: unknown): void {
  const { x, y, width, height } = readViewport(value);
  core.exchange.set([x, y, width, height]);
  core.wasm.setViewport(picker);
}

export function setCamera(core: Core, picker: number, value: unknown): void {
  const camera = readCamera(value);
  if ('view' in camera) {
    const view = camera.view.flatMap((column, i) => [...column, i === 3 ? 1 : 0]);
    core.exchange.set([...view, ...camera.projection.flat(), camera.depth.near, camera.depth.far]);
    const fault = core.wasm.setCameraMatrices(picker);
    if (fault !== 0) throw singularMatrix(fault === 1 ? 'view' : 'projection');
    return;
  }
  const { position, target, up, fov, near, far, orthographicHeight, handedness } = camera;
  core.exchange.set([
    ...position,
    ...target,
    ...up,
    fov,
    near,
    far,
    orthographicHeight,
    handedness,
  ]);
  if (!core.wasm.describeCamera(picker)) throw badDescription(camera);
}
