// The article's figure of mistakes. Each has an entry for links to land on. With scripts, a chooser
// shows one at a time above the live figure; without them, and on paper, all are listed.
import type { Mistake } from '../host/settings.ts';
import { MISTAKE_LABELS, MISTAKE_TEXT } from '../figures/mistakes/text.ts';
import { words } from './bilingual.ts';
import { escapeHtml } from './prose.ts';
import type { Both } from './script.ts';

/** By the step that goes wrong, each with a name short enough for a button. */
const GROUPS: [step: Both, [mistake: Mistake, en: string, zh: string][]][] = [
  [
    { en: 'The pixel', zh: '像素' },
    [
      ['no-y-flip', 'No y flip', '没翻转 y'],
      ['device-pixels', 'Device pixels', '设备像素'],
      ['viewport-offset', 'No corner', '漏减左上角'],
      ['stale-size', 'Old size', '旧的尺寸'],
    ],
  ],
  [
    { en: 'The projection', zh: '投影' },
    [
      ['no-projection', 'Not undone', '没有抵消'],
      ['z-flipped', 'Flipped z', 'z 轴反了'],
      ['no-w-divide', 'No ÷ w', '没除以 w'],
      ['not-orthographic', 'Orthographic', '正交相机'],
    ],
  ],
  [
    { en: 'The view matrix', zh: '观察矩阵' },
    [
      ['view-not-inverted', 'Not inverted', '没有求逆'],
      ['transposed', 'Transposed', '行列颠倒'],
      ['stale-camera', 'Old camera', '旧的相机'],
    ],
  ],
  [
    { en: 'The direction', zh: '方向' },
    [
      ['direction-as-point', 'w = 1', 'w = 1'],
      ['not-normalised', 'Not normalised', '没归一化'],
      ['overwrite', 'Overwritten', '被覆盖'],
    ],
  ],
];

const ALL = GROUPS.flatMap(([, members]) => members.map(([mistake]) => mistake));
const [FIRST] = ALL;

function advice(mistake: Mistake): string {
  const text = MISTAKE_TEXT[mistake];
  const line = (version: 'broken' | 'mended') =>
    `<div class="${version}"><b>${words(MISTAKE_LABELS[version])}</b> <code>${escapeHtml(text[version])}</code></div>`;
  return `<dl class="stand-in advice">
<dt>${words(MISTAKE_LABELS.symptom)}</dt><dd>${words(text.symptom)}</dd>
<dt>${words(MISTAKE_LABELS.fix)}</dt><dd>${words(text.fix)}
<div class="versions">${line('broken')}${line('mended')}</div></dd></dl>`;
}

function entry(mistake: Mistake): string {
  return `<div id="${mistake}" class="entry${mistake === FIRST ? ' chosen' : ''}">
<h3>${words(MISTAKE_TEXT[mistake].title)}</h3>${advice(mistake)}</div>`;
}

export function mistakes(): string {
  const groups = GROUPS.map(([step, members]) => {
    const buttons = members.map(([mistake, en, zh]) => {
      const input = `<input type="radio" name="mistake" value="${mistake}"${mistake === FIRST ? ' checked' : ''}>`;
      return `<label>${input}${words({ en, zh })}</label>`;
    });
    return `<fieldset class="chips"><legend>${words(step)}</legend>${buttons.join('')}</fieldset>`;
  });
  return `<figure class="mistakes"><div class="chooser">${groups.join('\n')}</div>
${ALL.map(entry).join('\n')}
<ray-pick mistake="${FIRST}">${advice(FIRST)}</ray-pick></figure>`;
}
