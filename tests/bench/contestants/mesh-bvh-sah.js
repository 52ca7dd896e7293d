import { SAH } from 'three-mesh-bvh';
import MeshBvh from './mesh-bvh.js';

/** The setting that three-mesh-bvh documents as the slowest to build and the fastest to query. */
export default class MeshBvhSah extends MeshBvh {
  options = { strategy: SAH };
}
