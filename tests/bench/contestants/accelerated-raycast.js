import { acceleratedRaycast, MeshBVH, SAH } from 'three-mesh-bvh';
import Three from './three.js';

/** A tree for each mesh and none over them, so a move costs three-mesh-bvh nothing. */
export default class AcceleratedRaycast extends Three {
  build() {
    this.root = this.graph.root;
    for (const mesh of this.graph.meshes) {
      mesh.geometry.boundsTree = new MeshBVH(mesh.geometry, { strategy: SAH });
      mesh.raycast = acceleratedRaycast;
    }
  }
}
