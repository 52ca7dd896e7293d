// The scene that most figures share, and the annotations that show a camera and a ray in it.
import type { Annotation, ColorName, Point, View } from '../../engine/index.ts';
import type { DescribedCamera, DescribedCube, Ray, Vec2, Vec3 } from '../../picker/types.ts';
import type { Subject } from './aim.ts';
import { along, mix, onWall, orbit, place, turn } from './geometry.ts';
import type { Lesson } from './lesson.ts';
import { rectangle, steps } from './marks.tsx';

/** The scene is small, so that a window one unit from the eye looks large in it. */
export const MIDDLE: Point = [0, 0, 2.6];
export const GROUND = -0.95;
export const FOV = 50;
/** How far a ray that hits nothing is drawn. */
export const REACH = 12;

export const CUBES: DescribedCube[] = [
  { position: [0.55, 0.35, 2.5], rotation: turn(35, -25), scale: 0.3 },
  { position: [-0.75, 0.45, 2.8], rotation: turn(-25, -35), scale: 0.27 },
  { position: [-0.45, -0.4, 2.2], rotation: turn(55, -15), scale: 0.23 },
  { position: [0.6, -0.5, 2.8], rotation: turn(-30, -20), scale: 0.27 },
  { position: [-0.1, 0, 3.4], rotation: turn(20, 30), scale: 0.26 },
];

/** For figures that draw a lot over the scene. */
export const FEW_CUBES: DescribedCube[] = [
  { position: [0.6, 0.48, 2.5], rotation: turn(35, -25), scale: 0.24 },
  { position: [-0.75, 0.3, 2.7], rotation: turn(-25, -35), scale: 0.22 },
  { position: [-0.05, -0.5, 2.4], rotation: turn(55, -15), scale: 0.19 },
];

/** The camera after walking `angle` degrees around the cubes. At 0, view space is world space. */
export function walkedCamera(angle: number, fov = FOV): DescribedCamera {
  return { position: orbit(MIDDLE, MIDDLE[2], angle), target: MIDDLE, fov };
}

export function windowCorners(lesson: Lesson, { view, width, height }: Subject, depth = 1): Vec3[] {
  return rectangle([0, 0], [width, height]).map((corner) => lesson.atDepth(view, corner, depth));
}

/** The eye, the window, and the edges between them. */
export function cameraMarks(lesson: Lesson, subject: Subject): Annotation[] {
  const [eyes, corners] = [0, 1].map((z) => windowCorners(lesson, subject, z));
  return [
    ...corners.map((to, i): Annotation => ({
      type: 'line',
      from: eyes[i],
      to,
      width: 1.25,
      opacity: 0.5,
    })),
    { type: 'polygon', points: corners, color: 'centred', width: 2, fill: 0.13 },
    { type: 'dot', at: mix(eyes[0], eyes[2], 0.5), radius: 5 },
  ];
}

const FADING_STEPS = 14;

/** The frustum beyond the window, fading away at `depth` like a projector's beam. */
export function beamMarks(lesson: Lesson, subject: Subject, depth: number): Annotation[] {
  const rings = steps(0, FADING_STEPS).map((i) =>
    windowCorners(lesson, subject, 1 + ((depth - 1) * i) / FADING_STEPS),
  );
  return rings.slice(1).flatMap((far, step) =>
    far.flatMap((to, i): Annotation[] => {
      const [near, next, opacity] = [rings[step], (i + 1) % 4, 1 - step / FADING_STEPS];
      const wall = [near[i], near[next], far[next], to];
      const style = { color: 'centred', behind: 'hidden' } as const;
      return [
        { type: 'polygon', points: wall, width: 0, fill: 0.045, opacity, ...style },
        { type: 'line', from: near[i], to, width: 1, opacity: 0.55 * opacity, ...style },
      ];
    }),
  );
}

export function rayMark(ray: Ray, length: number, color: ColorName = 'ray'): Annotation {
  const dashed = color === 'wrong';
  return { type: 'line', from: ray.origin, to: along(ray, length), color, width: 2.5, dashed };
}

export function hitMarks(
  hit: { id: number; point: Vec3; normal: Vec3 } | null,
  normal = 0,
): Annotation[] {
  if (!hit) return [];
  const tip = along({ origin: hit.point, direction: hit.normal }, normal);
  return [
    { type: 'tint', id: hit.id, color: 'hit' },
    ...(normal > 0
      ? [{ type: 'line', from: hit.point, to: tip, color: 'normal', arrow: true } as const]
      : []),
    { type: 'dot', at: hit.point, color: 'ray', radius: 4, behind: 'shown' },
  ];
}

/** Three arrows from the origin of the space that `matrix` places, and where to write their names. */
export function axes(length: number, color: ColorName, matrix?: ArrayLike<number>) {
  const at = (axis: number, distance: number) => {
    const point = [0, 1, 2].map((i) => (i === axis ? distance : 0)) as Vec3;
    return matrix ? place(matrix, point) : point;
  };
  return {
    marks: [0, 1, 2].map((axis): Annotation => ({
      type: 'line',
      from: at(axis, 0),
      to: at(axis, length),
      color,
      width: 1.5,
      arrow: true,
    })),
    names: [0, 1, 2].map((axis) => ({ name: 'xyz'[axis], at: at(axis, length * 1.2) })),
  };
}

const FACE: Vec2[] = rectangle([-1, -1], [1, 1]);
const MAX_PICTURED = 40;
/** How much darker each axis's faces are drawn, in place of lighting. */
const SHADES = [0.2, 0, 0.09];

/** The faces of a cube that are turned to the camera and wholly in view, in its pixels. */
export function facesInView(view: View, matrix: ArrayLike<number>) {
  return [0, 1, 2].flatMap((axis) =>
    [-1, 1].flatMap((side) => {
      const seen = FACE.map(([u, v]) =>
        view.picker.project(place(matrix, onWall(axis, side, u, v))),
      );
      const [a, b, c] = seen;
      const winding = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
      if (winding * side <= 0 || !seen.every((corner) => corner.visible)) return [];
      return [{ corners: seen.map(({ x, y }): Vec2 => [x, y]), shade: SHADES[axis] }];
    }),
  );
}

/** The camera's picture, painted on its window. */
export function windowPicture(lesson: Lesson, subject: Subject, hitId?: number): Annotation[] {
  const { view } = subject;
  const matrices = lesson.cubeMatrices(view);
  const screen = windowCorners(lesson, subject);
  const marks: Annotation[] = [
    { type: 'polygon', points: screen, color: 'background', width: 0, fill: 0.6 },
  ];
  for (let id = Math.min(matrices.length / 16, MAX_PICTURED) - 1; id >= 0; id--) {
    for (const { corners, shade } of facesInView(view, matrices.subarray(16 * id))) {
      const points = corners.map((corner) => lesson.atDepth(view, corner, 1));
      marks.push(
        { type: 'polygon', points, color: id === hitId ? 'hit' : 'cube', width: 0, fill: 1 },
        { type: 'polygon', points, color: [0, 0, 0.1], width: 0, fill: 1.3 * shade },
      );
    }
  }
  return marks;
}
