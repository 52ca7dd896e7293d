import { createPicker } from '../../../dist/raypick.js';
import { FOV, HEIGHT, NEAR, WIDTH } from '../scenes.js';

export default class Raypick {
  /** The peers get a fresh tree on the last frame. */
  livesThroughDrift = true;

  async build({ camera, matrices, mesh }) {
    this.picker = await createPicker({
      viewport: { width: WIDTH, height: HEIGHT },
      camera: {
        position: [0, 0, camera.z],
        target: [0, 0, camera.z - 1],
        fov: FOV,
        near: NEAR,
        far: camera.far,
        handedness: 'right',
      },
      cubes: mesh ? [] : { matrices },
    });
    if (mesh) this.picker.addMesh(mesh);
  }

  pick(x, y) {
    return this.picker.pick(x, y);
  }

  idOf(hit) {
    return hit.triangle ?? hit.id;
  }

  distanceOf(hit) {
    return hit.distance;
  }

  pickMany(pixels) {
    return this.picker.pickMany(pixels);
  }

  pickRect(x0, y0, x1, y1) {
    return this.picker.pickRect(x0, y0, x1, y1);
  }

  moveOne(id, matrices) {
    this.picker.updateCube(id, { matrix: matrices.subarray(16 * id, 16 * id + 16) });
  }

  moveAll(matrices) {
    this.picker.updateCubes(matrices);
  }

  dispose() {
    this.picker.dispose();
  }
}
