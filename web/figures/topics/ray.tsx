// One scene twice: through the camera, and from outside with the ray that a pixel stands for.
import type { Vec2 } from '../../picker/types.ts';
import { Aim } from '../parts/aim.ts';
import { Reading } from '../parts/controls.tsx';
import { Frame } from '../parts/frame.tsx';
import type { FigureMaker } from '../parts/kit.ts';
import { Label, Line, shifted } from '../parts/marks.tsx';
import { Onlooker } from '../parts/onlooker.ts';
import * as scenery from '../parts/scenery.ts';
import { describeHit, tuple } from '../parts/words.ts';

export const ray: FigureMaker = (kit) => {
  const { t, lesson } = kit;
  const camera = kit.stage({ ground: scenery.GROUND });
  camera.view.setCubes(scenery.CUBES);
  camera.view.setCamera(scenery.walkedCamera(0));
  const aim = new Aim(kit, camera, [0.66, 0.36]);
  const outside = new Onlooker(
    kit,
    { target: [0.1, -0.03, 1.45], distance: 4.7, yaw: -50, pitch: 14 },
    scenery.GROUND,
  );
  outside.mirror(aim);

  return () => {
    const { pixel, ndc, worldRay, hit } = camera.view.picker.explain(...aim.pixel);
    const result = describeHit(t, hit);
    camera.view.setAnnotations(scenery.hitMarks(hit));
    outside.look();
    outside.stage.view.setAnnotations([
      ...scenery.beamMarks(lesson, camera, 2.9),
      ...scenery.windowPicture(lesson, camera, hit?.id),
      ...scenery.cameraMarks(lesson, camera),
      scenery.rayMark(worldRay, hit?.distance ?? scenery.REACH),
      ...scenery.hitMarks(hit),
    ]);
    const corners = scenery.windowCorners(lesson, camera);
    const hint: Vec2 = [0.89 * camera.width, 0.52 * camera.height];
    return (
      <>
        <div class="panes">
          <Frame
            box={camera}
            caption={t('Through the camera', '相机看到的')}
            {...aim.frameProps(result)}
          >
            {aim.untouched && (
              <g class="pixel">
                <Line through={[shifted(pixel, 13, 5), shifted(hint, -12, -11)]} />
                <Label at={hint}>{t('move me', '动一动')}</Label>
              </g>
            )}
          </Frame>
          <Frame
            caption={t('From outside · drag to turn', '从旁边看 · 可拖动旋转')}
            {...outside.aimingProps(aim)}
          >
            <Label at={outside.stage.project(worldRay.origin)} side="below">
              {t('eye', '视点')}
            </Label>
            <Label class="centred" at={outside.stage.project(corners[2])} side="below">
              {t('window', '窗口')}
            </Label>
          </Frame>
        </div>
        <dl class="readings chain">
          <Reading name={t('Pixel', '像素')} class="pixel">
            {tuple(pixel, 0)}
          </Reading>
          <Reading name={t('On the window', '在窗口上')} class="centred">
            {tuple(ndc)}
          </Reading>
          <Reading name={t('Ray’s direction', '射线方向')} class="ray">
            {tuple(worldRay.direction)}
          </Reading>
          <Reading name={t('Hit', '命中')} class={hit ? 'hit' : 'wrong'}>
            {result}
          </Reading>
        </dl>
      </>
    );
  };
};
