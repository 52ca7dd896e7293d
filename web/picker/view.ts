/** Hands a camera to a picker. */
import { CameraFault } from '../wasm/edits.ts';
import type { Core, PickerHandle } from './core.ts';
import { badDescription, hasMatrices, readCameraFields, readDescription } from './view-checks.ts';
import { readMatrices, singularMatrix } from './view-checks.ts';

const matrices = /* @__PURE__ */ new Float64Array(32);

export function setCamera(core: Core, picker: PickerHandle, value: unknown): void {
  const camera = readCameraFields(value);
  if (!hasMatrices(camera)) {
    const description = readDescription(camera);
    if (!core.wasm.describeCamera(picker, description)) throw badDescription(description);
    return;
  }
  // An engine sends these every frame, and as a record they would take as long as twenty picks.
  const { near, far } = readMatrices(camera, matrices);
  core.stageOne(matrices);
  const fault = core.wasm.setCameraMatrices(picker, near, far);
  if (fault === CameraFault.none) return;
  throw singularMatrix(fault === CameraFault.view ? 'view' : 'projection');
}
