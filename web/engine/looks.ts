/** Reads the `color` and `label` that an author gives an object, which the library lets pass. */
import * as check from '../picker/checks.ts';
import { LOOKS, withOwnKeys } from '../picker/own-keys.ts';
import { bytesOf } from './theme.ts';

export const LONGEST_LABEL = 200;

/** Computes a colour that depends on the page, in a light or dark scheme. Empty if it cannot. */
export type ResolveColor = (css: string, scheme: 'light' | 'dark') => string;

type Colors = [light: number, dark: number];

/** What is left out stays as it is. */
export interface Look {
  colors: Colors | undefined;
  label: string | undefined;
}

const lookFields = /* @__PURE__ */ withOwnKeys(LOOKS);
const DEPENDS_ON_PAGE = /var\(|light-dark\(|currentcolor/i;
const COLOR = "a CSS colour, such as 'tomato' or '#ff6347'";

/** In the form of src/scene/looks.h. */
function pack(css: string): number | undefined {
  return bytesOf(css)?.reduceRight((packed, byte) => packed * 256 + byte);
}

/** For one edit, in which many objects may have one colour. */
export function lookReader(resolve: ResolveColor): (value: unknown, name: string) => Look {
  const known = new Map<string, Colors>([['', [0, 0]]]);

  function readColor(css: unknown, name: string): Colors {
    if (typeof css !== 'string') throw check.wrongType(name, COLOR, css);
    let colors = known.get(css);
    if (colors) return colors;
    const varies = DEPENDS_ON_PAGE.test(css);
    const light = pack(varies ? resolve(css, 'light') : css.trim());
    const dark = varies ? pack(resolve(css, 'dark')) : light;
    if (light === undefined || dark === undefined) throw check.outOfRange(name, COLOR, css);
    known.set(css, (colors = [light, dark]));
    return colors;
  }

  function readLabel(text: unknown, name: string): string {
    if (typeof text !== 'string' && typeof text !== 'number')
      throw check.wrongType(name, 'text', text);
    check.limit(String(text).length, LONGEST_LABEL, name, 'characters', 'Shorten it.');
    return String(text).trim();
  }

  return (value, name) => {
    // The library says best what is wrong with anything else.
    const isPlain = typeof value === 'object' && value !== null && !check.isList(value);
    const { color, label } = isPlain ? lookFields(value, name) : ({} as check.Fields);
    return {
      colors: color === undefined ? undefined : readColor(color, `${name}.color`),
      label: label === undefined ? undefined : readLabel(label, `${name}.label`),
    };
  };
}
