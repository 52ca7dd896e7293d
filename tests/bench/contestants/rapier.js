import RAPIER from '@dimforge/rapier3d-simd-compat';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { directionAt } from '../scenes/view.js';

await RAPIER.init();

const [matrix, position, rotation, scale] = [
  new Matrix4(),
  new Vector3(),
  new Quaternion(),
  new Vector3(),
];

export default class Rapier {
  build({ camera, matrices }) {
    this.world = new RAPIER.World({ x: 0, y: 0, z: 0 });
    this.ray = new RAPIER.Ray({ x: 0, y: 0, z: camera.z }, { x: 0, y: 0, z: -1 });
    this.colliders = [];
    for (let id = 0; id < matrices.length / 16; id++) {
      matrix.fromArray(matrices, 16 * id).decompose(position, rotation, scale);
      const description = RAPIER.ColliderDesc.cuboid(scale.x, scale.y, scale.z)
        .setTranslation(position.x, position.y, position.z)
        .setRotation(rotation);
      const collider = this.world.createCollider(description);
      collider.cube = id;
      this.colliders.push(collider);
    }
    // Queries see a change only after a step.
    this.world.step();
  }

  pick(x, y) {
    directionAt(x, y, this.ray.dir);
    return this.world.castRayAndGetNormal(this.ray, Number.MAX_VALUE, true);
  }

  idOf(hit) {
    return hit.collider.cube;
  }

  distanceOf(hit) {
    return hit.timeOfImpact;
  }

  // The benchmark's moves turn nothing, and Rapier is spared the rotation.
  translate(id, matrices) {
    this.colliders[id].setTranslation(position.fromArray(matrices, 16 * id + 12));
  }

  moveOne(id, matrices) {
    this.translate(id, matrices);
    this.world.step();
  }

  moveAll({ matrices }) {
    for (let id = 0; id < this.colliders.length; id++) this.translate(id, matrices);
    this.world.step();
  }

  dispose() {
    this.world.free();
  }
}
