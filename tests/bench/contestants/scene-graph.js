// The assembly or the forest as a three.js scene, which a user has before any picker.
import {
  BufferAttribute,
  BufferGeometry,
  Group,
  InstancedMesh,
  Mesh,
  MeshBasicMaterial,
} from 'three';

/** The index is a copy, since three-mesh-bvh reorders it in place, which is its fastest layout. */
export const bufferGeometry = ({ positions, indices }) =>
  new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices.slice(), 1));

function pose(object, { position, rotation }) {
  object.position.fromArray(position);
  object.quaternion.fromArray(rotation);
}

export class SceneGraph {
  /** In the order of the scene's nodes. */
  objects = [];
  meshes = [];
  #largeNodes = [];

  constructor({ nodes, parts, instances }) {
    const material = new MeshBasicMaterial();
    if (instances) {
      const mesh = new InstancedMesh(bufferGeometry(parts[0].geometry), material, parts.length);
      mesh.instanceMatrix.array.set(instances);
      this.objects.push(new Group().add(mesh));
      this.meshes.push(mesh);
    }
    for (const node of nodes ?? []) {
      const object = node.geometry
        ? new Mesh(bufferGeometry(node.geometry), material)
        : new Group();
      pose(object, node);
      this.objects[node.parent]?.add(object);
      if (node.geometry) object.userData.part = this.meshes.push(object) - 1;
      if (node.isLarge) this.#largeNodes.push(this.objects.length);
      this.objects.push(object);
    }
    this.root = this.objects[0];
    this.root.updateMatrixWorld();
  }

  /** Returns the objects that moved. Their world matrices are not yet up to date. */
  poseFive({ nodes }) {
    return this.#largeNodes.map((node) => {
      pose(this.objects[node], nodes[node]);
      return this.objects[node];
    });
  }

  poseEach({ nodes }) {
    for (let node = 0; node < nodes.length; node++) pose(this.objects[node], nodes[node]);
  }

  poseRoot({ nodes }) {
    pose(this.root, nodes[0]);
  }

  /** Each move updates only the world matrices that it changes, and returns their meshes. */
  moveFive(scene) {
    const meshes = this.poseFive(scene);
    for (const mesh of meshes) mesh.updateMatrixWorld();
    return meshes;
  }

  moveEach(scene) {
    this.poseEach(scene);
    this.root.updateMatrixWorld();
    return this.meshes;
  }

  moveAll(scene) {
    this.poseRoot(scene);
    this.root.updateMatrixWorld();
    return this.meshes;
  }
}
