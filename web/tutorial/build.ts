// Writes tutorial.html, its style sheet and its fonts. One page holds both languages around one
// set of figures, so changing language keeps the reader's place and needs no JavaScript.
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { minifyCss, type Site } from '../build/bundle.ts';
import type { Mistake } from '../element/settings.ts';
import * as blocks from './blocks.ts';
import { renderProse } from './prose.ts';
import { readScript, type Cue } from './script.ts';
import { readSnippets } from './snippets.ts';

const STYLES = [
  'web/element/theme.css',
  'web/tutorial/styles/page.css',
  'web/tutorial/styles/prose.css',
  'web/tutorial/styles/blocks.css',
  'web/figures/parts/notation.css',
  'web/figures/mistakes/advice.css',
];
const FONT_PACKAGE = 'node_modules/@fontsource-variable/source-serif-4';
const FONTS = ['latin-wght-normal', 'latin-wght-italic', 'greek-wght-italic'];

async function article({ root }: Site): Promise<string> {
  const read = (file: string) => readFile(join(root, 'web/tutorial', file), 'utf8');
  const script = readScript({ en: await read('text/en.md'), zh: await read('text/zh.md') });
  const snippets = await readSnippets(root);
  const listing = await read('listing.js');

  function place(cue: Cue, index: number): string {
    switch (cue.kind) {
      case 'section':
        return `${index > 0 ? '</section>' : ''}<section id="${cue.name}">`;
      case 'figure':
        return blocks.figure(cue);
      case 'mistake':
        return blocks.mistake(cue.name as Mistake);
      case 'snippet': {
        const snippet = snippets.get(cue.name);
        if (!snippet) throw new Error(`src/pick has no "// [snippet ${cue.name}]" comment`);
        return blocks.code(snippet.file, snippet.code, 'cpp');
      }
      case 'listing':
        return blocks.listing(listing);
      case 'contents':
        return blocks.contents(script);
      case 'route':
        return blocks.route();
      default:
        throw new Error(`The article has an unknown directive, ::${cue.kind}`);
    }
  }

  const prose = (cue: Cue) =>
    cue.prose.en && blocks.inBoth('div', (lang) => renderProse(cue.prose[lang]), 'prose');
  return `${script.map((cue, index) => place(cue, index) + prose(cue)).join('\n')}</section>`;
}

export async function buildTutorial(site: Site): Promise<void> {
  const read = (file: string) => readFile(join(site.root, file), 'utf8');
  const [head, tail] = (await read('web/tutorial/page.html')).split('<!-- article -->');
  await writeFile(join(site.dist, 'tutorial.html'), head + (await article(site)) + tail);

  const styles = await Promise.all(STYLES.map(read));
  await writeFile(join(site.dist, 'tutorial.css'), await minifyCss(styles.join('\n')));

  const [from, to] = [join(site.root, FONT_PACKAGE), join(site.dist, 'fonts')];
  await mkdir(to, { recursive: true });
  await copyFile(join(from, 'LICENSE'), join(to, 'LICENSE.txt'));
  for (const font of FONTS) {
    const file = `source-serif-4-${font}.woff2`;
    await copyFile(join(from, 'files', file), join(to, file));
  }
}
