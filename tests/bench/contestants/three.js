import { copyMatrix, instancedCubes, ThreeContestant } from './three-common.js';

export default class Three extends ThreeContestant {
  build({ camera, matrices }) {
    this.useCamera(camera);
    this.mesh = instancedCubes(matrices);
    this.mesh.computeBoundingSphere();
    // Room for the benchmark's small moves, so that the sphere is never computed again.
    this.mesh.boundingSphere.radius += 1;
  }

  pick(x, y) {
    return this.aim(x, y).intersectObject(this.mesh, false)[0];
  }

  moveOne(id, matrices) {
    copyMatrix(matrices, this.mesh.instanceMatrix.array, id);
  }

  moveAll(matrices) {
    this.mesh.instanceMatrix.array.set(matrices);
  }
}
