// The excerpts of the C++ that the article quotes. Each stands in the source between the comments
// `// [snippet name]` and `// [/snippet]`. Parts of one file that share a name are joined.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

export interface Snippet {
  file: string;
  code: string;
}

const FOLDER = 'src';
const MARKED = /^ *\/\/ \[snippet ([\w-]+)\]\n(.*?)\n *\/\/ \[\/snippet\]/gms;

function dedent(code: string): string {
  const indents = code.match(/^ *(?=\S)/gm) ?? [];
  const shared = Math.min(...indents.map((indent) => indent.length));
  return code.replace(new RegExp(`^ {${shared}}`, 'gm'), '');
}

export async function readSnippets(root: string): Promise<Map<string, Snippet>> {
  const snippets = new Map<string, Snippet>();
  for (const name of await readdir(join(root, FOLDER), { recursive: true })) {
    if (!/\.(h|cpp)$/.test(name)) continue;
    const file = `${FOLDER}/${name}`;
    for (const [, key, code] of (await readFile(join(root, file), 'utf8')).matchAll(MARKED)) {
      const earlier = snippets.get(key);
      if (earlier && earlier.file !== file) {
        throw new Error(`The snippet "${key}" is marked in both ${earlier.file} and ${file}`);
      }
      const gap = `\n${/^ */.exec(code)?.[0] ?? ''}// …\n`;
      snippets.set(key, { file, code: earlier ? earlier.code + gap + code : code });
    }
  }
  for (const snippet of snippets.values()) snippet.code = dedent(snippet.code);
  return snippets;
}
