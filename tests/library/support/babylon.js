// The parts of Babylon.js that picking needs, with no screen.
import '@babylonjs/core/Culling/ray.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { PerformanceConfigurator } from '@babylonjs/core/Engines/performanceConfigurator.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';

export { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
export { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
export { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';

Logger.LogLevels = Logger.ErrorLogLevel;
// NullEngine's own option comes too late for the scratch matrices that picking uses.
PerformanceConfigurator.SetMatrixPrecision(true);

/** An empty scene whose matrices are in double precision. Dispose of its engine afterwards. */
export function emptyScene({ width, height }) {
  const options = { renderWidth: width, renderHeight: height, useHighPrecisionMatrix: true };
  return new Scene(new NullEngine(options));
}
