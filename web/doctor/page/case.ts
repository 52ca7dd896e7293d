// What the reader has given the page, and the link that carries it. docs/doctor.md has the format.
import { MAX_CHARACTERS } from '../paste/read.ts';
import { BOXES, type Both, type Paste } from '../paste/types.ts';

/** The first value of each is the one that a link leaves out. */
export const CHOICES = {
  handedness: ['right', 'left'],
  depth: ['-1..1', '0..1', '1..0', '1..-1'],
  pixels: ['top', 'bottom'],
  layout: ['columns', 'rows'],
  comma: ['decimal', 'separator'],
  lens: ['perspective', 'orthographic'],
} as const;

export type Choice = keyof typeof CHOICES;

export interface Case extends Paste {
  way: 'numbers' | 'function';
  /** Undefined until the reader changes the tutorial's listing. */
  code: string | undefined;
  lens: (typeof CHOICES.lens)[number];
}

export const BLANK: Case = {
  way: 'numbers',
  viewport: '',
  camera: '',
  rays: '',
  code: undefined,
  handedness: 'right',
  depth: '-1..1',
  pixels: 'top',
  layout: 'columns',
  comma: 'decimal',
  lens: 'perspective',
};

const VERSION = '1';
const CHOICES_OF: Record<Case['way'], Choice[]> = {
  numbers: ['handedness', 'depth', 'pixels', 'layout', 'comma'],
  function: ['handedness', 'lens'],
};

/** A case is all in the fragment, which a browser sends to no server. */
export function fragmentOf(given: Case, listing: string): string {
  const texts =
    given.way === 'function'
      ? [['code', given.code ?? listing]]
      : BOXES.map((box) => [box, given[box]]);
  const chosen = CHOICES_OF[given.way].filter((name) => given[name] !== BLANK[name]);
  const pairs = [['v', VERSION], ...chosen.map((name) => [name, given[name]]), ...texts];
  // Chat programs leave a full stop or a dash at the end of a link out of it.
  const escape = (last: string) => `%${last.charCodeAt(0).toString(16).toUpperCase()}`;
  return `#${new URLSearchParams(pairs).toString().replace(/[.*_-]$/, escape)}`;
}

export interface Opened {
  given?: Case;
  notices: Both[];
}

export function caseIn(fragment: string): Opened {
  const parameters = new URLSearchParams(fragment.replace(/^#/, ''));
  const version = parameters.get('v');
  if (version === null) return { notices: [] };
  if (version !== VERSION) {
    const shown = version.slice(0, 20);
    const en = `This link is in format “${shown}”, and this page reads format 1. A worked case is shown instead.`;
    const zh = `这个链接的格式是“${shown}”，本页只能读格式 1，因此改为显示一个示例。`;
    return { notices: [{ en, zh }] };
  }
  if ([...parameters.values()].some(({ length }) => length > MAX_CHARACTERS)) {
    const limit = MAX_CHARACTERS.toLocaleString('en');
    const en = `A text in this link is longer than ${limit} characters. A worked case is shown instead.`;
    return {
      notices: [{ en, zh: `链接里有一段文字超过了 ${limit} 个字符，因此改为显示一个示例。` }],
    };
  }

  const code = parameters.get('code') ?? undefined;
  const given: Case = { ...BLANK, way: code === undefined ? 'numbers' : 'function', code };
  for (const box of BOXES) given[box] = parameters.get(box) ?? '';
  const notices: Both[] = [];
  for (const name of CHOICES_OF[given.way]) {
    const choices: readonly string[] = CHOICES[name];
    const value = parameters.get(name) ?? choices[0];
    if (choices.includes(value)) {
      Object.assign(given, { [name]: value });
      continue;
    }
    const shown = value.slice(0, 20);
    notices.push({
      en: `The link’s ${name} is “${shown}”, so ${choices[0]} is used. It may be ${choices.join(', ')}.`,
      zh: `链接里的 ${name} 是“${shown}”，已改用 ${choices[0]}。可用的值：${choices.join('、')}。`,
    });
  }
  return { given, notices };
}
