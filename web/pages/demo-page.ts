// The demo page around the element: language, field, sharing, and window.pick.

import { refocusAfterChoice } from '../element/demo/menu.ts';
import { html } from '../element/dom.ts';
import type { RayPickElement } from '../element/index.ts';
import { followView } from './address.ts';
import { passKeysTo } from './keys.ts';
import { readParameters } from './parameters.ts';
import { setUpSharing } from './share.ts';
import { byId, createElement, setLanguage, whenTranslated } from './stage.ts';
import { pageLanguage, strings } from './strings.ts';

const CUBE_COUNTS = [30, 1000, 10_000, 100_000];

function translate(): void {
  const language = pageLanguage();
  for (const element of document.querySelectorAll<HTMLElement>('[data-zh]')) {
    element.dataset.en ??= element.textContent;
    element.textContent = element.dataset[language] ?? '';
  }
  // This button names the other language, in that language.
  byId('language').lang = language === 'zh' ? 'en' : 'zh-Hans';
  for (const page of ['tutorial', 'doctor']) {
    byId(page).setAttribute('href', `${page}.html?lang=${language}`);
  }
}

function listCubeCounts(element: RayPickElement): void {
  const menu = byId<HTMLSelectElement>('cubes');
  const current = (element.cubes as number | undefined) ?? CUBE_COUNTS[0];
  const counts = [...new Set([...CUBE_COUNTS, current])].sort((a, b) => a - b);
  menu.replaceChildren(...counts.map((n) => html('option', { value: `${n}` }, strings().cubes(n))));
  menu.value = `${current}`;
  menu.setAttribute('aria-label', strings().cubeCount);
}

/** `defined` settles when <ray-pick> has been defined, or cannot be. */
export async function startDemoPage(defined: Promise<unknown>, singleFile: boolean): Promise<void> {
  const parameters = readParameters(location.search);
  const { known } = parameters;
  // The demo fills the window, which leaves nothing to scroll. A figure may be taller.
  if (!['engaged', 'figure', 'mistake'].some((name) => known.has(name))) known.set('engaged', '');
  const element = createElement(parameters);
  let languageChosen = known.has('lang');

  for (const link of ['tutorial', 'doctor', 'notices-link']) byId(link).hidden = singleFile;
  byId('language').addEventListener('click', () => {
    languageChosen = true;
    setLanguage(pageLanguage() === 'zh' ? 'en' : 'zh');
  });
  whenTranslated(() => {
    translate();
    listCubeCounts(element);
  });

  const pick: RayPickElement['pick'] = (x, y, options) => {
    if (!element.matches(':defined')) throw new Error('pick() is not ready: the demo is loading.');
    return element.pick(x, y, options);
  };
  Object.assign(window, { pick });

  try {
    await defined;
  } catch {
    const message = byId('loading');
    delete message.dataset.zh;
    const cause = location.protocol === 'file:' ? 'fromFile' : 'noElement';
    whenTranslated(() => (message.textContent = strings()[cause]));
    return;
  }
  byId('loading').remove();
  listCubeCounts(element);
  passKeysTo(element);

  const menu = byId<HTMLSelectElement>('cubes');
  // Either control asks for a field, whose place a link's scene has taken.
  const showField = (name: string, value: string) => {
    element.setAttribute(name, value);
    element.removeAttribute('scene');
  };
  menu.addEventListener('change', () => showField('cubes', menu.value));
  refocusAfterChoice(menu, element);
  new MutationObserver(() => menu.value === `${element.cubes}` || listCubeCounts(element)).observe(
    element,
    { attributeFilter: ['cubes'] },
  );
  // Each removal of the seed draws a new random one.
  byId('new-field').addEventListener('click', () => showField('seed', ''));
  const state = () => ({ ...element.snapshot(), ...(languageChosen && { lang: pageLanguage() }) });
  setUpSharing(element, singleFile, state);
  // A frame has no address bar.
  if (parent === window) followView(element, state);

  // The element names the cause of a failure itself. The footer stays usable for its "Try again".
  await element.ready.catch(() => {});
  document.querySelector('fieldset')?.removeAttribute('disabled');
}
