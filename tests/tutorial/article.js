// The built article, as text and in a browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST } from '../support/paths.js';

export const PAGE = readFileSync(join(DIST, 'tutorial.html'), 'utf8');

const ENTITIES = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&#x27;': "'" };

export function plain(html) {
  return html
    .replace(/<[^>]+>/g, '')
    .replace(/&[#\w]+;/g, (name) => ENTITIES[name] ?? String.fromCharCode(parseInt(name.slice(2))));
}

/** Each block of code in `html`, with its comments in one language. */
export function codeIn(html, lang = 'en') {
  const other = RegExp(`<span lang="[\\w-]+" class="(?!${lang}")\\w+">.*?</span>`, 'g');
  return [...html.matchAll(/<figcaption><span>(.*?)<.*?<code>(.*?)<\/code>/gs)].map(
    ([, file, code]) => ({ file, code: plain(code.replace(other, '')) }),
  );
}

/** Waits until all the article's figures have their heights. */
export async function settled(page) {
  await page.waitForFunction(() => !document.querySelector('ray-pick:not(.settled)'));
  return page;
}
