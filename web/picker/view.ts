/** Reads a viewport or a camera, and hands it to a picker. */
import * as check from './checks.ts';
import type { Core } from './core.ts';

const VIEWPORT_KEYS = ['width', 'height', 'x', 'y'];
const MATRIX_KEYS = ['view', 'projection', 'depthRange'];
const DESCRIBED_KEYS = [
  'position',
  'target',
  'up',
  'fov',
  'orthographicHeight',
  'near',
  'far',
  'handedness',
];
const DEPTH_RANGES = ['-1..1', '0..1', '1..0', '1..-1'];

export function setViewport(core: Core, picker: number, value: unknown): void {
  const { width, height, x = 0, y = 0 } = check.fields(value, 'viewport', VIEWPORT_KEYS);
  const numbers = [
    check.coordinate(x, 'viewport.x'),
    check.coordinate(y, 'viewport.y'),
    check.positive(width, 'viewport.width'),
    check.positive(height, 'viewport.height'),
  ];
  core.exchange.set(numbers);
  core.wasm.setViewport(picker);
}

export function setCamera(core: Core, picker: number, value: unknown): void {
  const camera = check.fields(value, 'camera', [...DESCRIBED_KEYS, ...MATRIX_KEYS]);
  const matrixKey = MATRIX_KEYS.find((key) => camera[key] !== undefined);
  const describedKey = DESCRIBED_KEYS.find((key) => camera[key] !== undefined);
  if (matrixKey && describedKey) {
    throw new TypeError(
      `camera.${describedKey} cannot go with camera.${matrixKey}: ` +
        'describe the camera, or give its view and projection.',
    );
  }
  (matrixKey ? setMatrices : describe)(core, picker, camera);
}

function describe(core: Core, picker: number, camera: check.Fields): void {
  const { position = [0, 0, -10], target = [0, 0, 0], up = [0, 1, 0] } = camera;
  const { fov = 60, near = 0.1, far = 1000, orthographicHeight, handedness = 'left' } = camera;
  const numbers = new Float64Array(14);
  check.vector(position, 'camera.position', 3, numbers, 0);
  check.vector(target, 'camera.target', 3, numbers, 3);
  check.vector(up, 'camera.up', 3, numbers, 6);
  if (typeof fov !== 'number' || !(fov >= 1e-9 && fov < 180)) {
    throw check.badNumber('camera.fov', 'an angle in degrees, above 0 and below 180', fov);
  }
  const isOrthographic = orthographicHeight !== undefined;
  const nearDepth = (isOrthographic ? check.coordinate : check.positive)(near, 'camera.near');
  if (typeof far !== 'number' || !(far > nearDepth)) {
    throw check.badNumber('camera.far', `a number above near, which is ${String(nearDepth)}`, far);
  }
  numbers.set([fov, nearDepth, far], 9);
  if (isOrthographic) numbers[12] = check.positive(orthographicHeight, 'camera.orthographicHeight');
  numbers[13] = check.choice(handedness, 'camera.handedness', ['left', 'right']);

  core.exchange.set(numbers);
  if (core.wasm.describeCamera(picker)) return;
  const quote = (at: number) => `[${numbers.subarray(at, at + 3).join(', ')}]`;
  throw new RangeError(
    quote(0) === quote(3)
      ? `camera.target must differ from camera.position, but both are ${quote(0)}.`
      : `camera.up must point across the line of sight, but is ${quote(6)}, and the camera looks ` +
          `from ${quote(0)} to ${quote(3)}. To look straight down, use an up such as [0, 0, 1].`,
  );
}

function setMatrices(core: Core, picker: number, camera: check.Fields): void {
  const { view, projection, depthRange = '-1..1' } = camera;
  const numbers = new Float64Array(34);
  numbers.set(check.matrix(view, 'camera.view'));
  check.vector(projection, 'camera.projection', 16, numbers, 16);
  const range = DEPTH_RANGES[check.choice(depthRange, 'camera.depthRange', DEPTH_RANGES)];
  numbers.set(range.split('..').map(Number), 32);

  core.exchange.set(numbers);
  const fault = core.wasm.setCameraMatrices(picker);
  if (fault === 0) return;
  throw new RangeError(
    `camera.${fault === 1 ? 'view' : 'projection'} must be an invertible matrix, but is ` +
      "singular. Pass the camera's matrices after it has computed them.",
  );
}
