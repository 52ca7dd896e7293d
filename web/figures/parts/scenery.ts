// The scene that most figures share, and the annotations that show a camera and a ray in it.
import type { Annotation, ColorName, Point } from '../../engine/index.ts';
import type { DescribedCamera, DescribedCube, Ray, Vec2, Vec3 } from '../../picker/types.ts';
import type { Subject } from './aim.ts';
import { along, orbit, place, turn } from './geometry.ts';
import type { Lesson } from './lesson.ts';
import { rectangle } from './marks.tsx';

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

/** The camera after walking `angle` degrees around the cubes. At 0, view space is world space. */
export function walkedCamera(angle: number, fov = FOV): DescribedCamera {
  return { position: orbit(MIDDLE, MIDDLE[2], angle), target: MIDDLE, fov };
}

export function windowCorners(lesson: Lesson, { view, width, height }: Subject, depth = 1): Vec3[] {
  return rectangle([0, 0], [width, height]).map((corner) => lesson.atDepth(view, corner, depth));
}

/** The eye, the window, and the frustum's edges as far as `depth`. */
export function cameraMarks(lesson: Lesson, subject: Subject, depth: number): Annotation[] {
  const [eyes, near, far] = [0, 1, depth].map((z) => windowCorners(lesson, subject, z));
  const edges = near.flatMap((corner, i): Annotation[] => [
    { type: 'line', from: eyes[i], to: corner, width: 1.25, opacity: 0.6 },
    { type: 'line', from: corner, to: far[i], width: 1, opacity: 0.22 },
  ]);
  return [
    ...edges,
    ...(depth > 1
      ? [{ type: 'polygon', points: far, width: 1, opacity: 0.22, fill: 0 } as const]
      : []),
    { type: 'polygon', points: near, color: 'centred', width: 2, fill: 0.13 },
    { type: 'dot', at: eyes[0], radius: 5 },
  ];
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

/** The camera's picture, painted on its window: the faces that it sees of cubes wholly in view. */
export function windowPicture(lesson: Lesson, { view }: Subject, hitId?: number): Annotation[] {
  const matrices = lesson.cubeMatrices(view);
  const marks: Annotation[] = [];
  for (let id = 0; id < Math.min(matrices.length / 16, MAX_PICTURED); id++) {
    const matrix = matrices.subarray(16 * id);
    const seen = (corner: Vec3) => view.picker.project(place(matrix, corner));
    for (const axis of [0, 1, 2]) {
      for (const side of [-1, 1]) {
        const onFace = ([u, v]: Vec2) =>
          [0, 1, 2].map((i) => [side, u, v][(i - axis + 3) % 3]) as Vec3;
        const corners = FACE.map((corner) => seen(onFace(corner)));
        const [a, b, c] = corners;
        const winding = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        if (winding * side < 0 || !corners.every((corner) => corner.visible)) continue;
        const points = corners.map(({ x, y }) => lesson.atDepth(view, [x, y], 1));
        marks.push({
          type: 'polygon',
          points,
          color: id === hitId ? 'hit' : 'centred',
          width: 1,
          fill: 0.3,
          opacity: 0.9,
        });
      }
    }
  }
  return marks;
}
