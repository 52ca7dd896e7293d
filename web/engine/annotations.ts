/** Packs annotations into the records of `NumberReader::annotation()` in app_numbers.h. */
import type { Annotation } from './annotation-types.ts';
import { TESTS } from './module.ts';
import type { Palette } from './theme.ts';
import type { Point } from './types.ts';

export const NUMBERS_PER_ANNOTATION = 24;

/** In the order of `Annotation::Type` and `DotShape` in src/render/picture.h. */
const TYPES = [
  'line',
  'arrow',
  'dot',
  'triangle',
  'box',
  'sphere',
  'volume',
  'tint',
  'ghosts',
] as const;
const SHAPES = ['disc', 'ring', 'cross', 'diamond'];
const BEHIND = { faint: 0.28, hidden: 0, shown: 1 };

export function packAnnotations(annotations: readonly Annotation[], palette: Palette): number[] {
  const packed: number[] = [];
  for (const item of annotations) {
    const color = ('color' in item ? item.color : undefined) ?? 'ink';
    const width = 'width' in item ? item.width : undefined;
    const fill = ('fill' in item ? item.fill : undefined) ?? 0;

    const add = (type: (typeof TYPES)[number], geometry: number[] = [], size = 0, opacity = 1) => {
      packed.push(
        TYPES.indexOf(type),
        ...geometry,
        ...Array<number>(12 - geometry.length).fill(0),
        ...(typeof color === 'string' ? palette[color] : color),
        (item.opacity ?? 1) * opacity,
        size,
        BEHIND[('behind' in item ? item.behind : undefined) ?? 'faint'],
        fill,
        'dashed' in item && item.dashed ? 1 : 0,
        item.type === 'dot' ? SHAPES.indexOf(item.shape ?? 'disc') : 0,
        'test' in item ? TESTS.indexOf(item.test) : 0,
        'id' in item ? item.id : 0,
      );
    };

    switch (item.type) {
      case 'line':
        add(item.arrow ? 'arrow' : 'line', [...item.from, ...item.to], width ?? 2);
        break;
      case 'dot':
        add('dot', [...item.at], item.radius ?? 4.5);
        break;
      case 'polygon':
        for (let i = 2; fill > 0 && i < item.points.length; i++) {
          add('triangle', [item.points[0], item.points[i - 1], item.points[i]].flat(), 0, fill);
        }
        item.points.forEach((point, i, points) => {
          add('line', [...point, ...points[(i + 1) % points.length]], width ?? 1.25);
        });
        break;
      case 'box':
        add(
          'box',
          'matrix' in item ? affine(item.matrix) : span(item.min, item.max),
          width ?? 1.25,
        );
        break;
      case 'sphere': {
        const r = item.radius;
        add('sphere', [r, 0, 0, 0, r, 0, 0, 0, r, ...item.center]);
        break;
      }
      default:
        add(item.type);
    }
  }
  return packed;
}

function affine(matrix: ArrayLike<number>): number[] {
  return Array.from(matrix).filter((_, index) => index % 4 < 3);
}

function span(min: Point, max: Point): number[] {
  const [x, y, z] = min.map((low, axis) => (max[axis] - low) / 2);
  return [x, 0, 0, 0, y, 0, 0, 0, z, min[0] + x, min[1] + y, min[2] + z];
}
