// A mistake's symptom and fix. The two lines of code are a switch between the broken and the sound.
import type { Language, Mistake } from '../../host/settings.ts';
import { MISTAKE_LABELS, MISTAKE_TEXT } from './text.ts';

interface Props {
  mistake: Mistake;
  lang: Language;
}

export function Versions(props: Props & { mended: boolean; setMended(mended: boolean): void }) {
  const { mistake, lang, mended } = props;
  const line = (version: 'broken' | 'mended') => (
    <label class={version}>
      <input
        type="radio"
        name="version"
        checked={mended === (version === 'mended')}
        onChange={() => props.setMended(version === 'mended')}
      />
      <b>{MISTAKE_LABELS[version][lang]}</b>{' '}
      <code translate={false}>{MISTAKE_TEXT[mistake][version]}</code>
    </label>
  );
  return (
    <div class="versions" role="radiogroup" aria-label={MISTAKE_LABELS.versions[lang]}>
      {line('broken')}
      {line('mended')}
    </div>
  );
}

export function Advice({ mistake, lang }: Props) {
  const { symptom, fix } = MISTAKE_TEXT[mistake];
  return (
    <dl class="advice">
      <dt>{MISTAKE_LABELS.symptom[lang]}</dt>
      <dd>{symptom[lang]}</dd>
      <dt>{MISTAKE_LABELS.fix[lang]}</dt>
      <dd>{fix[lang]}</dd>
    </dl>
  );
}
