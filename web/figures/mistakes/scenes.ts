// How each mistake is staged, so that it goes plainly wrong before the reader touches anything.
import type { Mistake } from '../../host/settings.ts';
import type { DescribedCamera, DescribedCube, Vec2 } from '../../picker/types.ts';
import { DEGREE, turn } from '../parts/geometry.ts';
import type { Amounts } from '../parts/lesson.ts';
import type { Pose } from '../parts/onlooker.ts';
import { FEW_CUBES, FOV } from '../parts/scenery.ts';

/** The setting that makes the error come and go. */
export interface Knob {
  label: [en: string, zh: string];
  range: readonly [min: number, max: number, step: number];
  start: number;
  unit: string;
}

export interface Scene {
  knob?: Knob;
  /** The camera, and how far the mistake goes, at a setting of the knob. */
  camera?: (setting: number) => DescribedCamera;
  amounts?: (setting: number, size: Vec2) => Amounts;
  /** Whether the reader chooses between testing the cube and its enclosing sphere. */
  offersSphere?: true;
  cubes: DescribedCube[];
  aim: Vec2;
  pose: Pose;
}

/** A camera `x` to the right of the world's origin, turned `yaw` degrees to the right. */
export function standing(x: number, yaw: number, fov = FOV): DescribedCamera {
  const target = [x + Math.sin(yaw * DEGREE), 0, Math.cos(yaw * DEGREE)];
  return { position: [x, 0, 0], target, fov };
}

/** On an arc, so that a turning camera always has some in view. */
const AROUND: DescribedCube[] = [
  [-10, -0.25],
  [24, 0.3],
  [52, 0.1],
].map(([yaw, y]) => ({
  position: [2.6 * Math.sin(yaw * DEGREE), y, 2.6 * Math.cos(yaw * DEGREE)],
  rotation: turn(yaw + 35, -20),
  scale: 0.25,
}));

const CLOSE: Pose = { target: [0.1, 0.02, 1.5], distance: 4.5, yaw: -56, pitch: 16 };
const ABOVE: Pose = { target: [0.55, 0, 1.2], distance: 5.7, yaw: -20, pitch: 44 };
const BEHIND: Pose = { target: [0, 0, 1], distance: 5.8, yaw: -68, pitch: 16 };

const MOVING: Scene = {
  knob: { label: ['Move the camera', '平移相机'], range: [-1, 1, 0.05], start: 0.4, unit: '' },
  camera: (x) => standing(x, 0),
  cubes: FEW_CUBES,
  aim: [0.55, 0.29],
  pose: ABOVE,
};

const MOVING_AND_TURNING: Scene = {
  knob: { label: ['Move and turn', '移动并转动'], range: [0, 30, 1], start: 7, unit: '°' },
  camera: (yaw) => standing(yaw / 30, yaw),
  cubes: AROUND,
  aim: [0.65, 0.36],
  pose: ABOVE,
};

export const SCENES: Record<Mistake, Scene> = {
  'no-y-flip': { cubes: FEW_CUBES, aim: [0.66, 0.29], pose: CLOSE },
  'device-pixels': {
    knob: {
      label: ['Device pixel ratio', '设备像素比'],
      range: [1, 3, 0.25],
      start: 1.25,
      unit: '×',
    },
    amounts: (pixelRatio) => ({ pixelRatio }),
    cubes: FEW_CUBES,
    aim: [0.65, 0.29],
    pose: CLOSE,
  },
  'no-projection': {
    knob: { label: ['Field of view', '视场角'], range: [40, 110, 1], start: FOV, unit: '°' },
    camera: (fov) => standing(0, 0, fov),
    cubes: FEW_CUBES,
    aim: [0.66, 0.31],
    pose: CLOSE,
  },
  'view-not-inverted': MOVING_AND_TURNING,
  'direction-as-point': MOVING,
  'not-normalised': {
    offersSphere: true,
    cubes: [{ position: [0.6, 0.1, 2.3], rotation: turn(35, -25), scale: 0.25 }],
    aim: [0.84, 0.2],
    pose: CLOSE,
  },
  'z-flipped': { cubes: FEW_CUBES, aim: [0.66, 0.29], pose: BEHIND },
  overwrite: {
    knob: { label: ['Turn the camera', '转动相机'], range: [0, 45, 1], start: 38, unit: '°' },
    camera: (yaw) => standing(0, yaw),
    cubes: AROUND,
    aim: [0.35, 0.35],
    pose: ABOVE,
  },
  'viewport-offset': {
    knob: { label: ['Header above', '上方的页眉'], range: [0, 80, 1], start: 44, unit: ' px' },
    amounts: (height) => ({ offset: [0, height] }),
    cubes: FEW_CUBES,
    aim: [0.66, 0.31],
    pose: CLOSE,
  },
  'stale-size': {
    knob: { label: ['Widen the window', '把窗口拉宽'], range: [0, 60, 1], start: 35, unit: '%' },
    amounts: (percent, [width, height]) => ({ staleSize: [width / (1 + percent / 100), height] }),
    cubes: FEW_CUBES,
    aim: [0.66, 0.29],
    pose: CLOSE,
  },
  'stale-camera': {
    ...MOVING_AND_TURNING,
    // Where the camera stands with the knob at 0.
    amounts: () => ({
      stalePose: [
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
        [0, 0, 0],
      ],
    }),
  },
  'no-w-divide': MOVING,
  transposed: MOVING_AND_TURNING,
  'not-orthographic': {
    camera: () => ({ position: [0, 0, 0], target: [0, 0, 1], orthographicHeight: 2 }),
    cubes: FEW_CUBES,
    aim: [0.655, 0.32],
    pose: { target: [0, -0.05, 1.3], distance: 7.2, yaw: -72, pitch: 12 },
  },
};
