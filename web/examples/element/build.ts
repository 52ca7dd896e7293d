// Writes examples.html. Each example's file is both what runs and what is shown.

import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import highlighter from 'highlight.js/lib/core';
import javascript from 'highlight.js/lib/languages/javascript';
import xml from 'highlight.js/lib/languages/xml';
import { minifyCss, type Site } from '../../build/bundle.ts';

highlighter.registerLanguage('javascript', javascript);
highlighter.registerLanguage('xml', xml);

const EXAMPLES = ['labels', 'blocks', 'drag'];
const INLINE_SCRIPT = /<script type="module">([^]*?)<\/script>/;

export async function buildElementExamples(site: Site): Promise<void> {
  const read = (path: string) => readFile(join(site.root, 'web', path), 'utf8');
  const write = (name: string, text: string) => writeFile(join(site.dist, name), text);

  let page = await read('examples/element/page.html');
  for (const name of EXAMPLES) {
    const source = (await read(`examples/element/${name}.html`)).trim();
    // A content security policy refuses an inline script, so it gets a file.
    const script = INLINE_SCRIPT.exec(source)?.[1];
    if (script) await write(`example-${name}.js`, script);
    const live = source.replace(
      INLINE_SCRIPT,
      `<script type="module" src="example-${name}.js"></script>`,
    );
    const { value } = highlighter.highlight(source, { language: 'xml' });
    const both = `<div class="example"><div>${live}</div><pre tabindex="0"><code>${value}</code></pre></div>`;
    page = page.replace(`<!-- ${name} -->`, () => both);
  }
  await write('examples.html', page);
  const styles = await Promise.all(['element/theme.css', 'examples/element/page.css'].map(read));
  await write('examples.css', await minifyCss(styles.join('\n')));
}
