// What JavaScript adds to the article: the language in the address, Copy, and the figures' loading.
import type { Language } from '../host/settings.ts';

const TEXT = {
  en: { tag: 'en', title: document.title, copied: 'Copied', selected: 'Selected: now copy it' },
  zh: {
    tag: 'zh-Hans',
    title: '从像素到立方体 · raypick',
    copied: '已复制',
    selected: '已选中，请手动复制',
  },
};

function firstLanguage(): Language {
  const asked = new URLSearchParams(location.search).get('lang');
  const wanted = asked ?? /^#(en|zh)$/.exec(location.hash)?.[1] ?? navigator.language;
  return /^\s*zh(?![a-z])/i.test(wanted) ? 'zh' : 'en';
}

let language = firstLanguage();

function languageButton(choice: Language): HTMLInputElement {
  return document.getElementById(choice) as HTMLInputElement;
}

function showLanguage(): void {
  languageButton(language).checked = true;
  document.documentElement.lang = TEXT[language].tag;
  document.title = TEXT[language].title;
}

function chooseLanguage(chosen: Language): void {
  language = chosen;
  showLanguage();
  const address = new URL(location.href);
  address.searchParams.set('lang', language);
  if (/^#(en|zh)$/.test(address.hash)) address.hash = '';
  history.replaceState(null, '', address);
}

async function copy(code: Element, status: Element): Promise<void> {
  try {
    await navigator.clipboard.writeText(code.textContent ?? '');
    status.textContent = TEXT[language].copied;
  } catch {
    // There is no clipboard over plain HTTP, or without permission.
    getSelection()?.selectAllChildren(code);
    status.textContent = TEXT[language].selected;
  }
}

/**
 * Left alone, a figure takes its height only as the reader nears it, and a link to a section would
 * land beside its target. They share one download, and those out of sight draw nothing.
 */
async function loadFigures(): Promise<void> {
  const reader = new AbortController();
  for (const type of ['wheel', 'pointerdown', 'keydown']) {
    addEventListener(type, () => reader.abort(), { passive: true, signal: reader.signal });
  }
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (arrival?.type !== 'navigate') reader.abort(); // The browser is restoring their place.

  await customElements.whenDefined('ray-pick');
  for (const figure of document.querySelectorAll('ray-pick')) {
    // One that fails shows its description and the cause.
    await figure.ready.catch(() => undefined);
    figure.classList.add('settled');
    if (!reader.signal.aborted) document.querySelector('main :target')?.scrollIntoView();
    await new Promise((resolve) => setTimeout(resolve));
  }
  reader.abort();
}

showLanguage();
for (const choice of ['en', 'zh'] as const) {
  languageButton(choice).addEventListener('change', () => chooseLanguage(choice));
}
for (const listing of document.querySelectorAll('.code')) {
  const [button, status, code] = listing.querySelectorAll<HTMLElement>('button, output, pre');
  if (!code) continue;
  button.hidden = false;
  button.addEventListener('click', () => void copy(code, status));
}
void loadFigures();
