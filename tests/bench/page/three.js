// The same scene as a careful three.js user would write it: it draws on demand, and uploads only
// the instances that changed.
import {
  AmbientLight,
  BoxGeometry,
  Color,
  DirectionalLight,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';

const PLAIN = new Color(0x8fabe0);
const HOVERED = new Color(0xffde8f);
const UP = new Vector3(0, 1, 0);

export function start({ cubes, matrices, eye, fov, width, height }) {
  const renderer = new WebGLRenderer({ antialias: true });
  renderer.setSize(width, height);
  const canvas = document.body.appendChild(renderer.domElement);

  const mesh = new InstancedMesh(new BoxGeometry(2, 2, 2), new MeshLambertMaterial(), cubes);
  const { instanceMatrix } = mesh;
  instanceMatrix.array.set(matrices);
  for (let id = 0; id < cubes; id++) mesh.setColorAt(id, PLAIN);
  // raypick's space is left-handed.
  mesh.scale.z = -1;
  mesh.frustumCulled = false;
  const sun = new DirectionalLight(0xffffff, 2);
  sun.position.set(-1, 2, 1);
  const scene = new Scene().add(mesh, sun, new AmbientLight());
  scene.background = new Color(0xeef1f6);
  const distance = Math.hypot(...eye);
  const camera = new PerspectiveCamera(fov, width / height, distance / 100, 4 * distance);
  camera.position.set(eye[0], eye[1], -eye[2]);

  const state = { spinning: true, orbiting: false, requested: false, hovered: undefined };
  const turn = new Matrix4().makeRotationY(0.01);
  const matrix = new Matrix4();
  function frame() {
    state.requested = false;
    if (state.spinning) {
      mesh.getMatrixAt(0, matrix);
      mesh.setMatrixAt(0, matrix.premultiply(turn));
      instanceMatrix.addUpdateRange(0, 16);
      instanceMatrix.needsUpdate = true;
    }
    if (state.orbiting) camera.position.applyAxisAngle(UP, 0.02);
    camera.lookAt(0, 0, 0);
    renderer.render(scene, camera);
    if (state.spinning || state.orbiting) requestFrame();
  }
  function requestFrame() {
    if (!state.requested) requestAnimationFrame(frame);
    state.requested = true;
  }

  function paint(id, color) {
    if (id === undefined) return;
    mesh.setColorAt(id, color);
    mesh.instanceColor.addUpdateRange(3 * id, 3);
    mesh.instanceColor.needsUpdate = true;
    requestFrame();
  }
  const raycaster = new Raycaster();
  const pointer = new Vector2();
  canvas.addEventListener('pointermove', ({ clientX, clientY }) => {
    raycaster.setFromCamera(
      pointer.set((2 * clientX) / width - 1, 1 - (2 * clientY) / height),
      camera,
    );
    paint(state.hovered, PLAIN);
    state.hovered = raycaster.intersectObject(mesh)[0]?.instanceId;
    paint(state.hovered, HOVERED);
  });

  requestFrame();
  return {
    canvas,
    hovered: () => state.hovered,
    setSpinning: (spinning) => (state.spinning = spinning),
    moveAll(moved) {
      instanceMatrix.array.set(moved);
      instanceMatrix.clearUpdateRanges();
      instanceMatrix.needsUpdate = true;
      // The `Raycaster` would otherwise go by the old one.
      mesh.computeBoundingSphere();
      requestFrame();
    },
    startOrbiting() {
      state.orbiting = true;
      requestFrame();
    },
  };
}
