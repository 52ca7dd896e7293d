// What the editor starts from: the first three steps of the tutorial's listing, and their helpers.
import type { Language } from '../../host/settings.ts';
import { CHINESE_COMMENTS } from '../../tutorial/text/comments.ts';

const HEADINGS = {
  en: [
    '// viewport  { x, y, width, height }',
    '// camera    { view, projection, position, target, up, near, far }',
    '//           and fov or orthographicHeight',
    '// Matrices are 16 numbers, column by column, as in WebGL.',
  ],
  zh: [
    '// viewport  { x, y, width, height }',
    '// camera    { view, projection, position, target, up, near, far }',
    '//           以及 fov 或 orthographicHeight',
    '// 矩阵是按列排列的 16 个数，与 WebGL 相同。',
  ],
};

/** The listing's guards would refuse a broken pixel or camera before the doctor saw its ray. */
const GUARD = /^ {2}if \(.*(?:\{\n[^]*?\n {2}\}|;.*)\n/gm;

function found(text: string | undefined, what: string): string {
  if (!text) throw new Error(`web/tutorial/listings/picker.js no longer has ${what}`);
  return text;
}

export function starterFrom(listing: string, language: Language): string {
  const steps = found(/^ {2}\/\/ 1\.[^]*?(?=^ {2}\/\/ 4\.)/m.exec(listing)?.[0], 'steps 1 to 4');
  const helpers = ['function transform', 'function invert', 'const dot'].map((start) =>
    found(
      listing.split('\n\n').find((part) => part.includes(start)),
      start,
    ).trimEnd(),
  );
  const body = `${steps.replace(GUARD, '')}  return { origin, direction };`;
  const code = [`function rayAt(sx, sy, viewport, camera) {\n${body}\n}`, ...helpers].join('\n\n');
  const translate = (en: string) => (language === 'zh' ? CHINESE_COMMENTS[en] : undefined) ?? en;
  return `${HEADINGS[language].join('\n')}\n${code.replace(/(?<=\/\/ ).*/g, translate)}\n`;
}
