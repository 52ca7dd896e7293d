// A slip in the article's source stops the build, so that it never reaches a reader.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { importSource } from '../source.js';

const { parseFormula } = await importSource('web/figures/parts/tex.ts');
const { readScript } = await importSource('web/tutorial/script.ts');
const { renderProse } = await importSource('web/tutorial/prose.ts');

const leaves = (node) =>
  typeof node.children[0] === 'string'
    ? [`${node.tag}:${node.children[0]}`]
    : node.children.flatMap(leaves);

describe('the article’s notation', () => {
  it('tells a sign from a subtraction', () => {
    const [formula] = parseFormula('-1 - (-x)', false);
    assert.deepEqual(leaves(formula), ['mn:−1', 'mo:−', 'mo:(', 'mo:−', 'mi:x', 'mo:)']);
  });

  it('refuses a formula that it does not understand', () => {
    for (const source of ['\\frac{1}', '{x', 'x}', '\\purple{x}']) {
      assert.throws(() => parseFormula(source, true), SyntaxError, source);
    }
  });

  it('gives a phrase and a formula the same colour, and refuses an unknown one', () => {
    const html = renderProse('the [ray](:ray) $\\ray{d} < 1$');
    assert.match(
      html,
      /<span class="term ray">ray<\/span>.*class="scalar ray">d<.*<mo>&#60;<\/mo>/,
    );
    assert.throws(() => renderProse('[beam](:beam)'), /no quantity "beam"/);
  });

  it('refuses two texts whose figures differ', () => {
    const en = '::section top\n\nHello\n\n::figure ray A ray';
    assert.throws(() => readScript({ en, zh: '::section top\n\n你好' }), /"::figure ray"/);
  });
});
