// A mistake's symptom and fix. The two lines of code are a switch between the broken and the sound.
import type { Language, Mistake } from '../../host/settings.ts';
import { MISTAKE_LABELS, MISTAKE_TEXT } from './text.ts';

interface Props {
  mistake: Mistake;
  lang: Language;
  mended: boolean;
  setMended: (mended: boolean) => void;
}

export function Advice({ mistake, lang, mended, setMended }: Props) {
  const text = MISTAKE_TEXT[mistake];
  const line = (version: 'broken' | 'mended') => (
    <label class={version}>
      <input
        type="radio"
        name="version"
        checked={mended === (version === 'mended')}
        onChange={() => setMended(version === 'mended')}
      />
      <b>{MISTAKE_LABELS[version][lang]}</b> <code translate={false}>{text[version]}</code>
    </label>
  );
  return (
    <dl class="advice">
      <dt>{MISTAKE_LABELS.symptom[lang]}</dt>
      <dd>{text.symptom[lang]}</dd>
      <dt>{MISTAKE_LABELS.fix[lang]}</dt>
      <dd>
        {text.fix[lang]}
        <div class="versions" role="radiogroup" aria-label={MISTAKE_LABELS.versions[lang]}>
          {line('broken')}
          {line('mended')}
        </div>
      </dd>
    </dl>
  );
}
