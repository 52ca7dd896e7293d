// Pickers as people write them, sharing nothing with the C++. Each takes a scene (see scenes.js)
// and the mistakes to make, and returns (x, y) => { origin, direction }.
import { mat4, vec3, vec4 } from 'gl-matrix';
import * as THREE from 'three';
import * as m from './matrices.js';

/** What the picker believes of its viewport and camera, and its step 1. */
function beliefs({ viewport, camera, depthRange, slips }, has) {
  const stale = has('stale-size') ? slips.staleUse : '';
  const size = stale && stale !== 'aspect' ? slips.staleSize : viewport;
  const shape = stale && stale !== 'centring' ? slips.staleSize : viewport;
  const ratio = has('device-pixels') ? slips.pixelRatio : 1;
  const [left, top] = has('viewport-offset') ? slips.corner : [viewport.x, viewport.y];
  const pose = has('stale-camera') ? { ...camera, ...slips.stalePose } : camera;
  const aspect = shape.width / shape.height;
  return {
    pose,
    aspect,
    view: m.lookAt(pose),
    projection: m.projection(camera, aspect, depthRange),
    ahead: (camera.handedness === 'left') === !has('z-flipped') ? 1 : -1,
    centre(x, y) {
      const u = (x - left) / (size.width * ratio);
      const v = (y - top) / (size.height * ratio);
      return [2 * u - 1, has('no-y-flip') ? 2 * v - 1 : 1 - 2 * v];
    },
  };
}

const finish = (has, origin, direction) => ({
  origin: [...origin].slice(0, 3),
  direction: (has('not-normalised') ? (v) => v : m.normalise)([...direction].slice(0, 3)),
});

/** The tutorial's way. */
function diagonal(scene, has) {
  const { view, projection, ahead, centre } = beliefs(scene, has);
  let matrix = has('view-not-inverted') ? view : m.invert(view);
  if (has('transposed')) matrix = m.transpose(matrix);
  const apply = has('overwrite') ? m.transformInPlace : m.transform;
  const parallel = scene.camera.orthographicHeight && !has('not-orthographic');
  return (x, y) => {
    let [px, py] = centre(x, y);
    if (!has('no-projection')) [px, py] = [px / projection[0], py / projection[5]];
    const w = has('direction-as-point') ? 1 : 0;
    const origin = apply(matrix, parallel ? [px, py, 0, 1] : [0, 0, 0, 1]);
    return finish(has, origin, apply(matrix, parallel ? [0, 0, ahead, w] : [px, py, ahead, w]));
  };
}

/** As gluUnProject, once on the near plane and once on the far. */
function twoPoints(scene, has) {
  const { view, projection, centre, pose } = beliefs(scene, has);
  let product = has('view-not-inverted') ? m.invert(view) : view;
  // A projection of the other handedness.
  const lens = projection.map((x, i) => (has('z-flipped') && i >> 2 === 2 ? -x : x));
  if (!has('no-projection')) product = m.multiply(lens, product);
  const matrix = has('transposed') ? m.transpose(m.invert(product)) : m.invert(product);
  const apply = has('overwrite') ? m.transformInPlace : m.transform;
  return (x, y) => {
    const [near, far] = scene.depthRange.split('..').map((z) => {
      const point = apply(matrix, [...centre(x, y), Number(z), 1]);
      return m.scale(point.slice(0, 3), has('no-w-divide') ? 1 : 1 / point[3]);
    });
    const origin = has('not-orthographic') ? pose.position : near;
    return finish(has, origin, has('direction-as-point') ? far : m.subtract(far, origin));
  };
}

/** In single precision: by way of view space, or with one inverse where there is a w to forget. */
function glMatrix(scene, has) {
  const believed = beliefs(scene, has);
  const view = mat4.clone(believed.view);
  const projection = has('no-projection') ? mat4.create() : mat4.clone(believed.projection);
  if (has('transposed')) mat4.transpose(view, view);
  if (has('view-not-inverted')) mat4.invert(view, view);
  const invert = (matrix) => mat4.invert(mat4.create(), matrix);
  const apply = (matrix, v) =>
    has('overwrite')
      ? vec4.clone(m.transformInPlace(matrix, v))
      : vec4.transformMat4(vec4.create(), v, matrix);
  const parallel = scene.camera.orthographicHeight && !has('not-orthographic');
  const position = vec3.clone(believed.pose.position);
  const unprojects = parallel || scene.slips.unprojects;

  if (unprojects && !has('z-flipped') && !has('not-orthographic')) {
    const matrix = invert(mat4.multiply(mat4.create(), projection, view));
    return (x, y) => {
      const [near, far] = scene.depthRange.split('..').map((z) => {
        const point = apply(matrix, [...believed.centre(x, y), Number(z), 1]);
        return vec3.scale(vec3.create(), point, has('no-w-divide') ? 1 : 1 / point[3]);
      });
      return finish(has, near, has('direction-as-point') ? far : vec3.sub(far, far, near));
    };
  }
  return (x, y) => {
    const clip = [...believed.centre(x, y), -1, 1];
    const [vx, vy] = vec4.transformMat4(vec4.create(), clip, invert(projection));
    const w = has('direction-as-point') ? 1 : 0;
    const direction = apply(invert(view), [...(parallel ? [0, 0] : [vx, vy]), believed.ahead, w]);
    return finish(has, parallel ? apply(invert(view), [vx, vy, 0, 1]) : position, direction);
  };
}

function threeCamera({ camera }, { pose, aspect }) {
  const { fov, near, far, orthographicHeight: height } = camera;
  const [x, y] = [(height * aspect) / 2, height / 2];
  const result = height
    ? new THREE.OrthographicCamera(-x, x, y, -y, near, far)
    : new THREE.PerspectiveCamera(fov, aspect, near, far);
  result.position.fromArray(pose.position);
  result.lookAt(...pose.target);
  result.updateMatrixWorld();
  return result;
}

/** With a Raycaster where the mistakes allow one, and otherwise by hand from the camera. */
function three(scene, has) {
  const believed = beliefs(scene, has);
  const camera = threeCamera(scene, believed);
  const byHand = ['z-flipped', 'direction-as-point', 'no-w-divide', 'overwrite', 'no-projection'];
  const raw = ['not-normalised', 'not-orthographic', 'transposed', 'view-not-inverted'];
  const world = (has('view-not-inverted') ? camera.matrixWorldInverse : camera.matrixWorld).clone();
  if (has('transposed')) world.set(...world.elements);
  const parallel = camera.isOrthographicCamera && !has('not-orthographic');

  const toWorld = (point) => {
    if (has('overwrite')) point.fromArray(m.transformInPlace(world.elements, point.toArray()));
    else point.applyMatrix4(world);
    return new THREE.Vector3().copy(point).divideScalar(has('no-w-divide') ? 1 : point.w);
  };
  const unproject = (centred, z) => {
    const point = new THREE.Vector4(...centred, z, 1);
    if (!has('no-projection')) point.applyMatrix4(camera.projectionMatrixInverse);
    if (has('z-flipped')) point.z *= -1;
    return toWorld(point);
  };
  return (x, y) => {
    const centred = believed.centre(x, y);
    if (![...byHand, ...raw].some(has)) {
      const raycaster = new THREE.Raycaster();
      raycaster.setFromCamera(new THREE.Vector2(...centred), camera);
      return finish(has, raycaster.ray.origin, raycaster.ray.direction);
    }
    const origin = parallel ? unproject(centred, -1) : camera.position;
    const point = unproject(centred, parallel ? 1 : 0.5);
    return finish(has, origin, has('direction-as-point') ? point : point.sub(origin));
  };
}

export const PICKERS = {
  diagonal,
  'two points': twoPoints,
  'gl-matrix': glMatrix,
  'three.js': three,
};

export function pickerWith(style, scene, mistakes) {
  return PICKERS[style](scene, (name) => mistakes.includes(name));
}
