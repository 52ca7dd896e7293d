// Writes tutorial.html, its style sheet and its fonts. One page holds both languages around one
// set of figures, so changing language keeps the reader's place and needs no JavaScript.
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { minifyCss, type Site } from '../build/bundle.ts';
import { inBoth } from './bilingual.ts';
import * as blocks from './blocks.ts';
import { workedExample } from './example.ts';
import { mistakes } from './mistakes.ts';
import { renderProse } from './prose.ts';
import { readScript, type Cue } from './script.ts';
import { readSnippets } from './snippets.ts';

const STYLES = [
  'web/element/theme.css',
  'web/tutorial/styles/page.css',
  'web/tutorial/styles/prose.css',
  'web/tutorial/styles/blocks.css',
  'web/tutorial/styles/mistakes.css',
  'web/figures/parts/notation.css',
  'web/figures/mistakes/advice.css',
];
const FONTS = {
  'source-serif-4': ['latin-wght-normal', 'latin-wght-italic', 'greek-wght-italic'],
  'source-sans-3': ['latin-wght-normal'],
};

async function article(site: Site): Promise<string> {
  const read = (file: string) => readFile(join(site.root, 'web/tutorial', file), 'utf8');
  const script = readScript({ en: await read('text/en.md'), zh: await read('text/zh.md') });
  const snippets = await readSnippets(site.root);

  async function place(cue: Cue, index: number): Promise<string> {
    switch (cue.kind) {
      case 'section':
        return `${index > 0 ? '</section>' : ''}<section id="${cue.name}">`;
      case 'figure':
        return blocks.figure(cue);
      case 'mistakes':
        return mistakes();
      case 'snippet': {
        const snippet = snippets.get(cue.name);
        if (!snippet) throw new Error(`src/ has no "// [snippet ${cue.name}]" comment`);
        return blocks.snippet(cue.name, snippet);
      }
      case 'listing': {
        const files = cue.name.split(',');
        const sources = await Promise.all(files.map((file) => read(`listings/${file}`)));
        return blocks.listings(files, sources);
      }
      case 'example':
        return workedExample(site);
      case 'contents':
        return blocks.contents(script);
      case 'route':
        return blocks.route();
      default:
        throw new Error(`The article has an unknown directive, ::${cue.kind}`);
    }
  }

  const prose = (cue: Cue) =>
    cue.prose.en && inBoth('div', (lang) => renderProse(cue.prose[lang]), 'prose');
  const parts = script.map(async (cue, index) => (await place(cue, index)) + prose(cue));
  return `${(await Promise.all(parts)).join('\n')}</section>`;
}

async function copyFonts({ root, dist }: Site): Promise<void> {
  const to = join(dist, 'fonts');
  await mkdir(to, { recursive: true });
  for (const [family, faces] of Object.entries(FONTS)) {
    const from = join(root, 'node_modules/@fontsource-variable', family);
    await copyFile(join(from, 'LICENSE'), join(to, `${family}-LICENSE.txt`));
    for (const face of faces) {
      const file = `${family}-${face}.woff2`;
      await copyFile(join(from, 'files', file), join(to, file));
    }
  }
}

export async function buildTutorial(site: Site): Promise<void> {
  const read = (file: string) => readFile(join(site.root, file), 'utf8');
  const [head, tail] = (await read('web/tutorial/page.html')).split('<!-- article -->');
  await writeFile(join(site.dist, 'tutorial.html'), head + (await article(site)) + tail);

  const styles = await Promise.all(STYLES.map(read));
  await writeFile(join(site.dist, 'tutorial.css'), await minifyCss(styles.join('\n')));

  await copyFonts(site);
}
