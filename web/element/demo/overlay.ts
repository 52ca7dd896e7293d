// The card over the scene: what the pick hit, or that it missed, or how to start.

import type { View, ViewHit } from '../../engine/index.ts';
import { html } from '../dom.ts';
import type { Child } from '../dom.ts';
import type { Mode } from '../../host/settings.ts';
import { CLASSIC_TIPS, nameOf, spokenName } from '../strings.ts';
import type { Strings } from '../strings.ts';

type Pixel = Record<'x' | 'y', number>;
type Box = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** Room for the ring that marks a hit. */
const CLEARANCE = 16;

/** Negative inside the box. */
function gapBetween({ x, y }: Pixel, { left, top, right, bottom }: Box): number {
  return Math.max(left - x, x - right, top - y, y - bottom);
}

const fixed = (value: number) => value.toFixed(2).replace(/^-(?=0\.00$)/, '');
const triple = (values: readonly number[]) => `(${values.map(fixed).join(', ')})`;

/** The spaces keep words apart for whoever reads the text without the layout. */
const spaced = (...children: Child[]) => children.flatMap((child) => [child, ' ']);

function result(hit: ViewHit, name: string, strings: Strings): Child[] {
  const row = (quantity: string, label: string, value: string) =>
    spaced(html('dt', { class: quantity }, label), html('dd', {}, value));
  const rows = [
    ...row('hit', strings.distance, fixed(hit.distance)),
    ...row('hit', strings.point, triple(hit.point)),
    ...row('normal', strings.normal, triple(hit.normal)),
    ...(hit.triangle === undefined ? [] : row('plain', strings.triangle, String(hit.triangle))),
  ];
  const title = name
    ? [name, ' ', html('small', {}, nameOf(hit, strings))]
    : [nameOf(hit, strings)];
  return spaced(html('p', { class: 'title' }, ...title), html('dl', {}, ...rows));
}

/** Only what works in this view is offered. */
function help({ lastPick, has }: View, movable: boolean, strings: Strings): Child[] {
  const only = (wanted: unknown, child: Child) => (wanted ? [child] : []);
  const keys = (names: string, action: string) =>
    html('li', {}, ...spaced(...names.split(' ').map((name) => html('kbd', {}, name)), action));
  return spaced(
    ...only(lastPick, html('p', { class: 'title' }, strings.missTitle)),
    html('p', { class: 'prompt for-mouse' }, strings.clickPrompt(has.meshes)),
    html('p', { class: 'prompt for-touch' }, strings.tapPrompt(has.meshes)),
    ...only(movable, html('p', { class: 'hint' }, strings.dragHelp)),
    html(
      'ul',
      { class: 'for-mouse flying' },
      ...only(has.ship, keys('W A S D', strings.flyHelp)),
      ...only(movable, keys('↑ ← ↓ →', strings.cameraHelp)),
    ),
    html(
      'ul',
      { class: 'for-keyboard' },
      ...only(movable, keys('Shift ↑ ← ↓ →', strings.orbitHelp)),
      keys('I J K L', strings.aimHelp),
      keys('N', strings.nextHelp),
      keys('Enter', strings.pickHelp),
    ),
  );
}

export class Overlay {
  readonly element = html('div', { class: 'overlay floating', part: 'overlay' });
  /** Its box in its usual corner, and when it stands aside. */
  #places: [usual: Box, aside: Box] | undefined;

  /** The result as one sentence, for screen readers. */
  static describe(view: View, strings: Strings): string {
    const hit = view.selection;
    if (!hit) return strings.miss;
    return strings.hit(spokenName(hit, view, strings), fixed(hit.distance), triple(hit.point));
  }

  /** Call when its text, or the room around it, has changed. */
  remeasure(): void {
    this.#places = undefined;
  }

  /** Stands aside if it would hide the pick. This runs on each frame, and seldom asks for a layout. */
  keepClearOf(marker: Pixel | null): void {
    let aside = false;
    if (marker) {
      this.#places ??= [this.#measure(false), this.#measure(true)];
      const [usual, other] = this.#places.map((box) => gapBetween(marker, box));
      aside = usual < CLEARANCE && other > usual;
    }
    this.element.classList.toggle('aside', aside);
  }

  show(view: View, mode: Mode, movable: boolean, strings: Strings): void {
    const pick = view.lastPick;
    const hit = pick?.hit;
    this.element.classList.toggle('has-hit', Boolean(hit));
    this.element.classList.toggle('has-pick', pick !== null);
    if (mode === 'classic') {
      const tip = hit ? CLASSIC_TIPS.hit : CLASSIC_TIPS.miss;
      this.element.replaceChildren(html('p', { class: 'title tip', lang: 'zh-Hans' }, tip));
    } else {
      this.element.replaceChildren(
        ...(hit ? result(hit, view.labelOf(hit), strings) : help(view, movable, strings)),
      );
    }
  }

  #measure(aside: boolean): Box {
    this.element.classList.toggle('aside', aside);
    const { offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight } = this.element;
    return { left, top, right: left + offsetWidth, bottom: top + offsetHeight };
  }
}
