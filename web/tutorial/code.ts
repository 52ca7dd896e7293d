// Source code for the article, with each variable in the colour of the quantity that it holds.
import highlighter from 'highlight.js/lib/core';
import cpp from 'highlight.js/lib/languages/cpp';
import javascript from 'highlight.js/lib/languages/javascript';
import type { Quantity } from '../figures/parts/tex.ts';

highlighter.registerLanguage('cpp', cpp);
highlighter.registerLanguage('javascript', javascript);

type Variables = Partial<Record<Quantity, string>>;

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
  'picker.js': {
    pixel: 'sx sy',
    centred: 'px py',
    view: 'v',
    ray: 'origin direction o d',
    hit: 't t0 t1 distance',
    normal: 'normal',
  },
  'main.js': { pixel: 'sx sy', hit: 'hit' },
};

/** A comment, a tag or an entity, all of which are left alone, or else a name that is no member. */
const PIECE = /<span class="hljs-comment">.*?<\/span>|<[^>]+>|&\w+;|(?<![\w]|[^.]\.)[a-z]\w*/gi;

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
      const html = highlighter.highlight(text, { language }).value.replace(PIECE, colour);
      return `<span class="row"><span class="indent">${indent}</span>${html}\n</span>`;
    })
    .join('');
}
