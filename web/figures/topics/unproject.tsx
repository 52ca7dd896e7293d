// The two-point route: one pixel on the near plane and on the far plane, and the ray through both.
import type { Annotation } from '../../engine/index.ts';
import type { Vec3 } from '../../picker/types.ts';
import { Aim } from '../parts/aim.ts';
import { Choice, Formula, Reading } from '../parts/controls.tsx';
import { column } from '../parts/formulas.tsx';
import { Frame } from '../parts/frame.tsx';
import type { FigureMaker } from '../parts/kit.ts';
import { Label } from '../parts/marks.tsx';
import { Onlooker } from '../parts/onlooker.ts';
import * as scenery from '../parts/scenery.ts';
import { describeHit, tuple } from '../parts/words.ts';

/** Their reciprocals, which are the two values of w, are round. */
const PLANES = { near: 1.25, far: 4 };
const LENSES = { perspective: { fov: 40 }, orthographic: { orthographicHeight: 1.9 } };
type Lens = keyof typeof LENSES;

function frustumMarks(near: Vec3[], far: Vec3[]): Annotation[] {
  const style = { color: 'centred', width: 1.5 } as const;
  return [
    { type: 'polygon', points: far, fill: 0.07, ...style },
    ...near.map((from, i): Annotation => ({
      type: 'line',
      from,
      to: far[i],
      width: 1,
      opacity: 0.4,
    })),
    { type: 'polygon', points: near, fill: 0.13, ...style },
  ];
}

export const unproject: FigureMaker = (kit) => {
  const { t, lesson } = kit;
  const camera = kit.stage();
  camera.view.setCubes(scenery.FEW_CUBES);
  const aim = new Aim(kit, camera, [0.745, 0.25]);
  const outside = new Onlooker(kit, { target: [0, 0, 2.45], distance: 8.2, yaw: -62, pitch: 14 });
  outside.mirror(aim);
  let lens: Lens = 'perspective';
  let divides = true;

  return () => {
    camera.view.setCamera({ position: [0, 0, 0], target: [0, 0, 1], ...PLANES, ...LENSES[lens] });
    const { near, far, start, end, direction } = lesson.unproject(camera.view, aim.pixel, divides);
    const hasRay = direction.some((value) => value !== 0);
    const hit = hasRay ? camera.view.pick(...aim.pixel) : null;
    const [colour, result] = hasRay
      ? (['ray', tuple(direction)] as const)
      : (['wrong', t('none: the two points are one', '没有：两点重合了')] as const);

    const [nearPlane, farPlane] = [PLANES.near, PLANES.far].map((depth) =>
      scenery.windowCorners(lesson, camera, depth),
    );
    camera.view.setAnnotations(scenery.hitMarks(hit));
    outside.look();
    outside.stage.view.setAnnotations([
      ...frustumMarks(nearPlane, farPlane),
      ...scenery.hitMarks(hit),
      ...(hasRay
        ? [{ type: 'line', from: start, to: end, color: 'ray', width: 2.5 } as const]
        : []),
      ...[start, end].map((at): Annotation => ({
        type: 'dot',
        at,
        color: colour,
        radius: 6,
        behind: 'shown',
      })),
    ]);

    const onOutside = (point: Vec3) => outside.stage.project(point);
    const worked = (homogeneous: number[], point: Vec3) => (
      <Formula tex={`${column(homogeneous)} → \\${colour}{${column(point)}}`} />
    );
    return (
      <>
        <div class="panes">
          <Frame
            box={camera}
            caption={t('Through the camera', '相机看到的')}
            {...aim.frameProps(describeHit(t, hit))}
          />
          <Frame caption={t('From outside', '从旁边看')} {...outside.frameProps()}>
            <Label class="centred" at={onOutside(nearPlane[2])} side="below">
              {t('near plane', '近裁剪面')}
            </Label>
            <Label class="centred" at={onOutside(farPlane[0])} side="left">
              {t('far plane', '远裁剪面')}
            </Label>
            {!hasRay && (
              <Label class="wrong strong" at={onOutside(start)} side="left">
                {t('both points', '两点重合')}
              </Label>
            )}
          </Frame>
        </div>
        <div class="controls">
          <Choice<Lens>
            label={t('Camera', '相机')}
            options={[
              ['perspective', t('Perspective', '透视')],
              ['orthographic', t('Orthographic', '正交')],
            ]}
            value={lens}
            set={kit.act((value) => (lens = value))}
          />
          <Choice
            label={t('Divide by w', '除以 w')}
            options={[
              [1, t('On', '开')],
              [0, t('Off', '关')],
            ]}
            value={Number(divides)}
            set={kit.act((value) => (divides = value === 1))}
          />
        </div>
        <dl class="readings chain">
          <Reading name={t('Near point', '近处的点')} class="worked">
            {worked(near, start)}
          </Reading>
          <Reading name={t('Far point', '远处的点')} class="worked">
            {worked(far, end)}
          </Reading>
          <Reading name={t('Direction', '方向')} class={colour}>
            {result}
          </Reading>
        </dl>
      </>
    );
  };
};
