// The demo page around the element: language, field, sharing, and window.pick.

import { html } from '../element/dom.ts';
import type { RayPickElement } from '../element/index.ts';
import { readParameters } from './parameters.ts';
import { setUpSharing } from './share.ts';
import { byId, createElement, setLanguage } from './stage.ts';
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
  byId('tutorial').setAttribute('href', `tutorial.html?lang=${language}`);
}

function listCubeCounts(element: RayPickElement): void {
  const menu = byId<HTMLSelectElement>('cubes');
  const current = (element.cubes as number | undefined) ?? CUBE_COUNTS[0];
  const counts = [...new Set([...CUBE_COUNTS, current])].sort((a, b) => a - b);
  menu.replaceChildren(...counts.map((n) => html('option', { value: `${n}` }, strings().cubes(n))));
  menu.value = `${current}`;
  menu.setAttribute('aria-label', strings().cubeCount);
}

/** The page has no other use for keys, so they work without a click on the canvas first. */
function passKeysTo(element: RayPickElement): void {
  document.body.addEventListener('keydown', (event) => {
    const { target, code, key } = event;
    const isControl = /^(Key[A-Z]|Arrow\w+|Equal|Minus|Home|Numpad(Add|Subtract))$/.test(code);
    const isFree = target === document.body || (target as Element).matches('a, button');
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!isControl || !isFree || isShortcut || element.figure || element.mistake) return;
    element.focus({ preventScroll: true });
    const canvas = element.shadowRoot?.activeElement;
    if (!canvas) return;
    if (event.shiftKey) canvas.dispatchEvent(new KeyboardEvent('keydown', { code: 'ShiftLeft' }));
    const copy = { code, key, shiftKey: event.shiftKey, cancelable: true };
    if (!canvas.dispatchEvent(new KeyboardEvent('keydown', copy))) event.preventDefault();
  });
}

/** `defined` settles when <ray-pick> has been defined, or cannot be. */
export async function startDemoPage(defined: Promise<unknown>, singleFile: boolean): Promise<void> {
  const parameters = readParameters(location.search);
  const { known } = parameters;
  // The demo fills the window, which leaves nothing to scroll. A figure may be taller.
  if (!['engaged', 'figure', 'mistake'].some((name) => known.has(name))) known.set('engaged', '');
  const element = createElement(parameters);
  let languageChosen = known.has('lang');

  byId('tutorial').hidden = byId('notices-link').hidden = singleFile;
  byId('language').addEventListener('click', () => {
    setLanguage(pageLanguage() === 'zh' ? 'en' : 'zh');
    languageChosen = true;
    translate();
    listCubeCounts(element);
  });
  translate();
  listCubeCounts(element);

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
    message.textContent = location.protocol === 'file:' ? strings().fromFile : strings().noElement;
    return;
  }
  byId('loading').remove();
  listCubeCounts(element);
  passKeysTo(element);

  const menu = byId<HTMLSelectElement>('cubes');
  menu.addEventListener('change', () => (element.cubes = Number(menu.value)));
  // Each removal of the seed draws a new random one.
  byId('new-field').addEventListener('click', () => element.setAttribute('seed', ''));
  setUpSharing(element, singleFile, () => (languageChosen ? { lang: pageLanguage() } : {}));

  // The element names the cause of a failure itself. The footer stays usable for its "Try again".
  await element.ready.catch(() => {});
  document.querySelector('fieldset')?.removeAttribute('disabled');
}
