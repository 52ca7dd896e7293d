// The projection window at its true size, which the field of view and the aspect decide.
import type { Annotation } from '../../engine/index.ts';
import type { Vec2, Vec3 } from '../../picker/types.ts';
import { Aim } from '../parts/aim.ts';
import { Formula, Reading, Slider } from '../parts/controls.tsx';
import { Unprojecting } from '../parts/formulas.tsx';
import { Frame, type Handle } from '../parts/frame.tsx';
import { DEGREE } from '../parts/geometry.ts';
import type { FigureMaker } from '../parts/kit.ts';
import { Area, Label, Line, rectangle, steps } from '../parts/marks.tsx';
import { Onlooker } from '../parts/onlooker.ts';
import { cameraMarks, windowCorners } from '../parts/scenery.ts';
import { digits, number, tuple } from '../parts/words.ts';

const EYE: Vec3 = [0, 0, 0];
const AHEAD: Vec3 = [0, 0, 1];

function onArc(degrees: number, radius: number): Vec3 {
  return [0, radius * Math.sin(degrees * DEGREE), radius * Math.cos(degrees * DEGREE)];
}

export const projection: FigureMaker = (kit) => {
  const { t, lesson } = kit;
  const camera = { view: kit.unseenView(), width: 900, height: 600 };
  const aim = new Aim(kit, camera, [0.85, 0.25]);
  const outside = new Onlooker(kit, { target: [0.1, 0, 0.75], distance: 5, yaw: -58, pitch: 14 });
  const flat = kit.box();
  let fov = 70;
  let aspect = 1.5;

  return () => {
    camera.width = camera.height * aspect;
    camera.view.setSize(camera.width, camera.height, 1);
    camera.view.setCamera({ position: EYE, target: AHEAD, fov });
    const working = camera.view.picker.explain(...aim.pixel);
    const v = working.viewRay.direction;
    const [halfWidth, halfHeight] = windowCorners(lesson, camera)[1];

    const top: Vec3 = [0, halfHeight, 1];
    const arc = steps(0, 7).map((i): Annotation => ({
      type: 'line',
      from: onArc((i * fov) / 16, 0.3),
      to: onArc(((i + 1) * fov) / 16, 0.3),
      width: 1.25,
    }));
    outside.look();
    outside.stage.view.setAnnotations([
      ...cameraMarks(lesson, camera, 1),
      { type: 'polygon', points: [EYE, AHEAD, top], width: 1.5, fill: 0.08 },
      ...arc,
      { type: 'line', from: EYE, to: v, color: 'view', width: 2.5 },
    ]);
    const seen = (point: Vec3) => outside.stage.project(point);

    const unit = Math.min(flat.width / 4.3, flat.height / 3);
    const at = (x: number, y: number): Vec2 => [
      flat.width / 2 + x * unit,
      flat.height / 2 - y * unit,
    ];
    const handle: Handle = {
      at: at(v[0], v[1]),
      look: 'centred dot',
      spoken: aim.spoken(tuple(v)),
      move([x, y]) {
        const onPlane = [(x - flat.width / 2) / unit, (flat.height / 2 - y) / unit, 1];
        const pixel = camera.view.picker.project(onPlane);
        aim.keep([pixel.x, pixel.y]);
      },
    };
    const ruler = { x: 34, y: flat.height - 24 };
    const [p00, p11] = working.projectionScale.map((value) => digits(value));

    return (
      <>
        <div class="panes">
          <Frame caption={t('View space', '观察空间')} {...outside.aimingProps(aim)}>
            <Label at={seen(EYE)} side="left">
              {t('eye', '视点')}
            </Label>
            <Label class="maths" at={seen([0, 0, 0.6])} side="below">
              1
            </Label>
            <Label class="maths" at={seen(onArc(fov / 4, 0.3))} side="right">
              θ/2
            </Label>
            <Label class="maths" at={seen([0, halfHeight * 0.8, 1])} side="right">
              tan(θ/2)
            </Label>
          </Frame>
          <Frame
            box={flat}
            caption={t('The window, at true size', '窗口的实际大小')}
            handles={[handle]}
            handleFor={() => handle}
          >
            {steps(-2, 2, 0.5).map((i) => (
              <Line
                class="grid"
                through={[
                  [at(i, 0)[0], 0],
                  [at(i, 0)[0], ruler.y],
                ]}
              />
            ))}
            {steps(-1, 1, 0.5).map((i) => (
              <Line
                class="grid"
                through={[
                  [ruler.x, at(0, i)[1]],
                  [flat.width, at(0, i)[1]],
                ]}
              />
            ))}
            <g class="centred">
              <Area corners={rectangle(at(-halfWidth, halfHeight), at(halfWidth, -halfHeight))} />
              <Line through={[at(-halfWidth, 0), at(halfWidth, 0)]} />
              <Line through={[at(0, -halfHeight), at(0, halfHeight)]} />
              <Label class="tick" at={at(-halfWidth, 0)} side="left">
                −1
              </Label>
              <Label class="tick" at={at(halfWidth, 0)} side="right">
                1
              </Label>
              <Label class="tick" at={at(0, halfHeight)} side="above">
                1
              </Label>
              <Label class="tick" at={at(0, -halfHeight)} side="below">
                −1
              </Label>
            </g>
            <g class="view">
              <Line
                through={[
                  [ruler.x, at(0, 1.15)[1]],
                  [ruler.x, ruler.y],
                  [flat.width, ruler.y],
                ]}
              />
              <Line
                class="dashed"
                through={[[ruler.x, handle.at[1]], handle.at, [handle.at[0], ruler.y]]}
              />
              {steps(-1, 1).map((i) => (
                <>
                  <Label class="tick" at={[at(i, 0)[0], ruler.y - 3]} side="below">
                    {number(i, 0)}
                  </Label>
                  <Label class="tick" at={[ruler.x + 3, at(0, i)[1]]} side="left">
                    {number(i, 0)}
                  </Label>
                </>
              ))}
              <Label class="strong" at={[handle.at[0] - 4, ruler.y - 11]} side="right">
                {number(v[0])}
              </Label>
              <Label class="strong" at={[ruler.x - 4, handle.at[1] - 10]} side="right">
                {number(v[1])}
              </Label>
            </g>
          </Frame>
        </div>
        <div class="controls">
          <Slider
            label={t('Field of view', '视场角')}
            value={fov}
            range={[30, 90, 1]}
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
        <dl class="readings">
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
