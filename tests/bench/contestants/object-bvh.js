import { ObjectBVH } from 'three-mesh-bvh';
import { copyMatrix, instancedCubes, ThreeContestant } from './three-common.js';

export default class ObjectBvh extends ThreeContestant {
  build({ camera, matrices }) {
    this.useCamera(camera);
    const mesh = instancedCubes(matrices);
    this.matrices = mesh.instanceMatrix.array;
    this.bvh = new ObjectBVH(mesh);
  }

  pick(x, y) {
    return this.bvh.raycast(this.aim(x, y))[0];
  }

  moveOne(id, matrices) {
    copyMatrix(matrices, this.matrices, id);
    // ObjectBVH has no partial refit.
    this.bvh.refit();
  }

  moveAll(matrices) {
    this.matrices.set(matrices);
    this.bvh.refit();
  }
}
