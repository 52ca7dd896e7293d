import { SAH } from 'three-mesh-bvh';
import ObjectBvh from './object-bvh.js';

export default class ObjectBvhSah extends ObjectBvh {
  options = { strategy: SAH };
}
