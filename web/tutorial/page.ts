// What JavaScript adds to the article: the language and the reader's place in the history, the
// chooser of mistakes, Copy, and the figures' loading.
import type { Language } from '../host/settings.ts';
import { followAddress, startChooser } from './chooser.ts';
import { findPlace, goToPlace, type Place } from './place.ts';

const TEXT = {
  en: { tag: 'en', title: document.title, copied: 'Copied', selected: 'Selected: now copy it' },
  zh: {
    tag: 'zh-Hans',
    title: '从像素到立方体 · raypick',
    copied: '已复制',
    selected: '已选中，请手动复制',
  },
};

/** Safari refuses more than 100 writes to the history in 30 seconds. */
const REST_MS = 320;

function addressLanguage(): Language {
  const asked = new URLSearchParams(location.search).get('lang');
  const wanted = asked ?? /^#(en|zh)$/.exec(location.hash)?.[1] ?? navigator.language;
  return /^\s*zh(?![a-z])/i.test(wanted) ? 'zh' : 'en';
}

let language = addressLanguage();
/** Aborted once the page is laid out for good, or the reader starts to move about in it. */
const arrival = new AbortController();

function languageButton(choice: Language): HTMLInputElement {
  return document.getElementById(choice) as HTMLInputElement;
}

function showLanguage(): void {
  languageButton(language).checked = true;
  document.documentElement.lang = TEXT[language].tag;
  document.title = TEXT[language].title;
}

function nameLanguageInAddress(): void {
  const address = new URL(location.href);
  address.searchParams.set('lang', language);
  if (/^#(en|zh)$/.test(address.hash)) address.hash = '';
  history.replaceState(history.state, '', address);
}

async function chooseLanguage(chosen: Language): Promise<void> {
  // The button has already switched the text, and the place is to be found in the old one.
  showLanguage();
  const place = findPlace(language);
  language = chosen;
  showLanguage();
  nameLanguageInAddress();
  await Promise.resolve(); // The figures hear of the language first, and may change height.
  goToPlace(place, language);
}

function savePlace(): void {
  if (arrival.signal.aborted) history.replaceState({ place: findPlace(language) }, '');
}

/** To where this entry of the history was left, or else to what its address names. */
function returnToPlace(): void {
  const saved = history.state as { place: Place | null } | null;
  if (saved) goToPlace(saved.place, language);
  else document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

async function followHistory(): Promise<void> {
  language = addressLanguage();
  showLanguage();
  followAddress();
  await Promise.resolve();
  returnToPlace();
}

async function copy(code: Element, status: Element): Promise<void> {
  const shown = code.cloneNode(true) as Element;
  for (const other of shown.querySelectorAll(`[lang]:not(.${language})`)) other.remove();
  try {
    await navigator.clipboard.writeText(shown.textContent ?? '');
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
  await customElements.whenDefined('ray-pick');
  for (const figure of document.querySelectorAll('ray-pick')) {
    // One that fails shows its description and the cause.
    await figure.ready.catch(() => undefined);
    figure.classList.add('settled');
    if (!arrival.signal.aborted) returnToPlace();
    await new Promise((resolve) => setTimeout(resolve));
  }
  await document.fonts.ready;
  if (!arrival.signal.aborted) returnToPlace();
  arrival.abort();
}

history.scrollRestoration = 'manual';
// Following a link within the page would lose #zh, and the language with it.
if (/^#(en|zh)$/.test(location.hash)) nameLanguageInAddress();
for (const type of ['wheel', 'pointerdown', 'keydown']) {
  addEventListener(type, () => arrival.abort(), { passive: true, signal: arrival.signal });
}
let resting = 0;
addEventListener('scroll', () => {
  clearTimeout(resting);
  resting = window.setTimeout(savePlace, REST_MS);
});
addEventListener('beforeunload', savePlace);
addEventListener('click', ({ target }) => (target as Element).closest('a') && savePlace());
addEventListener('popstate', () => void followHistory());

for (const choice of ['en', 'zh'] as const) {
  // Or the browser would put back a choice that the address no longer names.
  languageButton(choice).autocomplete = 'off';
  languageButton(choice).addEventListener('change', () => void chooseLanguage(choice));
}
for (const listing of document.querySelectorAll('.code')) {
  const [button, status, code] = listing.querySelectorAll<HTMLElement>('button, output, pre');
  if (!code) continue;
  button.hidden = false;
  button.addEventListener('click', () => void copy(code, status));
}
startChooser();
void followHistory();
void loadFigures();
