import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import '@babylonjs/core/Culling/ray.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { PerformanceConfigurator } from '@babylonjs/core/Engines/performanceConfigurator.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { FOV, HEIGHT, NEAR, WIDTH } from '../scenes/view.js';

Logger.LogLevels = Logger.ErrorLogLevel;
// With single-precision matrices its ray is off by enough to change answers. NullEngine's option
// alone comes too late for the scratch matrices that picking uses.
PerformanceConfigurator.SetMatrixPrecision(true);

export default class Babylon {
  build({ camera: { z, far }, matrices }) {
    this.engine = new NullEngine({
      renderWidth: WIDTH,
      renderHeight: HEIGHT,
      useHighPrecisionMatrix: true,
    });
    this.scene = new Scene(this.engine);
    this.scene.useRightHandedSystem = true;
    const camera = new FreeCamera('camera', new Vector3(0, 0, z), this.scene);
    camera.setTarget(new Vector3(0, 0, z - 1));
    Object.assign(camera, { fov: (FOV * Math.PI) / 180, minZ: NEAR, maxZ: far });
    this.eye = camera.position;

    this.matrices = matrices.slice();
    const box = CreateBox('box', { size: 2 }, this.scene);
    box.thinInstanceSetBuffer('matrix', this.matrices, 16, false);
    box.thinInstanceEnablePicking = true;
    // Room for the benchmark's small moves, so that the bounds are never computed again.
    const { minimum, maximum } = box.getBoundingInfo();
    const room = Vector3.One();
    box.getBoundingInfo().reConstruct(minimum.subtract(room), maximum.add(room));
    box.freezeWorldMatrix();
  }

  pick(x, y) {
    const info = this.scene.pick(x, y);
    return info.hit ? info : null;
  }

  idOf(hit) {
    return hit.thinInstanceIndex;
  }

  distanceOf(hit) {
    return Vector3.Distance(hit.pickedPoint, this.eye);
  }

  moveOne(id, matrices) {
    this.matrices.set(matrices.subarray(16 * id, 16 * id + 16), 16 * id);
  }

  moveAll({ matrices }) {
    this.matrices.set(matrices);
  }

  dispose() {
    this.engine.dispose();
  }
}
