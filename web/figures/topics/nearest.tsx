// Every cube along the ray, in the order of the list, and the one that wins.
import type { Annotation } from '../../engine/index.ts';
import type { DescribedCube, Vec2 } from '../../picker/types.ts';
import { Aim } from '../parts/aim.ts';
import { Bar, Reading } from '../parts/controls.tsx';
import { Frame } from '../parts/frame.tsx';
import { onWall, place, turn } from '../parts/geometry.ts';
import type { FigureMaker, Stage } from '../parts/kit.ts';
import { Label, shifted } from '../parts/marks.tsx';
import { Onlooker } from '../parts/onlooker.ts';
import * as scenery from '../parts/scenery.ts';
import { describeHit, number, objectName } from '../parts/words.ts';

/** Out of order in depth, so that the first one found is seldom the nearest. */
const CUBES: DescribedCube[] = [
  { position: [0.3, 0.25, 4.3], rotation: turn(25, -20), scale: 0.5 },
  { position: [-0.7, 0.3, 3.5], rotation: turn(-30, -25), scale: 0.3 },
  { position: [-0.1, -0.08, 1.9], rotation: turn(40, -20), scale: 0.17 },
  { position: [0.22, -0.14, 2.9], rotation: turn(-20, -30), scale: 0.3 },
];
const LONGEST = 5;
const MAX_LISTED = 8;

/** The highest of the cube's faces whose middle can be seen, well clear of any other cube. */
function namePlace(stage: Stage, id: number, matrix: Float64Array): Vec2 | undefined {
  const shows = ([x, y]: Vec2) => stage.view.picker.pick(x, y)?.id === id;
  return [0, 1, 2]
    .flatMap((axis) =>
      [-0.7, 0.7].map((side) => stage.project(place(matrix, onWall(axis, side, 0, 0)))),
    )
    .filter((at) => shows(at) && shows(shifted(at, -5, 5)) && shows(shifted(at, 5, 5)))
    .sort((a, b) => a[1] - b[1])
    .at(0);
}

export const nearest: FigureMaker = (kit) => {
  const { t, lesson } = kit;
  const camera = kit.stage({ ground: scenery.GROUND });
  camera.view.setCubes(CUBES);
  camera.view.setCamera(scenery.walkedCamera(0, 36));
  const aim = new Aim(kit, camera, [0.51, 0.51]);
  const outside = new Onlooker(
    kit,
    { target: [0.1, 0, 2.3], distance: 7.1, yaw: -70, pitch: 20 },
    scenery.GROUND,
  );
  outside.mirror(aim);

  return () => {
    const { worldRay, tests, hit } = camera.view.picker.explain(...aim.pixel);
    const listed = tests.slice(0, MAX_LISTED).sort((a, b) => a.id - b.id);
    const crossed = listed.filter(({ outcome }) => outcome === 'hit' || outcome === 'hidden');
    camera.view.setAnnotations(scenery.hitMarks(hit));
    outside.look();
    outside.stage.view.setAnnotations([
      { type: 'ghosts', opacity: 0.45 },
      ...scenery.cameraMarks(lesson, camera),
      scenery.rayMark(worldRay, scenery.REACH),
      ...crossed.flatMap(({ point }): Annotation[] =>
        point ? [{ type: 'dot', at: point, radius: 4, behind: 'shown' }] : [],
      ),
      ...scenery.hitMarks(hit),
    ]);
    const matrices = lesson.cubeMatrices(camera.view);
    const names = (stage: Stage) =>
      listed.map(({ id }) => {
        const at = namePlace(stage, id, matrices.subarray(16 * id));
        return (
          at && (
            <Label class="strong" at={at}>
              {id}
            </Label>
          )
        );
      });

    return (
      <>
        <div class="panes">
          <Frame
            box={camera}
            caption={t('Through the camera', '相机看到的')}
            {...aim.frameProps(describeHit(t, hit))}
          >
            {names(camera)}
          </Frame>
          <Frame caption={t('From outside', '从旁边看')} {...outside.aimingProps(aim)}>
            {names(outside.stage)}
          </Frame>
        </div>
        <dl class="readings bars rows">
          {listed.map((report) => {
            const distance = crossed.includes(report) ? report.distance : undefined;
            const won = report.outcome === 'hit';
            const fate = won ? t('nearest', '最近') : t('hidden', '被挡住');
            return (
              <Reading name={objectName(t, report)} class={won ? 'hit' : 'faded'}>
                <Bar share={Math.min((distance ?? 0) / LONGEST, 1)} />
                <span>
                  {distance === undefined
                    ? t('missed', '未命中')
                    : `t = ${number(distance)} · ${fate}`}
                </span>
              </Reading>
            );
          })}
        </dl>
      </>
    );
  };
};
