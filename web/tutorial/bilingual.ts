// The page holds everything in both languages, and the style sheet shows the reader's.
import type { Language } from '../host/settings.ts';
import { escapeHtml } from './prose.ts';
import type { Both } from './script.ts';

export function inBoth(tag: string, render: (lang: Language) => string, classes = ''): string {
  const version = (lang: Language, code: string) =>
    `<${tag} lang="${code}" class="${`${lang} ${classes}`.trim()}">${render(lang)}</${tag}>`;
  return version('en', 'en') + version('zh', 'zh-Hans');
}

export function words(text: Both): string {
  return inBoth('span', (lang) => escapeHtml(text[lang]));
}
