// Runs in a page: draws scenes in which each material and instance has a colour of its own, under
// either renderer, and compares every pixel with a pick.
import * as THREE from 'three';
import { createScenePicker } from 'raypick/three';
import { seededRandom } from '../../library/support/random.js';

const [WIDTH, HEIGHT] = [64, 48];
const isWebGPU = 'WebGPURenderer' in THREE;
const renderer = isWebGPU
  ? new THREE.WebGPURenderer({ forceWebGL: true })
  : new THREE.WebGLRenderer();
renderer.setSize(WIDTH, HEIGHT);
renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
await renderer.init?.();

let materials = 0;
const paint = (settings, Type = THREE.MeshBasicMaterial) =>
  new Type({ color: new THREE.Color((8 * (1 + (materials++ % 31))) / 255, 1, 1), ...settings });
const at = (object, x, y, z) => (object.position.set(x, y, z), object);
const square = (size, settings) =>
  new THREE.Mesh(new THREE.PlaneGeometry(size, size), paint(settings));
const box = (size, settings) =>
  new THREE.Mesh(new THREE.BoxGeometry(size, size, size), paint(settings));
const wall = () => at(square(40), 0, 0, -3);
const ordered = (object, renderOrder) => Object.assign(object, { renderOrder });
const pulled = (by) => ({
  polygonOffset: true,
  polygonOffsetFactor: -by,
  polygonOffsetUnits: -4 * by,
});
const dots = (settings, ...places) =>
  new THREE.Points(
    new THREE.BufferGeometry().setFromPoints(places.map((place) => new THREE.Vector3(...place))),
    paint(settings, THREE.PointsMaterial),
  );

function tiles(...places) {
  const mesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(6, 6), paint(), places.length);
  places.forEach((x, id) => {
    mesh.setMatrixAt(id, new THREE.Matrix4().makeTranslation(x, 0, 0));
    mesh.setColorAt(id, new THREE.Color(1, (8 * id) / 255, 1));
  });
  return Object.assign(mesh, { frustumCulled: false });
}

/** Coplanar instances of two geometries, which a batch draws in the order of their centres. */
function batch(settings, turn) {
  const mesh = new THREE.BatchedMesh(4, 8, 12, paint(settings));
  const shapes = [7, 8].map((size) => mesh.addGeometry(new THREE.PlaneGeometry(size, size)));
  [2, -4, 5, -1].forEach((x, id) => {
    mesh.setMatrixAt(
      mesh.addInstance(shapes[id % 2]),
      new THREE.Matrix4().makeTranslation(x, 0, 0),
    );
    mesh.setColorAt(id, new THREE.Color(1, (8 * id) / 255, 1));
  });
  return mesh.rotateY(turn);
}

/** White, with a hole in its top-left quarter. */
function holed() {
  const image = new ImageData(8, 8);
  image.data.fill(255);
  for (let i = 0; i < 64; i++) if (i % 8 < 4 && i < 32) image.data[4 * i + 3] = 0;
  return image;
}
const sharp = (texture, settings) =>
  Object.assign(
    texture,
    { magFilter: THREE.NearestFilter, minFilter: THREE.NearestFilter, needsUpdate: true },
    settings,
  );
function canvasTexture(settings) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
  canvas.getContext('2d').putImageData(holed(), 0, 0);
  return sharp(new THREE.Texture(canvas), settings);
}

function shuffled(seed) {
  const { choice, chance, between } = seededRandom(seed);
  return Array.from({ length: 10 }, () => {
    const settings = {
      depthTest: chance(0.8),
      depthWrite: chance(0.75),
      colorWrite: chance(0.9),
      transparent: chance(0.3),
      depthFunc: chance(0.7)
        ? THREE.LessEqualDepth
        : choice([THREE.LessDepth, THREE.GreaterDepth, THREE.AlwaysDepth]),
      ...(chance(0.3) && pulled(choice([-1, 1]))),
    };
    const mesh = at(
      square(between(6, 12), settings),
      between(-6, 6),
      between(-4, 4),
      choice([0, 0, -2]),
    );
    ordered(mesh, choice([0, 0, 1, -1]));
    return chance(0.2) ? ordered(new THREE.Group().add(mesh), 1) : mesh;
  });
}

/** Each gives the objects, and may change the `stage`: its `camera`, `viewport` and `then`. */
const BOTH = {
  'a small plane after a large one': () => [square(12), square(6)],
  'a small plane before a large one, pulled forward': () => [square(6, pulled(1)), square(12)],
  'a decal on a slope': () => [square(6, pulled(1)).rotateY(1), square(12).rotateY(1)],
  'a see-through decal that writes no depth': () => [
    square(6, { ...pulled(4), transparent: true, depthWrite: false }).rotateY(1),
    square(12).rotateY(1),
  ],
  'a slope pushed back behind another': () => [
    square(12, pulled(-4)).rotateY(0.9),
    square(12).rotateY(0.8).translateZ(-0.5),
  ],
  'coplanar instances': () => [tiles(0, 3, -2)],
  'coplanar instances of a batch': () => [batch({}, 0)],
  'a batch with no depth test, at a slant': () => [batch({ depthTest: false }, 0.5)],
  'a see-through batch, at a slant': () => [batch({ depthTest: false, transparent: true }, 0.5)],
  'a gizmo behind a wall': () => [wall(), ordered(at(box(6, { depthTest: false }), 0, 0, -9), 999)],
  'a backdrop that is nearer': () => [ordered(square(9, { depthWrite: false }), -1), wall()],
  'a wireframe from behind': () => [square(12, { wireframe: true }).rotateY(3), wall()],
  async 'leaves of an ImageBitmap, repeated and turned'() {
    const map = sharp(new THREE.Texture(await createImageBitmap(holed())), {
      flipY: false,
      rotation: 0.4,
    });
    Object.assign(map, {
      wrapS: THREE.RepeatWrapping,
      wrapT: THREE.MirroredRepeatWrapping,
    }).repeat.set(2, 2);
    map.offset.set(0.3, -0.6);
    return [square(16, { map, alphaTest: 0.5 }), wall()];
  },
  'a cut-out sprite of a canvas': () => {
    const sprite = new THREE.Sprite(
      paint({ map: canvasTexture(), alphaTest: 0.5, rotation: 0.3 }, THREE.SpriteMaterial),
    );
    sprite.center.set(0.3, 0.6);
    return [(sprite.scale.set(14, 10, 1), sprite), wall()];
  },
  'a sprite that does not shrink': () => [
    at(new THREE.Sprite(paint({ sizeAttenuation: false }, THREE.SpriteMaterial)), 5, 0, -2),
  ],
  'a camera set by hand'({ camera }) {
    camera.matrixAutoUpdate = camera.matrixWorldAutoUpdate = false;
    camera.matrixWorldInverse.makeTranslation(3, 0, -8);
    return [box(5)];
  },
  'a camera in a scaled rig'({ camera }) {
    const rig = new THREE.Group().add(at(camera, 0, 0, 5));
    const sprite = new THREE.Sprite(paint({}, THREE.SpriteMaterial));
    rig.scale.setScalar(2);
    sprite.scale.setScalar(4);
    return [rig, sprite, wall()];
  },
  'large points': () => [
    dots({ size: 12, sizeAttenuation: false }, [8.2, 0.2, 0.1], [0.2, 0.2, 0]),
    dots({ size: 12, sizeAttenuation: false }, [7, 1, 0]),
  ],
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => [
      `planes in any order, seed ${seed}`,
      () => shuffled(seed),
    ]),
  ),
};

const WEBGL = {
  'projection and view in one matrix'(stage) {
    const real = at(stage.camera, 1, 2, -10);
    real.lookAt(0, 0, 0);
    real.updateMatrixWorld();
    stage.camera = new THREE.Camera();
    stage.camera.projectionMatrix.multiplyMatrices(real.projectionMatrix, real.matrixWorldInverse);
    return [Object.assign(box(6), { material: Array.from({ length: 6 }, () => paint()) })];
  },
  'a shader of its own under clipping planes'() {
    renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), 0)];
    const material = new THREE.ShaderMaterial({
      fragmentShader: 'void main() { gl_FragColor = vec4(1); }',
    });
    return [
      Object.assign(square(9), { material: Object.assign(material, { color: new THREE.Color() }) }),
      wall(),
    ];
  },
  'points that shrink, in half of the canvas'(stage) {
    stage.viewport = { x: 0, y: 0, width: WIDTH, height: HEIGHT / 2 };
    renderer.setViewport(0, HEIGHT / 2, WIDTH, HEIGHT / 2);
    return [dots({ size: 5 }, [0, 0, 0], [9, 0, -4])];
  },
  'cut-out points': () => [
    dots({ size: 24, sizeAttenuation: false, map: canvasTexture(), alphaTest: 0.5 }, [0, 0, 0]),
    wall(),
  ],
  'objects that are not sorted'() {
    renderer.sortObjects = false;
    return [square(12), ordered(square(6), 1)].reverse().concat(at(square(4), 5, 0, 0));
  },
};

const WEBGPU = {
  'instances moved without needsUpdate'(stage) {
    const mesh = tiles(-7, 0);
    // The renderer sends them whenever it sends anything else of the mesh.
    mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    stage.then = () => mesh.setMatrixAt(1, new THREE.Matrix4().makeTranslation(8, 2, 0));
    return [mesh];
  },
  'a count of 0': () => [Object.assign(square(9), { count: 0 }), wall()],
};

async function draw(scene, camera) {
  // WebGPURenderer does some of its work once in each frame.
  await new Promise(requestAnimationFrame);
  renderer.render(scene, camera);
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
  context.drawImage(renderer.domElement, 0, 0);
  const { data } = context.getImageData(0, 0, WIDTH, HEIGHT);
  return (x, y) =>
    [0, 1].map((channel) => Math.round(data[4 * (x + WIDTH * y) + channel] / 8)).join();
}

async function compare(make) {
  Object.assign(renderer, { clippingPlanes: [], sortObjects: true }).setViewport(
    0,
    0,
    WIDTH,
    HEIGHT,
  );
  const given = { camera: at(new THREE.PerspectiveCamera(90, WIDTH / HEIGHT, 1, 100), 0, 0, 10) };
  const scene = new THREE.Scene().add(...(await make(given)));
  const { camera, viewport } = given;
  const picker = await createScenePicker({ scene, camera, viewport, renderer });
  await draw(scene, camera);
  given.then?.();
  picker.update();
  const drawnAt = await draw(scene, camera);

  function pickedAt(x, y) {
    const hit = picker.pick(x + 0.5, y + 0.5);
    if (!hit) return '0,0';
    const { color } = [hit.object.material].flat()[hit.face?.materialIndex ?? 0];
    return [Math.round((255 * color.r) / 8), hit.instanceId ?? hit.batchId ?? 32].join();
  }
  // The rasteriser's rounding decides along an edge, and a line or a point is picked 2 pixels wide.
  const isNearby = (find, id, x, y) =>
    [-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => find(x + dx, y + dy) === id));
  const result = { drawn: 0, wrong: [] };
  for (let y = 1; y < HEIGHT - 1; y++) {
    for (let x = 1; x < WIDTH - 1; x++) {
      const [drawn, picked] = [drawnAt(x, y), pickedAt(x, y)];
      if (drawn !== '0,0') result.drawn++;
      if (drawn === picked || isNearby(drawnAt, picked, x, y) || isNearby(pickedAt, drawn, x, y))
        continue;
      result.wrong.push(`(${x}, ${y}): drew ${drawn}, picked ${picked}`);
    }
  }
  picker.dispose();
  return { drawn: result.drawn, wrong: result.wrong.length, example: result.wrong[0] };
}

export async function compareCases() {
  const results = {};
  for (const [name, make] of Object.entries({ ...BOTH, ...(isWebGPU ? WEBGPU : WEBGL) }))
    results[name] = await compare(make);
  return results;
}
