// What both pages do: make a <ray-pick> from the URL's parameters, and say what was wrong with them.

import { type AttributeError, parseAttribute, parseLanguage } from '../element/attributes.ts';
import { html, icon, setButtonLabel } from '../element/dom.ts';
import type { RayPickElement } from '../element/index.ts';
import type { Language } from '../host/settings.ts';
import type { Parameters } from './parameters.ts';
import { strings } from './strings.ts';

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

const translations = new EventTarget();

export function setLanguage(language: Language): void {
  document.documentElement.lang = language === 'zh' ? 'zh-Hans' : 'en';
  translations.dispatchEvent(new Event('change'));
}

/** Runs `write` now, and again whenever the page's language changes. */
export function whenTranslated(write: () => void, signal?: AbortSignal): void {
  translations.addEventListener('change', write, signal && { signal });
  write();
}

function notify(text: () => string): void {
  const dismiss = html('button', { type: 'button' }, icon('M5 5l10 10M15 5L5 15'));
  const message = html('span');
  const notice = html('div', { class: 'notice' }, message, dismiss);
  whenTranslated(() => {
    message.textContent = text();
    setButtonLabel(dismiss, strings().dismiss);
  });
  dismiss.addEventListener('click', () => notice.remove());
  byId('notices').append(notice);
}

/** The page around the element takes its theme too. The element reports a wrong one. */
export function setTheme(text: string): void {
  let theme;
  try {
    theme = parseAttribute('theme', text);
  } catch {
    return;
  }
  document.documentElement.style.colorScheme = theme === 'auto' ? '' : theme;
}

export function createElement({ known, misspelt }: Parameters): RayPickElement {
  setLanguage(parseLanguage(known.get('lang') || navigator.language));
  for (const { name, meant } of misspelt) notify(() => strings().misspelt(name, meant));

  const element = document.createElement('ray-pick');
  element.addEventListener('error', ({ detail: { error } }) => {
    // The element shows its other failures itself. It may be in another bundle, so no instanceof.
    if (!('attribute' in error)) return;
    const refusal = error as AttributeError;
    notify(() => strings().refused(refusal));
    // The pages' stylesheet makes room for a figure by these attributes.
    if (['figure', 'mistake'].includes(refusal.attribute))
      element.removeAttribute(refusal.attribute);
  });
  for (const [name, value] of known) {
    if (name === 'theme') setTheme(value);
    if (name !== 'lang') element.setAttribute(name, value);
  }
  return byId('stage').appendChild(element);
}
