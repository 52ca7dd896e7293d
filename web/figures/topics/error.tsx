// Every pixel of a turning cube, coloured by whether a cheaper test gets it right.
import type { Test } from '../../host/settings.ts';
import type { Vec2 } from '../../picker/types.ts';
import { Bar, Choice, Reading } from '../parts/controls.tsx';
import { Frame } from '../parts/frame.tsx';
import { pathThrough, turn } from '../parts/geometry.ts';
import type { FigureMaker } from '../parts/kit.ts';
import { VERDICTS } from '../parts/lesson.ts';
import { facesInView } from '../parts/scenery.ts';
import { number } from '../parts/words.ts';

const SIDE = 160;
const DEGREES_PER_SECOND = { yaw: 16, pitch: 7 };
const DEGREES_PER_PIXEL = 0.5;

/** The outline of all the pixels with one verdict, as an SVG path of runs along each row. */
function region(pixels: Float64Array, verdict: (typeof VERDICTS)[number]): string {
  const wanted = VERDICTS.indexOf(verdict);
  let path = '';
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const start = x;
      while (x < SIDE && pixels[y * SIDE + x] === wanted) x++;
      if (x > start) path += `M${start} ${y}H${x}v1H${start}z`;
    }
  }
  return path;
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

  const tests: [Test, string][] = [
    ['inner-sphere', t('Inner sphere', '内切球')],
    ['sphere', t('Enclosing sphere', '外接球')],
    ['aabb', t('Aligned box', '轴对齐包围盒')],
    ['exact', t('Exact', '精确')],
  ];

  return () => {
    stage.view.setCubes([{ position: [0, 0, 0], rotation: turn(yaw, pitch) }]);
    const { missed, falseHits, pixels } = kit.lesson.coverage(stage.view, test, SIDE);
    const verdicts = (
      <svg
        class="verdicts"
        viewBox={`0 0 ${SIDE} ${SIDE}`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        <pattern
          id="stripes"
          width="3"
          height="3"
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect class="false" width="1.3" height="3" />
        </pattern>
        <path class="right" d={region(pixels, 'right')} />
        <path class="missed" d={region(pixels, 'missed')} />
        <path fill="url(#stripes)" d={region(pixels, 'false')} />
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
