// The demo's "Show the working" panel: the article's four steps, for the reader's own click.
import { render } from 'preact';
import type { WorkingHost, WorkingPanel } from '../host/figure-host.ts';
import type { Explanation, TestReport, Viewport } from '../picker/types.ts';
import { Formula, Reading } from './parts/controls.tsx';
import { Blend, Centring, column, Quadratic, Unprojecting } from './parts/formulas.tsx';
import { Intervals } from './parts/intervals.tsx';
import { count, number, objectName, translator, type Translate } from './parts/words.ts';

const MAX_LISTED = 5;

function fate(
  t: Translate,
  { outcome, distance = 0, gap = 0, hiddenBy, clippedBy }: TestReport,
): string {
  const [away, by] = [number(distance), number(gap)];
  switch (outcome) {
    case 'hit':
      return t(`the nearest hit, at t = ${away}`, `最近的交点，t = ${away}`);
    case 'hidden': {
      const front = hiddenBy ? objectName(t, hiddenBy) : '';
      return t(`at t = ${away}, hidden by ${front}`, `t = ${away}，挡在前面的是${front}`);
    }
    case 'beside':
      return t(`missed by ${by}`, `未命中，差 ${by}`);
    case 'behind':
      return t('behind the eye', '在视点背后');
    case 'filtered':
      return t('not tested', '不参与检测');
    case 'clipped':
      if (clippedBy === 'viewport') return t('outside the viewport', '在视口之外');
      return clippedBy === 'near'
        ? t('before the near plane', '比近裁剪面更近')
        : t('past the far plane', '比远裁剪面更远');
  }
}

/** Wide enough for the overlap, or the gap, to stand in the middle third. */
function scaleAround({ overlap }: TestReport): [number, number] {
  const ends = [overlap?.enter, overlap?.exit].filter((end): end is number => Number.isFinite(end));
  if (ends.length === 0) return [0, 1];
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const margin = Math.max(high - low, 2);
  return [low - margin, high + margin];
}

function TestWorking({ t, report }: { t: Translate; report: TestReport }) {
  const { sphere, triangle, slabs } = report;
  if (slabs) return <Intervals t={t} report={report} scale={scaleAround(report)} />;
  if (sphere) {
    const roots = sphere.roots.map((root) => number(root)).join(t(' and ', ' 和 '));
    return (
      <>
        <Quadratic sphere={sphere} />
        <p>
          {roots
            ? t(`The roots are ${roots}.`, `两个根是 ${roots}。`)
            : t('There is no root.', '没有实根。')}
        </p>
      </>
    );
  }
  if (!triangle) return <p>{t('No triangle is in the way.', '没有碰到任何三角形。')}</p>;
  const { index } = triangle;
  return (
    <>
      <p>
        {t(`In triangle ${index}, with these weights:`, `交点在第 ${index} 号三角形内，权重为：`)}
      </p>
      <Blend triangle={triangle} />
    </>
  );
}

function Working({
  t,
  working,
  viewport,
}: {
  t: Translate;
  working: Explanation;
  viewport: Viewport;
}) {
  const { worldRay, tests, search } = working;
  const tested = tests.filter(({ outcome }) => outcome !== 'filtered');
  const first = tested.find(({ outcome }) => outcome === 'hit') ?? tested.at(0);
  const [boxes, cubes, all] = [search.boxTests, search.cubeTests, search.cubes].map(count);
  return (
    <dl class="readings">
      <Reading name={t('1. Centre the pixel', '1. 把原点移到中心')} class="worked">
        <Centring working={working} viewport={viewport} />
      </Reading>
      <Reading name={t('2. Undo the projection', '2. 抵消投影的缩放')} class="worked">
        <Unprojecting working={working} />
      </Reading>
      <Reading name={t('3. Step into the world', '3. 走进世界空间')} class="worked">
        <Formula
          tex={String.raw`\ray{\vec{o}} = \ray{${column(worldRay.origin)}} \quad \ray{\vec{d}} = \ray{${column(worldRay.direction)}}`}
        />
      </Reading>
      {first && (
        <Reading
          name={t(`4. Test ${objectName(t, first)}`, `4. 检测${objectName(t, first)}`)}
          class="worked"
        >
          <TestWorking t={t} report={first} />
        </Reading>
      )}
      <Reading name={t('Along and near the ray', '射线沿途')} class="worked">
        <ul>
          {tested.slice(0, MAX_LISTED).map((report) => (
            <li class={report.outcome === 'hit' ? 'hit' : ''}>
              {objectName(t, report)}
              {t(': ', '：')}
              {fate(t, report)}
            </li>
          ))}
        </ul>
        <p class="faded">
          {t(
            `Boxes tested: ${boxes}. Cubes tested: ${cubes} of ${all}.`,
            `检测了 ${boxes} 个盒子，以及 ${all} 个立方体中的 ${cubes} 个。`,
          )}
        </p>
      </Reading>
    </dl>
  );
}

export function workingPanel(host: WorkingHost): WorkingPanel {
  return {
    show(at) {
      const t = translator(host.settings.lang);
      render(
        <div class="figure working">
          {at ? (
            <Working t={t} working={host.explain(at.x, at.y)} viewport={host.viewport} />
          ) : (
            <p class="faded">
              {t(
                'Click or tap the scene to see each step of the pick.',
                '在场景里点一下，就能看到拾取的每一步。',
              )}
            </p>
          )}
        </div>,
        host.root,
      );
    },
    dispose: () => render(null, host.root),
  };
}
