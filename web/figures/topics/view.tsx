// One ray in view space and in world space, and what w does on the way between them.
import type { Vec3 } from '../../picker/types.ts';
import { Aim } from '../parts/aim.ts';
import { Choice, Formula, Reading, Slider } from '../parts/controls.tsx';
import { column } from '../parts/formulas.tsx';
import { Frame } from '../parts/frame.tsx';
import type { FigureMaker } from '../parts/kit.ts';
import { Label } from '../parts/marks.tsx';
import { Onlooker } from '../parts/onlooker.ts';
import * as scenery from '../parts/scenery.ts';
import { digits, number, tuple } from '../parts/words.ts';

const tex = String.raw;
/** It holds the whole of the camera's walk. */
const POSE = { target: [0, 0, 1.35], distance: 6.1, yaw: -22, pitch: 36 } as const;

/** The matrix times the direction, with the column that `w` switches on or off marked. */
function product(matrix: Float64Array, direction: Vec3, w: number): string {
  const switched = w === 0 ? tex`\faded` : tex`\wrong`;
  const rows = [0, 1, 2, 3].map((row) => {
    const [right, up, ahead, position] = [0, 4, 8, 12].map((i) =>
      digits(matrix[i + row], row < 3 ? 2 : 0),
    );
    return `${right} & ${up} & ${ahead} & ${switched}{${position}}`;
  });
  const vector = [...direction.map((value) => tex`\view{${digits(value)}}`), `${switched}{${w}}`];
  return [rows, vector].map((lines) => tex`\matrix{${lines.join(tex` \\ `)}}`).join('');
}

export const view: FigureMaker = (kit) => {
  const { t, lesson } = kit;
  const camera = { view: kit.unseenView(), width: 800, height: 600 };
  let angle = 42;
  let w = 0;
  camera.view.setCubes(scenery.FEW_CUBES);
  camera.view.setCamera(scenery.walkedCamera(angle));
  const aim = new Aim(kit, camera, [0.68, 0.29]);
  const [inView, inWorld] = [new Onlooker(kit, POSE), new Onlooker(kit, POSE, scenery.GROUND)];
  inView.mirror(aim);
  inWorld.mirror(aim);
  const walk = kit.act((value: number) =>
    camera.view.setCamera(scenery.walkedCamera((angle = value))),
  );

  return () => {
    const { viewRay, worldRay, hit } = camera.view.picker.explain(...aim.pixel);
    const worldFromView = lesson.worldFromView(camera.view);
    const wrong =
      w === 1 ? lesson.misfire(camera.view, { mistake: 'direction-as-point' }, aim.pixel) : null;
    const length = hit?.distance ?? scenery.REACH;
    const shared = [...scenery.cameraMarks(lesson, camera), ...scenery.hitMarks(hit)];
    const [viewAxes, worldAxes] = [
      scenery.axes(0.55, 'view', worldFromView),
      scenery.axes(0.5, 'ink'),
    ];

    // Riding on the camera, an onlooker sees view space.
    inView.look(worldFromView);
    inView.stage.view.setAnnotations([
      ...shared,
      ...viewAxes.marks,
      scenery.rayMark(worldRay, length, 'view'),
    ]);
    inWorld.look();
    inWorld.stage.view.setAnnotations([
      ...shared,
      ...worldAxes.marks,
      scenery.rayMark(worldRay, length),
      ...(wrong ? [scenery.rayMark(wrong.ray, wrong.hit?.distance ?? scenery.REACH, 'wrong')] : []),
    ]);
    const result = wrong
      ? tex`\wrong{${column(wrong.ray.direction)}}`
      : tex`\ray{${column(worldRay.direction)}}`;

    return (
      <>
        <div class="panes">
          <Frame
            caption={t('View space', '观察空间')}
            {...inView.aimingProps(aim, aim.spoken(tuple(worldRay.direction)))}
          >
            {viewAxes.names.map(({ name, at }) => (
              <Label
                class="view maths letter"
                at={inView.stage.project(at)}
                side={name === 'z' ? 'above' : 'on'}
              >
                {name}
              </Label>
            ))}
          </Frame>
          <Frame caption={t('World space', '世界空间')} {...inWorld.aimingProps(aim)}>
            <Label at={inWorld.stage.project(worldRay.origin)} side="below">
              {t('eye', '视点')}
            </Label>
            {worldAxes.names.map(({ name, at }) => (
              <Label class="maths letter" at={inWorld.stage.project(at)}>
                {name}
              </Label>
            ))}
          </Frame>
        </div>
        <div class="controls">
          <Slider
            label={t('Walk the camera', '相机绕行')}
            value={angle}
            range={[-45, 60, 1]}
            text={`${number(angle, 0)}°`}
            set={walk}
          />
          <Choice
            label={t('The direction has', '方向取')}
            options={[
              [0, 'w = 0'],
              [1, 'w = 1'],
            ]}
            value={w}
            set={kit.act((value) => (w = value))}
          />
        </div>
        <dl class="readings halves">
          <Reading name={t('Origin, with w = 1', '起点，取 w = 1')} class="worked">
            <Formula
              tex={tex`\view{${column(viewRay.origin)}} → \ray{${column(worldRay.origin)}}`}
            />
          </Reading>
          <Reading name={t('Direction, then normalised', '方向，再归一化')} class="worked joined">
            <span class="headings" aria-hidden="true">
              {t('right up ahead position', '右 上 前 位置')
                .split(' ')
                .map((word) => (
                  <span>{word}</span>
                ))}
            </span>
            <Formula
              tex={tex`${product(worldFromView, viewRay.direction, w)} \quad {} → ${result}`}
            />
          </Reading>
        </dl>
      </>
    );
  };
};
