// What both pages do: make a <ray-pick> from the URL's parameters, and say what was wrong with them.

import { AttributeError, parseLanguage } from '../element/attributes.ts';
import { html, icon, setButtonLabel } from '../element/dom.ts';
import type { RayPickElement } from '../element/index.ts';
import type { Language } from '../host/settings.ts';
import type { Parameters } from './parameters.ts';
import { strings } from './strings.ts';

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function setLanguage(language: Language): void {
  document.documentElement.lang = language === 'zh' ? 'zh-Hans' : 'en';
}

function notify(text: string): void {
  const dismiss = html('button', { type: 'button' }, icon('M5 5l10 10M15 5L5 15'));
  setButtonLabel(dismiss, strings().dismiss);
  const notice = html('div', { class: 'notice' }, html('span', {}, text), dismiss);
  dismiss.addEventListener('click', () => notice.remove());
  byId('notices').append(notice);
}

function setTheme(text: string): void {
  const theme = text.trim().toLowerCase();
  if (theme === 'light' || theme === 'dark') {
    document.documentElement.style.colorScheme = theme;
  } else if (theme !== '' && theme !== 'auto') {
    const expected = { en: 'one of: auto, light, dark', zh: 'auto、light、dark' };
    notify(strings().refused(new AttributeError('theme', text, expected)));
  }
}

export function createElement({ known, misspelt }: Parameters): RayPickElement {
  setLanguage(parseLanguage(known.get('lang') || navigator.language));
  for (const { name, meant } of misspelt) notify(strings().misspelt(name, meant));

  const element = document.createElement('ray-pick');
  element.addEventListener('error', ({ detail: { error } }) => {
    // The element shows its other failures itself. It may be in another bundle, so no instanceof.
    if (!('attribute' in error)) return;
    const refusal = error as AttributeError;
    notify(strings().refused(refusal));
    // The pages' stylesheet makes room for a figure by these attributes.
    if (['figure', 'mistake'].includes(refusal.attribute))
      element.removeAttribute(refusal.attribute);
  });
  for (const [name, value] of known) {
    if (name === 'theme') setTheme(value);
    else if (name !== 'lang') element.setAttribute(name, value);
  }
  return byId('stage').appendChild(element);
}
