// Three slabs' intervals on one scale of t, and their overlap.
import type { Interval, TestReport } from '../../picker/types.ts';
import { clamp } from './geometry.ts';
import { number, type Translate } from './words.ts';

interface Props {
  t: Translate;
  report: TestReport<string>;
  /** The values of t at the left and right ends. An arrowhead marks what lies beyond. */
  scale: readonly [number, number];
  /** The axis to stress. */
  chosen?: number;
}

export function Intervals({ t, report: { slabs, overlap }, scale: [first, last], chosen }: Props) {
  if (!slabs || !overlap) return null;
  const across = (value: number) => clamp((100 * (value - first)) / (last - first), 0, 100);
  const span = (from: number, to: number) => ({
    left: `${across(from)}%`,
    right: `${100 - across(to)}%`,
  });
  const hit = overlap.enter <= overlap.exit;
  const band = hit ? span(overlap.enter, overlap.exit) : span(overlap.exit, overlap.enter);

  const row = (name: string, { enter, exit }: Interval, look: string) => (
    <div class={look}>
      <dt>{name}</dt>
      <dd>
        <span class={enter === overlap.enter ? 'decides' : ''}>{number(enter)}</span>
        <span class="track">
          <span class={hit ? 'band hit' : 'band wrong'} style={band} />
          {enter <= exit && <span class="interval" style={span(enter, exit)} />}
          {enter <= exit && enter < first && <span class="beyond before" />}
          {enter <= exit && exit > last && <span class="beyond after" />}
        </span>
        <span class={exit === overlap.exit ? 'decides' : ''}>{number(exit)}</span>
      </dd>
    </div>
  );

  return (
    <div class="intervals">
      <p aria-hidden="true">
        <span>{t('enters', '进入')}</span>
        <span>{t('t along the ray →', '沿射线的 t →')}</span>
        <span>{t('leaves', '离开')}</span>
      </p>
      <dl>
        {slabs.map((slab, axis) => row('xyz'[axis], slab, axis === chosen ? 'chosen' : ''))}
        {row(t('all', '重叠'), overlap, hit ? 'hit' : 'wrong')}
      </dl>
    </div>
  );
}
