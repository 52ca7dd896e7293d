/** Turns what a figure asks for into the renderer's annotations. */
import { type Affine, Test, type Vec3 } from '../wasm/common.ts';
import { AnnotationType, DotShape } from '../wasm/view.ts';
import type * as Wire from '../wasm/view.ts';
import type { Annotation, Point } from './annotation-types.ts';
import type { Palette } from './theme.ts';

const BEHIND = { faint: 0.28, hidden: 0, shown: 1 };
const ZERO: Point = [0, 0, 0];

export function annotationRecords(item: Annotation, palette: Palette): Wire.Annotation[] {
  const color = ('color' in item ? item.color : undefined) ?? 'ink';
  const width = 'width' in item ? item.width : undefined;
  const fill = ('fill' in item ? item.fill : undefined) ?? 0;

  const record = (
    type: keyof typeof AnnotationType,
    [a = ZERO, b = ZERO, c = ZERO, d = ZERO]: readonly Point[] = [],
    size = 0,
    opacity = 1,
  ): Wire.Annotation => ({
    type: AnnotationType[type],
    geometry: [a, b, c, d] as Affine,
    color: [...(typeof color === 'string' ? palette[color] : color), (item.opacity ?? 1) * opacity],
    size,
    behind: BEHIND[('behind' in item ? item.behind : undefined) ?? 'faint'],
    fill,
    dashed: 'dashed' in item && item.dashed === true,
    shape: DotShape[('shape' in item ? item.shape : undefined) ?? 'disc'],
    test: Test['test' in item ? item.test : 'exact'],
    id: 'id' in item ? item.id : 0,
  });

  switch (item.type) {
    case 'line':
      return [record(item.arrow ? 'arrow' : 'line', [item.from, item.to], width ?? 2)];
    case 'dot':
      return [record('dot', [item.at], item.radius ?? 4.5)];
    case 'polygon': {
      const { points } = item;
      const fan = fill > 0 ? points.slice(2).map((to, i) => [points[0], points[i + 1], to]) : [];
      const sides = points.map((from, i) => [from, points[(i + 1) % points.length]]);
      return [
        ...fan.map((corners) => record('triangle', corners, 0, fill)),
        ...sides.map((ends) => record('line', ends, width ?? 1.25)),
      ];
    }
    case 'box': {
      const space = 'matrix' in item ? columns(item.matrix) : span(item.min, item.max);
      return [record('box', space, width ?? 1.25)];
    }
    case 'sphere':
      return [record('sphere', scaled([item.radius, item.radius, item.radius], item.center))];
    default:
      return [record(item.type)];
  }
}

function columns(matrix: ArrayLike<number>): Point[] {
  return [0, 4, 8, 12].map((at) => [matrix[at], matrix[at + 1], matrix[at + 2]]);
}

function scaled([x, y, z]: Point, centre: Point): Point[] {
  return [[x, 0, 0], [0, y, 0], [0, 0, z], centre];
}

function span(min: Point, max: Point): Point[] {
  const half = min.map((low, axis) => (max[axis] - low) / 2) as Vec3;
  return scaled(half, min.map((low, axis) => low + half[axis]) as Vec3);
}
