// The ray in a cube's own space, and the three intervals whose overlap is the hit.
import type { Annotation } from '../../engine/index.ts';
import type { Interval, Ray } from '../../picker/types.ts';
import { Aim } from '../parts/aim.ts';
import { Choice, Reading } from '../parts/controls.tsx';
import { Frame } from '../parts/frame.tsx';
import { along, clamp, onWall, turn } from '../parts/geometry.ts';
import { Intervals } from '../parts/intervals.tsx';
import type { FigureMaker } from '../parts/kit.ts';
import { Label, rectangle } from '../parts/marks.tsx';
import { Onlooker } from '../parts/onlooker.ts';
import * as scenery from '../parts/scenery.ts';
import { number, tuple } from '../parts/words.ts';

const WALL = 1.7;
const SCALE = [1.2, 4.2] as const;

function stretch(
  ray: Ray,
  { enter, exit }: Interval,
  color: 'ink' | 'hit',
  width: number,
): Annotation[] {
  if (enter > exit) return [];
  const [from, to] = [enter, exit].map((distance) => along(ray, clamp(distance, 0, scenery.REACH)));
  return [{ type: 'line', from, to, color, width, behind: 'shown' }];
}

/** Shows which way the ray runs, since its origin is out of the picture. */
function arrowheads(ray: Ray): Annotation[] {
  return [0.9, 4.7].map((distance) => ({
    type: 'line',
    from: along(ray, distance - 0.3),
    to: along(ray, distance),
    color: 'ray',
    width: 2.5,
    arrow: true,
  }));
}

export const slabs: FigureMaker = (kit) => {
  const { t } = kit;
  const camera = kit.stage({ ground: scenery.GROUND });
  camera.view.setCubes([
    { position: scenery.MIDDLE, rotation: turn(-42, -24), scale: [0.65, 0.38, 0.45] },
  ]);
  camera.view.setCamera(scenery.walkedCamera(0));
  const aim = new Aim(kit, camera, [0.53, 0.53]);
  const local = new Onlooker(kit, { target: [0, -0.2, 0], distance: 11.2, yaw: -20, pitch: 18 });
  local.stage.view.setCubes([{ position: [0, 0, 0] }]);
  let axis = 0;

  return () => {
    const { tests, hit } = camera.view.picker.explain(...aim.pixel);
    local.look();
    const report = tests.at(0);
    const { localRay, slabs: intervals, overlap } = report ?? {};
    if (!report || !localRay || !intervals || !overlap) {
      const caption = t('There is no cube to test', '没有可以检测的立方体');
      return (
        <div class="panes">
          <Frame box={camera} caption={caption} {...aim.frameProps(caption)} />
          <Frame caption={t('The cube’s own space', '立方体的局部空间')} {...local.frameProps()} />
        </div>
      );
    }
    const verdict = hit
      ? t(
          `t = ${number(hit.distance)}, the last entry`,
          `t = ${number(hit.distance)}，最晚的一次进入`,
        )
      : t('none: the intervals do not overlap', '未命中：三个区间没有重叠');

    const walls = [-1, 1].map((side) =>
      rectangle([-WALL, -WALL], [WALL, WALL]).map(([u, v]) => onWall(axis, side, u, v)),
    );
    const crossings = [intervals[axis].enter, intervals[axis].exit].filter(
      (distance) => distance > 0 && distance < scenery.REACH,
    );
    camera.view.setAnnotations(scenery.hitMarks(hit, 0.4));
    local.stage.view.setAnnotations([
      { type: 'ghosts', opacity: 0.3 },
      ...walls.map((points): Annotation => ({
        type: 'polygon',
        points,
        fill: 0.1,
        width: 1,
        opacity: 0.55,
      })),
      scenery.rayMark(localRay, scenery.REACH),
      ...arrowheads(localRay),
      ...stretch(localRay, intervals[axis], 'ink', 3),
      ...stretch(localRay, overlap, 'hit', 6),
      ...crossings.map((distance): Annotation => ({
        type: 'dot',
        at: along(localRay, distance),
        radius: 4,
        behind: 'shown',
      })),
    ]);

    return (
      <>
        <div class="panes">
          <Frame
            box={camera}
            caption={t('Through the camera', '相机看到的')}
            {...aim.frameProps(verdict)}
          />
          <Frame caption={t('The cube’s own space', '立方体的局部空间')} {...local.frameProps()}>
            {[-1, 1].map((side) => (
              <Label
                class="maths"
                at={local.stage.project(onWall(axis, side, -WALL, -WALL))}
                side={axis === 1 ? 'left' : 'below'}
              >
                <tspan class="letter">{'xyz'[axis]}</tspan> = {number(side, 0)}
              </Label>
            ))}
            {crossings.map((distance) => {
              const { x, y, visible } = local.stage.view.picker.project(along(localRay, distance));
              const entering = distance === intervals[axis].enter;
              return (
                visible && (
                  <Label at={[x, y + (entering ? 10 : -10)]} side={entering ? 'left' : 'right'}>
                    t = {number(distance)}
                  </Label>
                )
              );
            })}
          </Frame>
        </div>
        <Intervals t={t} report={report} scale={SCALE} chosen={axis} />
        <div class="controls">
          <Choice
            label={t('Show the slab for', '显示平板')}
            options={[
              [0, 'x'],
              [1, 'y'],
              [2, 'z'],
            ]}
            value={axis}
            set={kit.act((value) => (axis = value))}
          />
          <dl class="readings">
            <Reading name={t('Hit', '命中')} class={hit ? 'hit' : 'wrong'}>
              {verdict}
            </Reading>
            <Reading name={t('Normal', '法线')} class="normal">
              {hit ? tuple(hit.normal) : '–'}
            </Reading>
          </dl>
        </div>
      </>
    );
  };
};
