// A little of TeX's notation, turned into MathML. The page's builder and the figures share it, so
// a formula looks the same at rest and with live numbers. Full converters are too large to send to
// a browser, and write style attributes, which a strict content security policy forbids.

export const QUANTITIES = ['pixel', 'centred', 'view', 'ray', 'hit', 'normal', 'wrong'] as const;
export type Quantity = (typeof QUANTITIES)[number];

export interface MathNode {
  tag: string;
  attributes: Record<string, string>;
  children: (MathNode | string)[];
}

const TOKEN = /\\(?:op|text|vec)\{[^}]*\}|\\[a-z]+|\\\\|\d+(?:\.\d+)?|\S/g;
/** After one of these, a minus is a sign and not a subtraction. */
const BEFORE_SIGN = /^(?:[({,=<>≥≤&·±+-]|\\\\)$/;

function node(tag: string, children: MathNode['children'], attributes = {}): MathNode {
  return { tag, attributes, children };
}

/** Styles slant the letters: MathML's own italics need a font that many systems lack. */
function letter(text: string, style: string): MathNode {
  return node('mi', [text], { mathvariant: 'normal', class: style });
}

/** Without a maths font, a subscript would hang below the tail of a letter such as p. */
function withoutDepth(base: MathNode): MathNode {
  return node('mpadded', [base], { depth: '0' });
}

/** A lone letter stays a letter: Firefox sets the power of a group higher. */
function coloured(group: MathNode, colour: string): MathNode {
  const [first, ...rest] = group.children;
  if (typeof first !== 'object' || first.tag !== 'mi' || rest.length > 0) {
    return node('mrow', [group], { class: colour });
  }
  return node('mi', first.children, {
    ...first.attributes,
    class: `${first.attributes.class} ${colour}`,
  });
}

class Parser {
  private readonly tokens: string[];
  private at = 0;

  constructor(private readonly source: string) {
    this.tokens = source.match(TOKEN) ?? [];
  }

  formula(): MathNode {
    const row = this.row();
    if (this.at < this.tokens.length) throw this.unexpected(this.tokens[this.at]);
    return row;
  }

  private row(): MathNode {
    const items = [];
    while (!['}', '&', '\\\\', undefined].includes(this.tokens[this.at])) {
      let item = this.atom();
      if (this.take('_')) item = node('msub', [withoutDepth(item), this.atom()]);
      if (this.take('^')) item = node('msup', [item, this.atom()]);
      items.push(item);
    }
    return node('mrow', items);
  }

  private atom(): MathNode {
    const previous = this.tokens[this.at - 1] ?? '(';
    const token = this.tokens.at(this.at++);
    if (token === undefined) throw this.unexpected('end');
    if (token === '{') {
      const row = this.row();
      this.expect('}');
      return row;
    }
    if (token.startsWith('\\')) return this.command(token);
    if (/\d/.test(token)) return node('mn', [token]);
    if (/\p{L}/u.test(token)) return letter(token, 'scalar');
    if (token === '-' && BEFORE_SIGN.test(previous)) {
      const number = /^[\d∞]/.test(this.tokens[this.at] ?? '');
      if (number) return node('mn', [`−${this.tokens[this.at++]}`]);
      return node('mo', ['−'], { form: 'prefix' });
    }
    if (token === '±' && BEFORE_SIGN.test(previous)) return node('mo', [token], { form: 'prefix' });
    if (token === '∞') return node('mn', [token]);
    if (token === '→') return node('mo', [token], { stretchy: 'false' });
    const tight = '()|/'.includes(token) ? { stretchy: 'false', lspace: '0', rspace: '0' } : {};
    return node('mo', [token.replace('-', '−')], tight);
  }

  private command(token: string): MathNode {
    const [name, text] = token.slice(1).split(/[{}]/);
    if (name === 'vec') return letter(text, 'vector');
    if (name === 'op' || name === 'tan') return letter(text ?? name, 'function');
    if (name === 'text') return node('mtext', [text.replaceAll(' ', '\u00a0')]);
    if (name === 'frac') return node('mfrac', [this.atom(), this.atom()]);
    if (name === 'sqrt') return node('msqrt', [this.atom()]);
    if (name === 'matrix') return this.matrix();
    if (name === 'faded' || QUANTITIES.includes(name as Quantity)) {
      return coloured(this.atom(), name);
    }
    throw this.unexpected(token);
  }

  private matrix(): MathNode {
    this.expect('{');
    const rows = [];
    do {
      const cells = [];
      do cells.push(node('mtd', [this.row()]));
      while (this.take('&'));
      rows.push(node('mtr', cells));
    } while (this.take('\\\\'));
    this.expect('}');
    return node('mrow', [node('mtable', rows)], { class: 'matrix' });
  }

  private take(token: string): boolean {
    const found = this.tokens[this.at] === token;
    if (found) this.at++;
    return found;
  }

  private expect(token: string): void {
    if (!this.take(token)) throw this.unexpected(this.tokens[this.at] ?? 'end');
  }

  private unexpected(token: string): SyntaxError {
    return new SyntaxError(`Unexpected ${token} in the formula ${this.source}`);
  }
}

/** One `<math>` for each part between `\quad`s, so that a narrow screen can break the line there. */
export function parseFormula(source: string, display: boolean): MathNode[] {
  return source
    .split('\\quad')
    .map((part) => node('math', [new Parser(part).formula()], { displaystyle: String(display) }));
}
