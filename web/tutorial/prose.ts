// The article's Markdown. Beyond the usual, $…$ and $$…$$ are formulas, and a link to `:ray` or
// another quantity is a phrase in that quantity's colour.
import { Marked, type TokenizerAndRendererExtension } from 'marked';
import { parseFormula, QUANTITIES, type MathNode, type Quantity } from '../figures/parts/tex.ts';

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function serialise(node: MathNode | string): string {
  if (typeof node === 'string') return escapeHtml(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${value}"`);
  return `<${node.tag}${attributes.join('')}>${node.children.map(serialise).join('')}</${node.tag}>`;
}

function mathml(source: unknown, display: boolean): string {
  return parseFormula(String(source), display).map(serialise).join('');
}

const displayFormula: TokenizerAndRendererExtension = {
  name: 'displayFormula',
  level: 'block',
  tokenizer(source) {
    const match = /^\$\$([^$]+)\$\$/.exec(source);
    return match ? { type: 'displayFormula', raw: match[0], text: match[1] } : undefined;
  },
  renderer: (token) => `<div class="formula">${mathml(token.text, true)}</div>\n`,
};

// Browsers would break a line between a formula and the punctuation after it.
const inlineFormula: TokenizerAndRendererExtension = {
  name: 'inlineFormula',
  level: 'inline',
  start: (source) => source.indexOf('$'),
  tokenizer(source) {
    const match = /^\$([^$]+)\$([,.:;，。、：；）]*)/.exec(source);
    if (match) return { type: 'inlineFormula', raw: match[0], text: match[1], after: match[2] };
  },
  renderer: (token) => `<span class="whole">${mathml(token.text, false)}${token.after}</span>`,
};

const markdown = new Marked({
  extensions: [displayFormula, inlineFormula],
  renderer: {
    link({ href, tokens }) {
      if (!href.startsWith(':')) return false;
      const quantity = href.slice(1) as Quantity;
      if (!QUANTITIES.includes(quantity)) throw new Error(`There is no quantity "${quantity}"`);
      return `<span class="term ${quantity}">${this.parser.parseInline(tokens)}</span>`;
    },
    blockquote({ tokens }) {
      return `<div class="note" role="note">${this.parser.parse(tokens)}</div>\n`;
    },
  },
});

export function renderProse(source: string): string {
  const typeset = source
    .replace(/(?<=\w)'/g, '’')
    .replace(/\(−?\d+(?:, −?\d+)+\)|\bw = \d|\d × \d/g, (whole) => whole.replaceAll(' ', '\u00a0'));
  return markdown.parse(typeset, { async: false });
}
