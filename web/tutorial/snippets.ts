// The excerpts of src/pick that the article quotes. Each stands in the source between the comments
// `// [snippet name]` and `// [/snippet]`.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

export interface Snippet {
  file: string;
  code: string;
}

const FOLDER = 'src/pick';
const MARKED = /^ *\/\/ \[snippet ([\w-]+)\]\n(.*?)\n *\/\/ \[\/snippet\]/gms;

function dedent(code: string): string {
  const indents = code.match(/^ *(?=\S)/gm) ?? [];
  const shared = Math.min(...indents.map((indent) => indent.length));
  return code.replace(new RegExp(`^ {${shared}}`, 'gm'), '');
}

export async function readSnippets(root: string): Promise<Map<string, Snippet>> {
  const snippets = new Map<string, Snippet>();
  for (const name of await readdir(join(root, FOLDER))) {
    if (!/\.(h|cpp)$/.test(name)) continue;
    const file = `${FOLDER}/${name}`;
    for (const [, key, code] of (await readFile(join(root, file), 'utf8')).matchAll(MARKED)) {
      if (snippets.has(key)) throw new Error(`${FOLDER} marks the snippet "${key}" twice`);
      snippets.set(key, { file, code: dedent(code) });
    }
  }
  return snippets;
}
