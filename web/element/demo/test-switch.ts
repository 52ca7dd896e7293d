// The choice of test, as a row of radio buttons and as a menu. The stylesheet shows whichever fits.

import { html } from '../dom.ts';
import { TESTS } from '../../host/settings.ts';
import type { Settings } from '../../host/settings.ts';
import type { Strings } from '../strings.ts';

export class TestSwitch {
  readonly #choices = TESTS.map((value) => ({
    value,
    radio: html('input', { type: 'radio', name: 'test', value }),
    caption: html('span'),
    option: html('option', { value }),
  }));
  readonly #title = html('span', { class: 'tests-title', 'aria-hidden': 'true' });
  readonly #row = html(
    'div',
    { class: 'segmented floating tests-row', role: 'radiogroup' },
    this.#title,
    ...this.#choices.map(({ radio, caption }) => html('label', {}, radio, caption)),
  );
  readonly menu = html(
    'select',
    { class: 'floating tests-menu' },
    ...this.#choices.map(({ option }) => option),
  );
  readonly elements = [this.#row, this.menu];

  constructor(choose: (test: string) => void) {
    for (const element of this.elements) {
      element.addEventListener('change', ({ target }) =>
        choose((target as HTMLInputElement).value),
      );
    }
  }

  render({ mode, test }: Settings, strings: Strings, shown: boolean): void {
    this.#title.textContent = strings.test;
    for (const element of this.elements) {
      element.setAttribute('aria-label', strings.test);
      element.hidden = !shown || mode === 'classic'; // The original had one test.
    }
    for (const { value, radio, caption, option } of this.#choices) {
      caption.textContent = strings.tests[value];
      option.textContent = strings.testIs(strings.tests[value]);
      radio.checked = value === test;
    }
    this.menu.value = test;
  }
}
