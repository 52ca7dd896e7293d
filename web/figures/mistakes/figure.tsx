// A broken picker beside a sound one, with the setting that makes its error come and go.
import type { Mistake, Test } from '../../host/settings.ts';
import type { Annotation } from '../../engine/index.ts';
import type { Vec2 } from '../../picker/types.ts';
import { Aim } from '../parts/aim.ts';
import { Choice, Reading, Slider } from '../parts/controls.tsx';
import { Frame } from '../parts/frame.tsx';
import { along } from '../parts/geometry.ts';
import type { FigureMaker } from '../parts/kit.ts';
import type { Bug } from '../parts/lesson.ts';
import { Area, Cross, Label, Line, rectangle, shifted, steps } from '../parts/marks.tsx';
import { Onlooker } from '../parts/onlooker.ts';
import * as scenery from '../parts/scenery.ts';
import { describeHit, number, type Translate } from '../parts/words.ts';
import { Advice, Versions } from './advice.tsx';
import { SCENES, standing } from './scenes.ts';

const MAX_OUTLINED = 8;

function Legend({ t }: { t: Translate }) {
  return (
    <p class="legend" aria-hidden="true">
      <span>
        <svg>
          <Cross at={[9, 9]} />
        </svg>
        {t('where it thinks you point', '它以为你指着这里')}
      </span>
      <span>
        <svg>
          <Area class="wrong footprint" corners={rectangle([2, 2], [16, 16])} />
        </svg>
        {t('where it finds a cube', '点这里才会命中')}
      </span>
    </p>
  );
}

export function mistakeFigure(mistake: Mistake): FigureMaker {
  return (kit) => {
    const { t, lesson } = kit;
    const { knob, pose, ...scene } = SCENES[mistake];
    let setting = knob?.start ?? 0;
    let test: Test = scene.offersSphere ? 'sphere' : 'exact';
    let mended = false;

    const camera = kit.stage({ ground: scenery.GROUND, test });
    const pointCamera = () => camera.view.setCamera(scene.camera?.(setting) ?? standing(0, 0));
    camera.view.setCubes(scene.cubes);
    pointCamera();
    const aim = new Aim(kit, camera, scene.aim);
    const outside = new Onlooker(kit, pose, scenery.GROUND);
    outside.mirror(aim);

    // Footprints cost thousands of picks, and do not depend on the pointer.
    let traced = { key: '', outlines: [] as Vec2[][] };
    const footprints = (bug: Bug, cubes: number) => {
      const key = JSON.stringify([bug, setting, camera.width, camera.height, kit.sceneVersion]);
      if (key !== traced.key) {
        const ids = steps(0, Math.min(cubes, MAX_OUTLINED) - 1);
        traced = { key, outlines: ids.map((id) => lesson.footprint(camera.view, bug, id)) };
      }
      return traced.outlines;
    };

    const control = () => {
      if (scene.offersSphere) {
        return (
          <Choice<Test>
            label={t('Test', '检测')}
            options={[
              ['sphere', t('Sphere', '球')],
              ['exact', t('Cube', '立方体')],
            ]}
            value={test}
            set={kit.act((value) => camera.view.configure({ test: (test = value) }))}
          />
        );
      }
      return (
        knob && (
          <Slider
            label={t(...knob.label)}
            range={knob.range}
            value={setting}
            text={number(setting, knob.range[2] < 1 ? 2 : 0) + knob.unit}
            set={kit.act((value) => {
              setting = value;
              pointCamera();
            })}
          />
        )
      );
    };

    return () => {
      const { lang } = kit.host.settings;
      const { pixel, worldRay, hit, search } = camera.view.picker.explain(...aim.pixel, { test });
      const amounts = scene.amounts?.(setting, [camera.width, camera.height]);
      const bug: Bug = { mistake: mended ? null : mistake, test, ...amounts };
      const wrong = lesson.misfire(camera.view, bug, pixel);
      const wrongEnd = along(wrong.ray, wrong.hit?.distance ?? scenery.MIDDLE[2]);
      const moved = wrong.offset > 0.005;
      const awayFromHome = Math.hypot(...lesson.worldFromView(camera.view).subarray(12, 15)) > 0.1;

      const cubes: Annotation[] = scenery.hitMarks(hit);
      if (wrong.hit && wrong.hit.id !== hit?.id) {
        cubes.push({ type: 'tint', id: wrong.hit.id, color: 'wrong' });
      }
      if (test === 'sphere' && search.cubes > 0) cubes.push({ type: 'volume', id: 0, test });
      const wrongRay: Annotation[] = [
        scenery.rayMark(wrong.ray, wrong.hit?.distance ?? scenery.REACH, 'wrong'),
        { type: 'dot', at: wrong.ray.origin, color: moved ? 'wrong' : 'ink' },
      ];
      camera.view.setAnnotations(cubes);
      outside.look();
      outside.stage.view.setAnnotations([
        ...cubes,
        ...scenery.cameraMarks(lesson, camera),
        scenery.rayMark(worldRay, hit?.distance ?? scenery.REACH),
        ...(mended ? [] : wrongRay),
        ...(awayFromHome ? [{ type: 'dot', at: [0, 0, 0], shape: 'ring' } as const] : []),
      ]);

      const seen = camera.view.picker.project(wrongEnd);
      const [right, broken] = [describeHit(t, hit), describeHit(t, wrong.hit)];
      const angle = `${number(wrong.angle, 1)}°`;
      const offset = number(wrong.offset);
      const summary = t(`should be ${right}; is ${broken}`, `应为${right}；实为${broken}`);

      return (
        <>
          <div class="panes low">
            <Frame
              box={camera}
              caption={t('Through the camera', '相机看到的')}
              {...aim.frameProps(summary)}
            >
              {footprints(bug, search.cubes).map(
                (outline, id) =>
                  outline.length > 0 && (
                    <Area
                      class={`${mended ? 'faded' : 'wrong'} footprint ${id === hit?.id ? 'wanted' : ''}`}
                      corners={outline}
                    />
                  ),
              )}
              {amounts?.staleSize && (
                <g class="faded">
                  <Line class="dashed" through={[[amounts.staleSize[0], 0], amounts.staleSize]} />
                  <Label at={shifted(amounts.staleSize, 0, -36)} side="right">
                    {t('old edge', '原来的边缘')}
                  </Label>
                </g>
              )}
              {!mended && seen.visible && (
                <>
                  <Line class="wrong" through={[pixel, [seen.x, seen.y]]} />
                  <Cross at={[seen.x, seen.y]} />
                </>
              )}
              {!mended && !seen.visible && (
                <Label class="wrong" at={[camera.width / 2, camera.height - 14]}>
                  {t('The broken ray misses the picture', '出错的射线已在画面之外')}
                </Label>
              )}
            </Frame>
            <Frame caption={t('From outside', '从旁边看')} {...outside.aimingProps(aim)}>
              {!mended && wrong.hit && <Cross at={outside.stage.project(wrongEnd)} />}
              {awayFromHome && (
                <Label
                  class="faded"
                  at={shifted(outside.stage.project([0, 0, 0]), 0, 10)}
                  side="below"
                >
                  {t('world’s origin', '世界原点')}
                </Label>
              )}
            </Frame>
          </div>
          {/* Right under the pictures, so that a phone shows the switch and its effect at once. */}
          <Versions
            mistake={mistake}
            lang={lang}
            mended={mended}
            setMended={kit.act((value) => (mended = value))}
          />
          <div class="controls">
            {control()}
            <Legend t={t} />
          </div>
          <dl class="readings chain">
            <Reading name={t('Should pick', '应当命中')} class={hit ? 'hit' : ''}>
              {right}
            </Reading>
            <Reading
              name={t('Picks', '实际命中')}
              class={broken !== right ? 'wrong' : hit ? 'hit' : ''}
            >
              {broken}
            </Reading>
            {scene.offersSphere ? (
              <Reading name={t('The direction’s length', '方向的长度')}>
                {number(mended ? 1 : wrong.length)}
              </Reading>
            ) : (
              <Reading name={t('Direction is off by', '方向偏差')}>{angle}</Reading>
            )}
            {!scene.offersSphere && (
              <Reading name={t('Origin is off by', '起点偏差')}>{offset}</Reading>
            )}
          </dl>
          <Advice mistake={mistake} lang={lang} />
        </>
      );
    };
  };
}
