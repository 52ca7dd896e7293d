// The HTML of everything in the article that is not prose.
import type { Language } from '../host/settings.ts';
import { inBoth, words } from './bilingual.ts';
import { highlight } from './code.ts';
import { escapeHtml } from './prose.ts';
import type { Both, Cue } from './script.ts';
import type { Snippet } from './snippets.ts';

export function figure({ name, description }: Cue): string {
  const label = words({ en: 'Interactive figure', zh: '交互插图' });
  const standIn = `<p class="stand-in"><b>${label}</b> ${words(description)}</p>`;
  return `<figure><ray-pick figure="${name}">${standIn}</ray-pick></figure>`;
}

/** Long lines may scroll, so the block takes focus for the keyboard's sake. */
function code(caption: string, html: string): string {
  return `<figure class="code"><figcaption>${caption}</figcaption>
<pre tabindex="0" translate="no"><code>${html}</code></pre></figure>`;
}

export function snippet(name: string, { file, code: source }: Snippet): string {
  return code(`<span>${file}</span>`, highlight(name, source, 'cpp'));
}

function listing(file: string, source: string): string {
  const copy = `<button type="button" hidden>${words({ en: 'Copy', zh: '复制' })}</button>`;
  const language = file.endsWith('.cpp') ? 'cpp' : 'javascript';
  return code(`<span>${file}</span>${copy}<output></output>`, highlight(file, source, language));
}

/** One program. In several languages it gets a switch, which the style sheet works. */
export function listings(files: string[], sources: string[]): string {
  const blocks = files.map((file, i) => listing(file, sources[i]));
  if (files.length === 1) return blocks[0];
  const tabs = files.map((file, i) => {
    const name = file.endsWith('.cpp') ? 'C++ · GLM' : 'JavaScript';
    return `<label><input type="radio" name="${files[0]}"${i === 0 ? ' checked' : ''}>${name}</label>`;
  });
  const legend = words({ en: 'Programming language', zh: '编程语言' });
  return `<div class="listings"><fieldset class="chips"><legend class="unseen">${legend}</legend>
${tabs.join('')}</fieldset>${blocks.join('')}</div>`;
}

export function contents(script: Cue[]): string {
  const items = script
    .filter((cue) => cue.kind === 'section' && cue.prose.en.startsWith('## '))
    .map(({ name, prose }) => {
      const heading = (lang: Language) => escapeHtml(prose[lang].split('\n')[0].slice(3));
      return `<li><a href="#${name}">${inBoth('span', heading)}</a></li>`;
    });
  const title = words({ en: 'Contents', zh: '目录' });
  return `<nav class="contents" aria-labelledby="contents"><p id="contents">${title}</p>
<ol>${items.join('')}</ol></nav>`;
}

const STOPS: [quantity: string, name: Both, icon: string][] = [
  ['pixel', { en: 'Pixel', zh: '像素' }, 'M6 9h36v30H6zM15 9v30M24 9v30M33 9v30M6 19h36M6 29h36'],
  ['centred', { en: 'Window', zh: '投影窗口' }, 'M6 9h36v30H6zM24 9v30M6 24h36'],
  [
    'view',
    { en: 'View space', zh: '观察空间' },
    'M5 24 29 6l14 8v28l-14-8zM29 6v28M5 24l38-10M5 24l38 18',
  ],
  [
    'ray',
    { en: 'World', zh: '世界空间' },
    'M33 8l11 5v13l-11 5-11-5V13zM22 13l11 5 11-5M33 18v13M4 42l23-19',
  ],
];

/** The four spaces between a click and a ray. */
export function route(): string {
  const stops = STOPS.map(
    ([quantity, name, icon]) =>
      `<li class="${quantity}"><svg viewBox="0 0 48 48" aria-hidden="true"><path d="${icon}"/></svg>${words(name)}</li>`,
  );
  return `<div class="route"><p class="drawing">${words({ en: 'drawing', zh: '绘制' })}</p>
<ol>${stops.join('')}</ol><p class="picking">${words({ en: 'picking', zh: '拾取' })}</p></div>`;
}
