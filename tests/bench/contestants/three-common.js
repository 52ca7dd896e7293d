// What the contestants built on three.js share.
import {
  Box3,
  BoxGeometry,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  PerspectiveCamera,
  Raycaster,
  Vector2,
  Vector3,
} from 'three';
import { triangleOf } from '../scenes/surfaces.js';
import { FOV, HEIGHT, NEAR, WIDTH } from '../scenes/view.js';
import { SceneGraph } from './scene-graph.js';

export class ThreeContestant {
  raycaster = new Raycaster();
  pointer = new Vector2();

  setUp(scene) {
    const { z, far } = scene.camera;
    this.scene = scene;
    if (scene.nodes || scene.instances) this.graph = new SceneGraph(scene);
    this.camera = new PerspectiveCamera(FOV, WIDTH / HEIGHT, NEAR, far);
    this.camera.position.z = z;
    this.camera.updateMatrixWorld();
    this.raycaster.firstHitOnly = true;
  }

  aim(x, y) {
    this.pointer.set((2 * x) / WIDTH - 1, 1 - (2 * y) / HEIGHT);
    this.raycaster.setFromCamera(this.pointer, this.camera);
    return this.raycaster;
  }

  idOf(hit) {
    if (!this.graph) return hit.instanceId;
    return this.triangleId(hit.instanceId ?? hit.object.userData.part, hit.face);
  }

  /** `first` is the number that the part's first vertex has in the face. */
  triangleId(part, { a, b, c }, first = 0) {
    const { parts, stride } = this.scene;
    return part * stride + triangleOf(parts[part].geometry, a - first, b - first, c - first);
  }

  distanceOf(hit) {
    return hit.distance;
  }
}

/** Without texture coordinates and normals, which three.js would interpolate on every hit. */
export const bareBox = () =>
  new BoxGeometry(2, 2, 2).deleteAttribute('uv').deleteAttribute('normal');

export function instancedCubes(matrices) {
  // A count of 0 spares the constructor from filling the array with identities.
  const mesh = new InstancedMesh(bareBox(), new MeshBasicMaterial(), 0);
  mesh.instanceMatrix.array = matrices.slice();
  mesh.count = mesh.instanceMatrix.count = matrices.length / 16;
  return mesh;
}

const unitBounds = new Box3(new Vector3(-1, -1, -1), new Vector3(1, 1, 1));
const bounds = new Box3();
const matrix = new Matrix4();

/** The nodes of a three-mesh-bvh tree that may hold a cube: what its partial refit asks for. */
export function nodesAround(bvh, matrices, id) {
  bounds.copy(unitBounds).applyMatrix4(matrix.fromArray(matrices, 16 * id));
  const nodes = new Set();
  bvh.shapecast({
    intersectsBounds(box, _isLeaf, _score, _depth, node) {
      if (!box.intersectsBox(bounds)) return false;
      nodes.add(node);
      return true;
    },
    intersectsRange: () => false,
  });
  return nodes;
}

export function copyMatrix(from, to, id) {
  for (let at = 16 * id; at < 16 * id + 16; at++) to[at] = from[at];
}
