import { BufferAttribute, BufferGeometry, FrontSide } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { mergeCubes, writeCorners } from './merged-cubes.js';
import { copyMatrix, nodesAround, ThreeContestant } from './three-common.js';

export default class MeshBvh extends ThreeContestant {
  options = {};

  build({ camera, matrices, mesh }) {
    this.useCamera(camera);
    const { positions, indices } = mesh ?? mergeCubes(matrices);
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      // The build reorders the index in place, which is its fastest layout.
      .setIndex(new BufferAttribute(mesh ? indices.slice() : indices, 1));
    this.bvh = new MeshBVH(geometry, this.options);
    this.positions = positions;
    this.segments = mesh?.indices[2];
    this.matrices = matrices?.slice();
  }

  pick(x, y) {
    return this.bvh.raycastFirst(this.aim(x, y).ray, FrontSide);
  }

  idOf({ face: { a, b, c } }) {
    if (this.matrices) return a >> 3;
    // A hit's faceIndex counts in the reordered index. The globe's own numbering follows from its
    // pairs of triangles: (here, next, below) and (next, below next, below).
    const here = c - this.segments;
    return b - a === this.segments ? 2 * here + 1 : 2 * here;
  }

  moveOne(id, matrices) {
    const nodes = nodesAround(this.bvh, this.matrices, id);
    copyMatrix(matrices, this.matrices, id);
    writeCorners(matrices, id, this.positions);
    this.bvh.refit(nodes);
  }

  moveAll(matrices) {
    for (let id = 0; id < matrices.length / 16; id++) writeCorners(matrices, id, this.positions);
    this.bvh.refit();
  }
}
