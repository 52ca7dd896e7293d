// The card over the scene: what pick() returned, or how to start.

import type { ViewHit } from '../../engine/index.ts';
import { html } from '../dom.ts';
import type { Child } from '../dom.ts';
import type { Mode } from '../../host/settings.ts';
import { CLASSIC_TIPS, nameOf } from '../strings.ts';
import type { Strings } from '../strings.ts';

const CLEARANCE = 8;

const fixed = (value: number) => value.toFixed(2).replace(/^-(?=0\.00$)/, '');
const triple = (values: readonly number[]) => `(${values.map(fixed).join(', ')})`;

/** The spaces keep words apart for whoever reads the text without the layout. */
const spaced = (...children: Child[]) => children.flatMap((child) => [child, ' ']);

function result(hit: ViewHit, strings: Strings): Child[] {
  const row = (quantity: string, label: string, value: string) =>
    spaced(html('dt', { class: quantity }, label), html('dd', {}, value));
  const rows = [
    ...row('hit', strings.distance, fixed(hit.distance)),
    ...row('hit', strings.point, triple(hit.point)),
    ...row('normal', strings.normal, triple(hit.normal)),
    ...(hit.triangle === undefined ? [] : row('plain', strings.triangle, String(hit.triangle))),
  ];
  return spaced(html('p', { class: 'title' }, nameOf(hit, strings)), html('dl', {}, ...rows));
}

function help(strings: Strings): Child[] {
  const keys = (names: string, action: string) =>
    html('li', {}, ...spaced(...names.split(' ').map((name) => html('kbd', {}, name)), action));
  return spaced(
    html('p', { class: 'title for-mouse' }, strings.clickPrompt),
    html('p', { class: 'title for-touch' }, strings.tapPrompt),
    html('p', { class: 'hint' }, strings.dragHelp),
    html(
      'ul',
      { class: 'for-mouse flying' },
      keys('W A S D', strings.flyHelp),
      keys('↑ ← ↓ →', strings.cameraHelp),
    ),
    html(
      'ul',
      { class: 'for-keyboard' },
      keys('I J K L', strings.aimHelp),
      keys('N', strings.nextHelp),
      keys('Enter', strings.pickHelp),
    ),
  );
}

export class Overlay {
  readonly element = html('div', { class: 'overlay floating', part: 'overlay' });

  /** The result as one sentence, for screen readers. */
  static describe(hit: ViewHit | null, strings: Strings): string {
    if (!hit) return strings.miss;
    return strings.hit(nameOf(hit, strings), fixed(hit.distance), triple(hit.point));
  }

  /** Moves to the bottom corner if it would hide what was just picked at this pixel. */
  keepClearOf(x: number, y: number): void {
    const { element } = this;
    element.classList.remove('aside');
    const right = element.offsetLeft + element.offsetWidth + CLEARANCE;
    const bottom = element.offsetTop + element.offsetHeight + CLEARANCE;
    element.classList.toggle('aside', x < right && y < bottom);
  }

  show(hit: ViewHit | null, mode: Mode, strings: Strings): void {
    if (!hit) this.element.classList.remove('aside');
    this.element.classList.toggle('has-hit', hit !== null);
    if (mode === 'classic') {
      const tip = hit ? CLASSIC_TIPS.hit : CLASSIC_TIPS.miss;
      this.element.replaceChildren(html('p', { class: 'title tip', lang: 'zh-Hans' }, tip));
    } else {
      this.element.replaceChildren(...(hit ? result(hit, strings) : help(strings)));
    }
  }
}
