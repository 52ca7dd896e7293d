// A broken picker beside a sound one, with the setting that makes its error come and go.
import type { Mistake } from '../../element/settings.ts';
import type { Annotation } from '../../engine/index.ts';
import { Aim } from '../parts/aim.ts';
import { Reading, Slider, type SliderProps } from '../parts/controls.tsx';
import { Frame } from '../parts/frame.tsx';
import { along } from '../parts/geometry.ts';
import type { FigureMaker } from '../parts/kit.ts';
import { Cross, Label, Line } from '../parts/marks.tsx';
import { Onlooker, type Pose } from '../parts/onlooker.ts';
import * as scenery from '../parts/scenery.ts';
import { describeHit, number } from '../parts/words.ts';
import { MISTAKE_LABELS, MISTAKE_TEXT } from './text.ts';

type Knob = 'ratio' | 'fov' | 'angle';

const CLOSE: Pose = { target: [0, 0, 1.6], distance: 5.8, yaw: -56, pitch: 20 };
const HIGH: Pose = { target: [-0.2, -0.1, 1.5], distance: 7.6, yaw: -32, pitch: 42 };
const BEHIND: Pose = { target: [0, 0, 0.9], distance: 8, yaw: -68, pitch: 20 };

const SET_UPS: Record<Mistake, { knob?: Knob; pose: Pose }> = {
  'no-y-flip': { pose: CLOSE },
  'device-pixels': { knob: 'ratio', pose: CLOSE },
  'no-projection': { knob: 'fov', pose: CLOSE },
  'view-not-inverted': { knob: 'angle', pose: HIGH },
  'direction-as-point': { knob: 'angle', pose: HIGH },
  'not-normalised': { knob: 'fov', pose: CLOSE },
  'z-flipped': { pose: BEHIND },
  overwrite: { knob: 'angle', pose: HIGH },
};

function Advice({ mistake, lang }: { mistake: Mistake; lang: 'en' | 'zh' }) {
  const { symptom, fix, broken, mended } = MISTAKE_TEXT[mistake];
  return (
    <dl class="advice">
      <dt>{MISTAKE_LABELS.symptom[lang]}</dt>
      <dd>{symptom[lang]}</dd>
      <dt>{MISTAKE_LABELS.fix[lang]}</dt>
      <dd>
        {fix[lang]}
        <code translate={false}>
          <del>
            <span class="unseen">{MISTAKE_LABELS.broken[lang]}</span>
            {broken}
          </del>
          <ins>
            <span class="unseen">{MISTAKE_LABELS.mended[lang]}</span>
            {mended}
          </ins>
        </code>
      </dd>
    </dl>
  );
}

export function mistakeFigure(mistake: Mistake): FigureMaker {
  return (kit) => {
    const { t, lesson } = kit;
    const { knob, pose } = SET_UPS[mistake];
    const settings = { ratio: 2, fov: scenery.FOV, angle: knob === 'angle' ? 30 : 0 };
    const camera = kit.stage({ ground: scenery.GROUND });
    const pointCamera = () =>
      camera.view.setCamera(scenery.walkedCamera(settings.angle, settings.fov));
    camera.view.setCubes(scenery.CUBES);
    pointCamera();
    const aim = new Aim(kit, camera, [0.66, 0.34]);
    const outside = new Onlooker(kit, pose, scenery.GROUND);
    outside.mirror(aim);

    const sliders: Record<Knob, Pick<SliderProps, 'label' | 'range'> & { unit: string }> = {
      ratio: { label: t('Device pixel ratio', '设备像素比'), range: [1, 3, 0.25], unit: '×' },
      fov: { label: t('Field of view', '视场角'), range: [30, 90, 1], unit: '°' },
      angle: { label: t('Walk the camera', '相机绕行'), range: [-45, 45, 1], unit: '°' },
    };

    return () => {
      const { pixel, worldRay, hit } = camera.view.picker.explain(...aim.pixel);
      const wrong = lesson.misfire(camera.view, mistake, pixel, settings.ratio);
      const wrongRay = scenery.rayMark(wrong.ray, wrong.hit?.distance ?? scenery.REACH, 'wrong');
      const wrongEnd = along(wrong.ray, wrong.hit?.distance ?? scenery.MIDDLE[2]);
      const wrongCube: Annotation[] =
        wrong.hit && wrong.hit.id !== hit?.id
          ? [{ type: 'tint', id: wrong.hit.id, color: 'wrong' }]
          : [];
      const cubes = [...scenery.hitMarks(hit), ...wrongCube];
      const moved = wrong.offset > 0.005;

      // From the eye itself, a ray is seen end on.
      camera.view.setAnnotations(moved ? [...cubes, wrongRay] : cubes);
      outside.look();
      outside.stage.view.setAnnotations([
        ...cubes,
        ...scenery.cameraMarks(lesson, camera, 1),
        scenery.rayMark(worldRay, hit?.distance ?? scenery.REACH),
        wrongRay,
        { type: 'dot', at: wrong.ray.origin, color: moved ? 'wrong' : 'ink' },
        ...(knob === 'angle' ? [{ type: 'dot', at: [0, 0, 0], shape: 'ring' } as const] : []),
      ]);
      const seen = camera.view.picker.project(wrongEnd);
      const [right, broken] = [describeHit(t, hit), describeHit(t, wrong.hit)];
      const angle = `${number(wrong.angle, 1)}°`;
      const offset = number(wrong.offset);

      return (
        <>
          <div class="panes low">
            <Frame
              box={camera}
              caption={t('Through the camera', '相机看到的')}
              {...aim.frameProps(
                t(`should be ${right}; is ${broken}`, `应为${right}；实为${broken}`),
              )}
            >
              {seen.visible ? (
                <>
                  {!moved && <Line class="wrong dashed" through={[pixel, [seen.x, seen.y]]} />}
                  <Cross at={[seen.x, seen.y]} />
                </>
              ) : (
                <Label class="wrong" at={[camera.width / 2, camera.height - 16]}>
                  {t('✕ is out of the picture', '✕ 已在画面之外')}
                </Label>
              )}
            </Frame>
            <Frame caption={t('From outside', '从旁边看')} {...outside.aimingProps(aim)}>
              {wrong.hit && <Cross at={outside.stage.project(wrongEnd)} />}
              {knob === 'angle' && (
                <Label class="faded" at={outside.stage.project([0, 0, 0])} side="below">
                  {t('world’s origin', '世界原点')}
                </Label>
              )}
            </Frame>
          </div>
          {knob && (
            <div class="controls">
              <Slider
                {...sliders[knob]}
                value={settings[knob]}
                text={number(settings[knob], knob === 'ratio' ? 2 : 0) + sliders[knob].unit}
                set={kit.act((value) => {
                  settings[knob] = value;
                  pointCamera();
                })}
              />
            </div>
          )}
          <dl class="readings chain">
            <Reading name={t('Should pick', '应当命中')} class="hit">
              {right}
            </Reading>
            <Reading name={t('Picks', '实际命中')} class="wrong">
              {broken}
            </Reading>
            <Reading name={t('The ray is off by', '射线偏差')}>
              {moved
                ? t(`${angle}, and starts ${offset} away`, `${angle}，起点偏离 ${offset}`)
                : angle}
            </Reading>
          </dl>
          <Advice mistake={mistake} lang={kit.host.settings.lang} />
        </>
      );
    };
  };
}
