// Reads the article's two texts into one running order. A line that starts with `::` places
// something that both languages share, such as a figure, so the texts must list the same ones.
import type { Language } from '../host/settings.ts';

export type Both = Record<Language, string>;

/** A directive, and the prose that follows it. */
export interface Cue {
  kind: string;
  name: string;
  /** The rest of the directive's line. */
  description: Both;
  prose: Both;
}

function split(text: string) {
  return text
    .split(/^::/m)
    .slice(1)
    .map((part) => {
      const [line, ...prose] = part.split('\n');
      const [kind, name = '', ...words] = line.split(' ');
      return { kind, name, description: words.join(' '), prose: prose.join('\n').trim() };
    });
}

export function readScript(texts: Both): Cue[] {
  const [en, zh] = [split(texts.en), split(texts.zh)];
  return Array.from({ length: Math.max(en.length, zh.length) }, (_, i) => {
    const [left, right] = [en.at(i), zh.at(i)].map((cue) => `::${cue?.kind} ${cue?.name}`);
    if (left !== right) throw new Error(`en.md has "${left}" where zh.md has "${right}"`);
    return {
      kind: en[i].kind,
      name: en[i].name,
      description: { en: en[i].description, zh: zh[i].description },
      prose: { en: en[i].prose, zh: zh[i].prose },
    };
  });
}
