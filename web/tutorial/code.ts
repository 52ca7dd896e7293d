// Source code for the article, with each variable in the colour of the quantity that it holds.
import highlighter from 'highlight.js/lib/core';
import cpp from 'highlight.js/lib/languages/cpp';
import javascript from 'highlight.js/lib/languages/javascript';
import type { Quantity } from '../figures/parts/tex.ts';
import { words } from './bilingual.ts';
import { escapeHtml } from './prose.ts';
import { CHINESE_COMMENTS } from './text/comments.ts';

highlighter.registerLanguage('cpp', cpp);
highlighter.registerLanguage('javascript', javascript);

type Variables = Partial<Record<Quantity, string>>;

const LISTING: Variables = {
  pixel: 'sx sy',
  centred: 'px py',
  view: 'v',
  ray: 'origin direction o d',
  hit: 't t0 t1 distance',
  normal: 'normal',
};

/** By the name of the snippet or listing. */
const VARIABLES: Record<string, Variables | undefined> = {
  centre: { pixel: 'pixel', centred: 'x y' },
  unproject: { centred: 'centred', view: 'x y forward' },
  'into-world': { view: 'ray', ray: 'origin direction' },
  sphere: { ray: 'ray', hit: 'closest half' },
  'cube-space': { ray: 'ray' },
  slabs: { ray: 'ray origin direction', hit: 'last_in first_out' },
  triangle: { hit: 'alpha beta gamma weights' },
  nearest: { hit: 'far best best_id' },
  tree: { ray: 'probe', hit: 'far' },
  'two-points': { centred: 'centred', ray: 'start end' },
  drag: { ray: 'ray', hit: 't', normal: 'normal' },
  'picker.js': LISTING,
  'picker.cpp': LISTING,
  'main.js': { pixel: 'sx sy', hit: 'hit' },
};

/** A tag or an entity, which are left alone, or else a name that is no member. */
const PIECE = /<[^>]+>|&\w+;|(?<![\w]|[^.]\.)[a-z]\w*/gi;
/** A line's code, the slashes that start its comment, and the comment. */
const COMMENTED = /^(.*?)(?:(\/\/ +)(.*))?$/;

function comment(slashes: string, en: string): string {
  const zh = CHINESE_COMMENTS[en];
  return `<span class="hljs-comment">${slashes}${zh ? words({ en, zh }) : escapeHtml(en)}</span>`;
}

export function highlight(name: string, source: string, language: string): string {
  const quantities = new Map(
    Object.entries(VARIABLES[name] ?? {}).flatMap(([quantity, variables]) =>
      variables.split(' ').map((variable) => [variable, quantity] as const),
    ),
  );
  const colour = (piece: string) => {
    const quantity = quantities.get(piece);
    return quantity ? `<span class="${quantity}">${piece}</span>` : piece;
  };
  const lines = source.trimEnd().split('\n');
  // Each line is a box of its own, so that on a phone it can wrap with a hanging indent.
  return lines
    .map((line) => {
      const text = line.trimStart();
      const indent = line.slice(0, line.length - text.length);
      const [, code, slashes, remark] = COMMENTED.exec(text) ?? ['', text];
      const html =
        highlighter.highlight(code, { language }).value.replace(PIECE, colour) +
        (slashes ? comment(slashes, remark) : '');
      return `<span class="row"><span class="indent">${indent}</span>${html}\n</span>`;
    })
    .join('');
}
