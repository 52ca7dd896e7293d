// The ship's triangles: which one the ray hits, and the weights that say where.
import type { Annotation } from '../../engine/index.ts';
import type { TriangleWorking, Vec2, Vec3 } from '../../picker/types.ts';
import { Aim } from '../parts/aim.ts';
import { Reading, Slider } from '../parts/controls.tsx';
import { Blend } from '../parts/formulas.tsx';
import { Frame, type Handle } from '../parts/frame.tsx';
import { clamp, mix, orbit } from '../parts/geometry.ts';
import type { Box, FigureMaker } from '../parts/kit.ts';
import { Area, Label, steps } from '../parts/marks.tsx';
import { count, number, tuple } from '../parts/words.ts';

const ORIGIN: Vec3 = [0, 0, 0];
/** The hull is pale in both themes. */
const WIRE = [0.1, 0.13, 0.19] as const;
/** The least weight that a drag leaves a corner, which keeps the ray on the same triangle. */
const LEAST = 0.002;

/** Weights survive any stretch, so every triangle is redrawn in one shape with room for labels. */
function evenedOut({ width, height }: Box): Vec2[] {
  return [
    [0.14 * width, height - 32],
    [0.86 * width, height - 32],
    [0.5 * width, 24 + 0.11 * height],
  ];
}

function blendOf(corners: Vec2[], shares: readonly number[]): Vec2 {
  const sum = (axis: number) => shares.reduce((all, share, i) => all + share * corners[i][axis], 0);
  return [sum(0), sum(1)];
}

/** The place on the ship's triangle that a place on the evened-out one stands for. */
function onShip([a, b, c]: Vec2[], [x, y]: Vec2, corners: Vec3[]): Vec3 {
  const up = clamp((a[1] - y) / (a[1] - c[1]), LEAST, 1 - 2 * LEAST);
  const across = 0.5 + (x - c[0]) / ((b[0] - a[0]) * (1 - up));
  return mix(mix(corners[0], corners[1], clamp(across, LEAST, 1 - LEAST)), corners[2], up);
}

function Parts({ corners, triangle }: { corners: Vec2[]; triangle?: TriangleWorking }) {
  if (!triangle) return <Area class="paper" corners={corners} />;
  const { weights } = triangle;
  const point = blendOf(corners, weights);
  const others = [0, 1, 2].map((i) => [corners[(i + 1) % 3], corners[(i + 2) % 3]]);
  // Each weight is written outside the edge of its own part, which may be a sliver.
  const edgeMiddle = (i: number) =>
    blendOf(
      corners,
      [0, 1, 2].map((j) => (j === i ? 0 : 0.5)),
    );
  return (
    <>
      {others.map((edge, i) => (
        <Area class={`hit part-${i}`} corners={[point, ...edge]} />
      ))}
      {corners.map((at, i) => (
        <>
          <Label class="maths vector" at={at} side={(['left', 'right', 'above'] as const)[i]}>
            {'abc'[i]}
          </Label>
          <Label
            class="hit maths"
            at={edgeMiddle(i)}
            side={(['right', 'left', 'below'] as const)[i]}
          >
            <tspan class="letter">{'αβγ'[i]}</tspan> = {number(weights[i])}
          </Label>
        </>
      ))}
    </>
  );
}

export const triangles: FigureMaker = (kit) => {
  const { t } = kit;
  const camera = kit.stage({ ship: true });
  camera.view.setCubes([]);
  const aim = new Aim(kit, camera, [0.705, 0.432]);
  const flat = kit.box();
  let angle = -35;
  /** The triangle that the dot was dragged in. The drag may take it behind another. */
  let held: { triangle: TriangleWorking; pixel: Vec2; angle: number } | undefined;

  const { positions, indices } = kit.host.engine.shipMesh();
  const vertex = (i: number) => [...positions.subarray(3 * indices[i], 3 * indices[i] + 3)] as Vec3;
  const wireframe = steps(0, indices.length - 3, 3).map((i): Annotation => ({
    type: 'polygon',
    points: [vertex(i), vertex(i + 1), vertex(i + 2)],
    fill: 0,
    width: 1,
    opacity: 0.4,
    color: WIRE,
    behind: 'hidden',
  }));

  return () => {
    camera.view.setShip({ position: ORIGIN });
    camera.view.setCamera({
      position: orbit(ORIGIN, 6.9, 180 + angle, 55),
      target: ORIGIN,
      fov: 35,
    });
    const { tests, hit } = camera.view.picker.explain(...aim.pixel);
    const nearest = tests.find(({ outcome }) => outcome === 'hit')?.triangle;
    const stillHeld =
      held?.angle === angle &&
      held.pixel.every((value, i) => Math.abs(value - aim.pixel[i]) < 1e-6);
    const crossing =
      held && stillHeld && kit.lesson.crossTriangle(camera.view, aim.pixel, held.triangle.corners);
    const triangle = held && crossing ? { ...held.triangle, weights: crossing.weights } : nearest;
    const distance = crossing ? crossing.distance : hit?.distance;
    const hidden = triangle?.index !== nearest?.index;
    const total = count(wireframe.length);
    const result = triangle
      ? t(`number ${triangle.index}, of ${total}`, `第 ${triangle.index} 号，共 ${total} 个`)
      : t('none', '未命中');
    const marked: Annotation[] = triangle
      ? [
          {
            type: 'polygon',
            points: triangle.corners,
            color: 'hit',
            fill: 0.85,
            width: 2,
            behind: 'faint',
          },
        ]
      : [];
    camera.view.setAnnotations([...wireframe, ...marked]);

    const shape = evenedOut(flat);
    const point: Handle | undefined = triangle && {
      at: blendOf(shape, triangle.weights),
      look: 'ray dot',
      spoken: {
        name: t('The point in the triangle', '三角形里的点'),
        value: tuple(triangle.weights),
      },
      move(to) {
        held = { triangle, angle, pixel: camera.project(onShip(shape, to, triangle.corners)) };
        aim.keep(held.pixel);
      },
      press: aim.press,
    };
    const labelPlace = (corners: Vec3[], corner: Vec3): Vec2 => {
      const [x, y] = camera.project(corner);
      const [fromX, fromY] = camera.project(
        mix(mix(corners[0], corners[1], 1 / 2), corners[2], 1 / 3),
      );
      const push = 11 / (Math.hypot(x - fromX, y - fromY) || 1);
      return [x + (x - fromX) * push, y + (y - fromY) * push];
    };

    return (
      <>
        <div class="panes">
          <Frame
            box={camera}
            caption={t('Through the camera', '相机看到的')}
            {...aim.frameProps(result)}
          >
            {triangle?.corners.map((corner, i, corners) => (
              <Label class="maths vector" at={labelPlace(corners, corner)}>
                {'abc'[i]}
              </Label>
            ))}
          </Frame>
          <Frame
            box={flat}
            caption={
              triangle
                ? t('That triangle, evened out', '把这个三角形摆正')
                : t('Point at the ship', '请指向飞船')
            }
            handles={point && [point]}
            handleFor={() => point}
          >
            <Parts corners={shape} triangle={triangle} />
          </Frame>
        </div>
        <div class="controls">
          <Slider
            label={t('Turn the ship', '转动飞船')}
            value={angle}
            range={[-180, 180, 1]}
            text={`${number(angle, 0)}°`}
            set={kit.act((value) => (angle = value))}
          />
        </div>
        <dl class="readings thirds">
          <Reading name={t('Triangle', '三角形')} class={hit ? 'hit' : 'wrong'}>
            {result}
          </Reading>
          <Reading name={t('Point', '交点')} class="worked">
            {triangle ? <Blend triangle={triangle} /> : '–'}
          </Reading>
          <Reading name={t('Distance', '距离')} class="hit">
            {distance === undefined ? '–' : number(distance)}
            {hidden && t(', behind another triangle', '，被别的三角形挡住了')}
          </Reading>
        </dl>
      </>
    );
  };
};
