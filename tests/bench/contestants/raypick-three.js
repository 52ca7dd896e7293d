import { Scene } from 'three';
import { createScenePicker } from '../../../dist/three.js';
import { HEIGHT, WIDTH } from '../scenes/view.js';
import { ThreeContestant } from './three-common.js';

export default class RaypickThree extends ThreeContestant {
  async build() {
    this.picker = await createScenePicker({
      scene: new Scene().add(this.graph.root),
      camera: this.camera,
      viewport: { width: WIDTH, height: HEIGHT },
    });
    this.picker.update();
  }

  pick(x, y) {
    return this.picker.pick(x, y);
  }

  moveFive(scene) {
    this.graph.poseFive(scene);
    this.picker.update();
  }

  moveEach(scene) {
    this.graph.poseEach(scene);
    this.picker.update();
  }

  moveAll(scene) {
    this.graph.poseRoot(scene);
    this.picker.update();
  }

  dispose() {
    this.picker.dispose();
  }
}
