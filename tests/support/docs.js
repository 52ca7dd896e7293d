// The examples in the docs, so that tests run the very text a reader copies.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './paths.js';

/** The fenced blocks of a Markdown file (a path from the root), as `{ heading, language, code }`. */
export function codeBlocks(file) {
  const text = readFileSync(join(ROOT, file), 'utf8');
  const blocks = [];
  let heading = '';
  for (const [, title, language, code] of text.matchAll(
    /^#+ ([^\n]+)$|^```(\w*)[^\n]*\n(.*?)^```$/gms,
  )) {
    if (title) heading = title;
    else blocks.push({ heading, language, code });
  }
  return blocks;
}

/** The code of the first block under `heading`, optionally in one language. Throws if there is none. */
export function codeBlock(file, heading, language) {
  const block = codeBlocks(file).find(
    (found) => found.heading === heading && (!language || found.language === language),
  );
  if (!block) throw new Error(`${file} has no ${language ?? 'code'} block under "${heading}"`);
  return block.code;
}
