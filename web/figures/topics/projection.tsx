// The projection window at its true size, from the side and from the front, to one scale.
import type { DescribedCube, Vec2 } from '../../picker/types.ts';
import { Aim } from '../parts/aim.ts';
import { Formula, Reading, Slider } from '../parts/controls.tsx';
import { Unprojecting } from '../parts/formulas.tsx';
import { Frame, type Handle } from '../parts/frame.tsx';
import { DEGREE, pathThrough, turn } from '../parts/geometry.ts';
import type { Box, FigureMaker } from '../parts/kit.ts';
import { Area, Dot, Label, Line, rectangle, shifted, steps } from '../parts/marks.tsx';
import { hitMarks, windowCorners } from '../parts/scenery.ts';
import { digits, number, tuple } from '../parts/words.ts';

const AT_ORIGIN = { position: [0, 0, 0], target: [0, 0, 1] };
/** From the middle of a pane to its top, in units of view space. */
const HALF_PANE = 1.15;

/** Spread far wider than the window, so that a larger window has more to show. */
const CUBES: DescribedCube[] = [
  [0, -0.05, 0.12],
  [0.56, 0.3, 0.13],
  [-0.45, 0.28, 0.1],
  [0.42, -0.33, 0.09],
  [-0.58, -0.3, 0.12],
  [0.08, 0.68, 0.08],
  [-0.12, -0.72, 0.1],
  [1.1, 0.62, 0.08],
  [1.08, -0.42, 0.09],
  [-1.12, 0.5, 0.09],
  [-1.1, -0.66, 0.07],
].map(([x, y, size], id) => ({
  position: [5 * x, 5 * y, 5],
  rotation: turn(30 + 50 * id, -25),
  scale: 5 * size,
}));

function sideView(box: Box) {
  const unit = box.height / (2 * HALF_PANE);
  const at = (z: number, y: number): Vec2 => [
    0.16 * box.width + z * unit,
    box.height / 2 - y * unit,
  ];
  return { at, heightAt: (down: number) => (box.height / 2 - down) / unit };
}

/** A measured length, with a tick across each end. */
function Measure({ from, to }: { from: Vec2; to: Vec2 }) {
  const [dx, dy] = from[0] === to[0] ? [4, 0] : [0, 4];
  const tick = (end: Vec2) => <Line through={[shifted(end, -dx, -dy), shifted(end, dx, dy)]} />;
  return (
    <>
      <Line through={[from, to]} />
      {tick(from)}
      {tick(to)}
    </>
  );
}

export const projection: FigureMaker = (kit) => {
  const { t, lesson } = kit;
  const camera = { view: kit.unseenView(), width: 900, height: 600 };
  const aim = new Aim(kit, camera, [0.8, 0.25]);
  const side = kit.box();
  // Its lens never changes, so it shows the window's whole plane at a fixed scale.
  const plane = kit.stage();
  plane.view.setCamera({ ...AT_ORIGIN, fov: (2 * Math.atan(HALF_PANE)) / DEGREE });
  camera.view.setCubes(CUBES);
  kit.mirror(camera.view, plane.view);
  let fov = 64;
  let aspect = 1.5;

  const aimAt = (x: number, y: number) => {
    const pixel = camera.view.picker.project([x, y, 1]);
    aim.keep([pixel.x, pixel.y]);
  };

  return () => {
    camera.width = camera.height * aspect;
    camera.view.setSize(camera.width, camera.height, 1);
    camera.view.setCamera({ ...AT_ORIGIN, fov });
    const working = camera.view.picker.explain(...aim.pixel);
    const v = working.viewRay.direction;
    const [halfWidth, halfHeight] = windowCorners(lesson, camera)[1];
    const [p00, p11] = working.projectionScale.map((value) => digits(value));
    plane.view.setAnnotations(hitMarks(working.hit));

    const { at, heightAt } = sideView(side);
    const arc = steps(0, 12).map((i) => {
      const angle = (-i * fov * DEGREE) / 24;
      return at(0.3 * Math.cos(angle), 0.3 * Math.sin(angle));
    });
    const fromSide: Handle = {
      at: at(1, v[1]),
      look: 'centred dot',
      move: ([, down]) => aimAt(v[0], heightAt(down)),
      press: aim.press,
    };

    const on = (x: number, y: number) => plane.project([x, y, 1]);
    const frame = rectangle(on(-halfWidth, halfHeight), on(halfWidth, -halfHeight));
    const wall = rectangle([0, 0], [plane.width, plane.height]);
    const fromFront: Handle = {
      at: on(v[0], v[1]),
      look: 'centred dot',
      spoken: aim.spoken(tuple(v)),
      move(to) {
        const [x, y] = lesson.atDepth(plane.view, to, 1);
        aimAt(x, y);
      },
      press: aim.press,
    };

    return (
      <>
        <div class="panes">
          <Frame
            box={side}
            caption={t('From the side', '从侧面看')}
            handles={[fromSide]}
            handleFor={() => fromSide}
          >
            <Area
              class="centred beam"
              corners={[at(0, 0), at(1, halfHeight), at(1, -halfHeight)]}
            />
            <g class="faded">
              <Line through={[at(1, halfHeight), at(0, 0), at(1, -halfHeight)]} />
              <Line class="dashed" through={[at(0, 0), at(4, 0)]} />
            </g>
            <Line through={arc} />
            <Label class="maths" at={shifted(arc[6], -4, 3)} side="right">
              <tspan class="letter">θ</tspan>/2
            </Label>
            <Measure from={at(0, -0.98)} to={at(1, -0.98)} />
            <Label class="maths" at={at(0.5, -0.98)} side="above">
              1
            </Label>
            <Measure from={at(1.3, 0)} to={at(1.3, -halfHeight)} />
            <Label class="maths" at={at(1.3, -halfHeight / 2)} side="right">
              tan(<tspan class="letter">θ</tspan>/2) = {number(halfHeight)}
            </Label>
            <g class="centred">
              <Line class="thick" through={[at(1, halfHeight), at(1, -halfHeight)]} />
              <Label class="tick" at={shifted(at(1, halfHeight), -3, -3)} side="right">
                1
              </Label>
              <Label class="tick" at={shifted(at(1, -halfHeight), -3, 3)} side="right">
                −1
              </Label>
            </g>
            <g class="view">
              <Line class="thick" through={[at(0, 0), at(4, 4 * v[1])]} />
              <Line class="dashed" through={[fromSide.at, at(4, v[1])]} />
              <Label class="strong" at={[side.width, fromSide.at[1] - 10]} side="left">
                y = {number(v[1])}
              </Label>
            </g>
            <Dot at={at(0, 0)} />
            <Label at={at(0, 0)} side="left">
              {t('eye', '视点')}
            </Label>
          </Frame>
          <Frame
            box={plane}
            caption={t('Through the window', '透过窗口看')}
            handles={[fromFront]}
            handleFor={() => fromFront}
          >
            <path class="wall" d={`${pathThrough(wall)}Z${pathThrough(frame)}Z`} />
            <g class="centred">
              <Line class="thick" through={[...frame, frame[0]]} />
              <Line class="faint" through={[on(-halfWidth, 0), on(halfWidth, 0)]} />
              <Line class="faint" through={[on(0, -halfHeight), on(0, halfHeight)]} />
              <Label class="tick" at={on(-halfWidth, 0)} side="left">
                −1
              </Label>
              <Label class="tick" at={on(halfWidth, 0)} side="right">
                1
              </Label>
              <Label class="tick" at={on(0, halfHeight)} side="above">
                1
              </Label>
              <Label class="tick" at={on(0, -halfHeight)} side="below">
                −1
              </Label>
            </g>
            <g class="view">
              <Line
                class="dashed"
                through={[[0, fromFront.at[1]], fromFront.at, [fromFront.at[0], plane.height]]}
              />
              <Label
                class="strong"
                at={[fromFront.at[0], plane.height - 13]}
                side={v[0] > 0.6 ? 'left' : 'right'}
              >
                x = {number(v[0])}
              </Label>
            </g>
          </Frame>
        </div>
        <div class="controls">
          <Slider
            label={t('Field of view', '视场角')}
            value={fov}
            range={[30, 80, 1]}
            text={`${fov}°`}
            set={kit.act((value) => (fov = value))}
          />
          <Slider
            label={t('Aspect', '宽高比')}
            value={aspect}
            range={[0.6, 1.6, 0.05]}
            text={number(aspect)}
            set={kit.act((value) => (aspect = value))}
          />
        </div>
        <dl class="readings thirds">
          <Reading name={t('Centred', '居中坐标')} class="centred">
            {tuple(working.ndc)}
          </Reading>
          <Reading name={t('The projection’s diagonal', '投影矩阵的对角线')} class="worked">
            <Formula tex={String.raw`P_{00} = ${p00} \quad P_{11} = ${p11}`} />
          </Reading>
          <Reading name={t('Direction in view space', '观察空间中的方向')} class="worked">
            <Unprojecting working={working} />
          </Reading>
        </dl>
      </>
    );
  };
};
