// Every pixel of a turning cube, coloured by whether a cheaper test gets it right.
import type { Test } from '../../host/settings.ts';
import type { Vec2 } from '../../picker/types.ts';
import { Bar, Choice, Reading } from '../parts/controls.tsx';
import { Frame } from '../parts/frame.tsx';
import { pathThrough, turn } from '../parts/geometry.ts';
import type { FigureMaker } from '../parts/kit.ts';
import { facesInView } from '../parts/scenery.ts';
import { number } from '../parts/words.ts';

const DEGREES_PER_SECOND = { yaw: 16, pitch: 7 };
const DEGREES_PER_PIXEL = 0.5;

/** Less than this shows as 0.0%. */
const LEAST_SHARE = 0.0005;

/** An SVG path of what lies inside an odd number of the outlines. */
function region(...outlines: Vec2[][]): string {
  return outlines.map((outline) => (outline.length > 0 ? `${pathThrough(outline)}Z` : '')).join('');
}

export const error: FigureMaker = (kit) => {
  const { t, host } = kit;
  const stage = kit.stage();
  stage.view.setCubes([{ position: [0, 0, 0] }]);
  // White, so that the colours laid over it stay pure.
  stage.view.setAnnotations([{ type: 'tint', id: 0, color: [1, 1, 1] }]);
  // Orthographic, so that the shares do not depend on how far away the cube is.
  stage.view.setCamera({ orthographicHeight: 4 });

  const askedTest = (): Test => {
    if (!host.settings.given.has('test')) return 'inner-sphere';
    return host.settings.test;
  };
  let test = askedTest();
  let turning = !host.settings.paused;
  let [yaw, pitch] = [30, -20];
  kit.onSettings = (changed) => {
    if (changed.includes('test') || changed.includes('given')) test = askedTest();
    if (changed.includes('paused')) turning = !host.settings.paused;
  };
  kit.animate((seconds) => {
    if (!turning) return false;
    yaw += DEGREES_PER_SECOND.yaw * seconds;
    pitch -= DEGREES_PER_SECOND.pitch * seconds;
    return true;
  });
  const hold = kit.act(
    (newYaw: number, newPitch: number) => ([yaw, pitch, turning] = [newYaw, newPitch, false]),
  );
  const by = ([across, down]: Vec2) =>
    hold(yaw - across * DEGREES_PER_PIXEL, pitch - down * DEGREES_PER_PIXEL);

  return () => {
    const tests: [Test, string][] = [
      ['inner-sphere', t('Inner sphere', '内切球')],
      ['sphere', t('Enclosing sphere', '外接球')],
      ['aabb', t('Aligned box', '轴对齐包围盒')],
      ['exact', t('Exact', '精确')],
    ];
    stage.view.setCubes([{ position: [0, 0, 0], rotation: turn(yaw, pitch) }]);
    const { missed, falseHits, cube, claimed } = kit.lesson.coverage(stage.view, test);
    const between = region(cube, claimed);
    const verdicts = (
      <svg class="verdicts" fill-rule="evenodd" aria-hidden="true">
        <pattern
          id="stripes"
          width="8"
          height="8"
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect class="false" x="2" width="3.5" height="8" />
        </pattern>
        <path class="right" d={region(missed > 0 ? claimed : cube)} />
        <path class="missed" d={missed > LEAST_SHARE ? between : ''} />
        <path fill="url(#stripes)" d={falseHits > LEAST_SHARE ? between : ''} />
        <path class="claimed" d={falseHits > LEAST_SHARE ? region(claimed) : ''} />
      </svg>
    );
    return (
      <div class="beside even">
        <Frame
          box={stage}
          class="square"
          caption={t('Drag to turn the cube', '拖动可以转动立方体')}
          layer={verdicts}
          turn={{ hint: t('The arrow keys turn it too', '也可以用方向键'), by }}
        >
          {facesInView(stage.view, kit.lesson.cubeMatrices(stage.view)).map((face) => (
            <path class="face" d={`${pathThrough(face.corners)}Z`} fill-opacity={face.shade} />
          ))}
        </Frame>
        <div>
          <div class="controls">
            <Choice
              label={t('Test', '检测')}
              options={tests}
              value={test === 'triangles' ? 'exact' : test}
              set={kit.act((value) => (test = value))}
            />
            <div class="buttons">
              <button type="button" onClick={kit.act(() => (turning = !turning))}>
                {turning ? t('Pause', '暂停') : t('Turn', '转动')}
              </button>
              <button type="button" onClick={() => hold(0, 0)}>
                {t('Face on', '正对一面')}
              </button>
              <button type="button" onClick={() => hold(45, -35.264)}>
                {t('Corner on', '正对一角')}
              </button>
            </div>
          </div>
          <dl class="readings bars">
            <Reading
              name={t('Right: the cube is there, and is hit', '正确：有立方体，也点得中')}
              class="hit"
            >
              <Bar share={1 - missed} /> <span>{number(100 * (1 - missed), 1)}%</span>
            </Reading>
            <Reading
              name={t('Missed: it is there, and is not hit', '漏判：有立方体，却点不中')}
              class="wrong"
            >
              <Bar share={missed} /> <span>{number(100 * missed, 1)}%</span>
            </Reading>
            <Reading
              name={t('False: hits where nothing is', '误判：命中的地方其实是空的')}
              class="wrong striped"
            >
              <Bar share={falseHits} /> <span>{number(100 * falseHits, 1)}%</span>
            </Reading>
          </dl>
          <p class="footnote">
            {t(
              'The first two are shares of the cube’s pixels, the last of the test’s hits.',
              '前两项是占立方体像素的比例，最后一项是占全部命中的比例。',
            )}
          </p>
        </div>
      </div>
    );
  };
};
