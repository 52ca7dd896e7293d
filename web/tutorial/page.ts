// What JavaScript adds to the article besides its figures: the language in the address, and Copy.
import type { Language } from '../element/settings.ts';

const TEXT = {
  en: { tag: 'en', title: document.title, copied: 'Copied', selected: 'Selected: now copy it' },
  zh: {
    tag: 'zh-Hans',
    title: '从像素到立方体 · raypick',
    copied: '已复制',
    selected: '已选中，请手动复制',
  },
};

function find<Found extends HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}

function firstLanguage(): Language {
  const asked = new URLSearchParams(location.search).get('lang');
  const wanted = asked ?? /^#(en|zh)$/.exec(location.hash)?.[1] ?? navigator.language;
  return /^\s*zh\b/i.test(wanted) ? 'zh' : 'en';
}

let language = firstLanguage();

function showLanguage(): void {
  find<HTMLInputElement>(`#${language}`).checked = true;
  document.documentElement.lang = TEXT[language].tag;
  document.title = TEXT[language].title;
  for (const figure of document.querySelectorAll('ray-pick')) figure.setAttribute('lang', language);
}

function chooseLanguage(chosen: Language): void {
  language = chosen;
  showLanguage();
  const address = new URL(location.href);
  address.searchParams.set('lang', language);
  if (/^#(en|zh)$/.test(address.hash)) address.hash = '';
  history.replaceState(null, '', address);
}

async function copyListing(): Promise<void> {
  const [code, status] = [find('#listing pre'), find('#listing [role=status]')];
  try {
    await navigator.clipboard.writeText(`${code.textContent}\n`);
    status.textContent = TEXT[language].copied;
  } catch {
    // There is no clipboard over plain HTTP, or without permission.
    getSelection()?.selectAllChildren(code);
    status.textContent = TEXT[language].selected;
  }
}

showLanguage();
for (const choice of ['en', 'zh'] as const) {
  find(`#${choice}`).addEventListener('change', () => chooseLanguage(choice));
}
find('#copy').hidden = false;
find('#copy').addEventListener('click', () => void copyListing());
