// One scene twice: through the camera, and from outside with the ray that a pixel stands for.
import { Aim } from '../parts/aim.ts';
import { Reading } from '../parts/controls.tsx';
import { Frame } from '../parts/frame.tsx';
import { mix } from '../parts/geometry.ts';
import type { FigureMaker } from '../parts/kit.ts';
import { Label } from '../parts/marks.tsx';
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
    { target: [0.1, 0, 1.55], distance: 5.4, yaw: -52, pitch: 17 },
    scenery.GROUND,
  );
  outside.mirror(aim);

  return () => {
    const { pixel, ndc, worldRay, hit } = camera.view.picker.explain(...aim.pixel);
    const result = describeHit(t, hit);
    camera.view.setAnnotations(scenery.hitMarks(hit));
    outside.look();
    outside.stage.view.setAnnotations([
      ...scenery.cameraMarks(lesson, camera, 2),
      ...scenery.windowPicture(lesson, camera, hit?.id),
      scenery.rayMark(worldRay, hit?.distance ?? scenery.REACH),
      ...scenery.hitMarks(hit, 0.35),
    ]);
    const corners = scenery.windowCorners(lesson, camera);
    return (
      <>
        <div class="panes">
          <Frame
            box={camera}
            caption={t('Through the camera', '相机看到的')}
            {...aim.frameProps(result)}
          >
            {aim.untouched && (
              <Label class="pixel" at={[pixel[0] + 44, pixel[1] - 8]} side="right">
                {t('← move me', '← 动一动')}
              </Label>
            )}
          </Frame>
          <Frame
            caption={t('From outside · drag to turn', '从旁边看 · 可拖动旋转')}
            {...outside.aimingProps(aim)}
          >
            <Label at={outside.stage.project(worldRay.origin)} side="below">
              {t('eye', '视点')}
            </Label>
            <Label
              class="centred"
              at={outside.stage.project(mix(corners[2], corners[3], 0))}
              side="below"
            >
              {t('window', '窗口')}
            </Label>
          </Frame>
        </div>
        <dl class="readings chain">
          <Reading name={t('Pixel', '像素')} class="pixel">
            {tuple(pixel, 0)}
          </Reading>
          <Reading name={t('On the window', '窗口坐标')} class="centred">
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
