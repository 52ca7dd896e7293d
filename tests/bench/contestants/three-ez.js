import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import { Matrix4, MeshBasicMaterial } from 'three';
import { bareBox, ThreeContestant } from './three-common.js';

const matrix = new Matrix4();

export default class ThreeEz extends ThreeContestant {
  build({ matrices, edits, count }) {
    // With room for the cubes to come.
    const capacity = (edits?.matrices ?? matrices).length / 16;
    this.mesh = new InstancedMesh2(bareBox(), new MeshBasicMaterial(), { capacity });
    this.mesh.addInstances(count);
    this.moveAll({ matrices });
    // A renderer sets this on the first frame, and nothing is hit without it.
    this.mesh.instanceIndex = { array: new Uint32Array(0) };
    this.mesh.computeBVH();
    if (edits) {
      this.cubeById = Uint32Array.from({ length: capacity }, (_, id) => id);
      this.idByCube = this.cubeById.slice();
    }
  }

  pick(x, y) {
    return this.aim(x, y).intersectObject(this.mesh, false)[0];
  }

  idOf({ instanceId }) {
    return this.cubeById ? this.cubeById[instanceId] : instanceId;
  }

  /** Its settings for moving instances, which slow a pick. The margin covers the benchmark's moves. */
  prepareToMove() {
    this.mesh.disposeBVH();
    this.mesh.computeBVH({ margin: 0.25, getBBoxFromBSphere: true });
  }

  moveOne(id, matrices) {
    this.mesh.setMatrixAt(id, matrix.fromArray(matrices, 16 * id));
  }

  moveAll({ matrices }) {
    for (let id = 0; id < matrices.length / 16; id++) this.moveOne(id, matrices);
  }

  add(cube, matrices) {
    this.mesh.addInstances(1, ({ position, quaternion, scale }, id) => {
      matrix.fromArray(matrices, 16 * cube).decompose(position, quaternion, scale);
      this.cubeById[id] = cube;
      this.idByCube[cube] = id;
    });
  }

  remove(cube) {
    this.mesh.removeInstances(this.idByCube[cube]);
  }
}
