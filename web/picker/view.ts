/** Hands a camera to a picker. */
import { CameraFault } from '../wasm/edits.ts';
import type { Core, PickerHandle } from './core.ts';
import { badDescription, readCamera, singularMatrix } from './view-checks.ts';

export function setCamera({ wasm }: Core, picker: PickerHandle, value: unknown): void {
  const camera = readCamera(value);
  if ('view' in camera) {
    const fault = wasm.setCameraMatrices(picker, camera);
    if (fault !== CameraFault.none)
      throw singularMatrix(fault === CameraFault.view ? 'view' : 'projection');
  } else if (!wasm.describeCamera(picker, camera)) {
    throw badDescription(camera);
  }
}
