import { createPicker } from '../../../dist/raypick.js';
import { DRIFT_FRAMES, FOV, HEIGHT, NEAR, WIDTH } from '../scenes.js';

export default class Raypick {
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

  /** The peers get a fresh tree on the last frame; raypick has to live through all of them. */
  async liveThrough(scene) {
    const matrices = scene.writeFrame(0, scene.matrices.slice());
    this.dispose();
    await this.build({ ...scene, matrices });
    for (let frame = 1; frame <= DRIFT_FRAMES; frame++) {
      this.moveAll(scene.writeFrame(frame, matrices));
      this.pick(scene.pixels[2 * frame], scene.pixels[2 * frame + 1]);
    }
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
