// Records a release: node tests/release/record.js [BUILT_CHECKOUT]. See docs/releases.md.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { ROOT } from '../support/paths.js';
import { openSite } from './observe/browser.js';
import { observeElement, observeFrame } from './observe/element.js';
import { observeLibrary } from './observe/library.js';
import { makeLinks, observeLink } from './observe/links.js';
import { observePackage } from './observe/package.js';
import { plain, RECORDS } from './records.js';

const root = resolve(process.argv[2] ?? ROOT);
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const folder = join(RECORDS, version);
if (existsSync(folder)) {
  throw new Error(`${version} is already recorded. Give package.json the new release's version.`);
}

const parts = { offer: observePackage(root), library: await observeLibrary(root), links: {} };
const { context, url, close } = await openSite(root);
try {
  parts.element = await observeElement(context, url);
  parts.frame = await observeFrame(context, url);
  for (const [name, link] of Object.entries(await makeLinks(context, url))) {
    parts.links[name] = { link, ...(await observeLink(context, url, link)) };
  }
} finally {
  await close();
}

mkdirSync(folder, { recursive: true });
for (const [part, observed] of Object.entries(parts)) {
  const filepath = join(folder, `${part}.json`);
  const style = { ...(await resolveConfig(filepath)), filepath };
  writeFileSync(filepath, await format(JSON.stringify(plain(observed)), style));
}
