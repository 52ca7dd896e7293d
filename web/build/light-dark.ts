// Gives each use of light-dark() a fallback, for browsers that run the wasm and lack that function.

/** theme.css leaves one of these two unset, so that it gives its fallback, and the other empty. */
const choose = (light: string, dark: string) =>
  `var(--rp-if-light,${light})var(--rp-if-dark,${dark})`;

const CALL = 'light-dark(';

/** Rewrites the last call first, so that calls may be nested. */
function lower(value: string): string {
  const start = value.lastIndexOf(CALL);
  if (start < 0) return value;
  let [end, depth, comma] = [start + CALL.length, 1, 0];
  for (; depth > 0; end++) {
    if (end === value.length) throw new Error(`Unclosed light-dark() in "${value}".`);
    if (value[end] === '(') depth++;
    if (value[end] === ')') depth--;
    if (value[end] === ',' && depth === 1) comma = end;
  }
  const chosen = choose(value.slice(start + CALL.length, comma), value.slice(comma + 1, end - 1));
  return lower(value.slice(0, start) + chosen + value.slice(end));
}

/** `css` is minified and has no nested rules. Each fallback follows its rule, to keep the cascade. */
export function withLightDarkFallbacks(css: string): string {
  return css.replace(/([^{};]+)\{([^{}]*)\}/g, (rule, selector: string, body: string) => {
    const affected = body.split(';').filter((declaration) => declaration.includes(CALL));
    if (affected.length === 0) return rule;
    const fallback = `${selector}{${affected.map(lower).join(';')}}`;
    return `${rule}@supports not (color:light-dark(red,red)){${fallback}}`;
  });
}
