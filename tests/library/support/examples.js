// Runs the docs' JavaScript examples. A comment `// => value` after a statement states its result.
import assert from 'node:assert/strict';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import ts from 'typescript';
import { ROOT } from '../../support/paths.js';

/** Imports source text as a module that can itself import raypick and the tests' packages. */
export async function importCode(code) {
  const parent = join(ROOT, 'tests/node_modules/.cache');
  await mkdir(parent, { recursive: true });
  const folder = await mkdtemp(join(parent, 'example-'));
  try {
    await writeFile(join(folder, 'example.mjs'), code);
    return await import(pathToFileURL(join(folder, 'example.mjs')));
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** A number with decimals stands for all that round to it. A whole number stands for itself. */
const writtenNumber = (text) => (actual) => {
  const decimals = text.split('.')[1]?.length;
  const tolerance = decimals ? 0.5 * 10 ** -decimals : 1e-9;
  return typeof actual === 'number' && Math.abs(actual - Number(text)) <= tolerance;
};

/** Reads a value as Node prints it. An object that ends in `...` may have more keys. */
function parseStated(text) {
  const source = text
    .replace(/\w+Array(\(\d+\))? \[/g, '[')
    .replace(/(\.\.\.|…) *\}/g, 'andMore: true }')
    .replace(/'[^']*'|"[^"]*"|(?<![\w.])-?\d+(\.\d+)?/g, (token) =>
      /^['"]/.test(token) ? token : `number('${token}')`,
    );
  return new Function('number', `return (${source});`)(writtenNumber);
}

function matches(actual, stated) {
  if (typeof stated === 'function') return stated(actual);
  if (stated === null || typeof stated !== 'object') return actual === stated;
  if (actual === null || typeof actual !== 'object') return false;
  const keys = Object.keys(stated).filter((key) => key !== 'andMore');
  if (!stated.andMore && Object.keys(actual).length !== keys.length) return false;
  return keys.every((key) => matches(actual[key], stated[key]));
}

export function assertStated(actual, text) {
  assert.ok(
    matches(actual, parseStated(text)),
    `stated ${text}, got ${inspect(actual, { depth: 5 })}`,
  );
}

/** The stated value that follows a position, with the indented comment lines that continue it. */
const statedAfter = (code, position) =>
  /^\s*\/\/ => (.*(?:\n *\/\/ {2}.*)*)/.exec(code.slice(position))?.[1].replace(/\n *\/\//g, '');

export async function runExample(code) {
  const checks = [];
  const visit = (node) => {
    const stated = ts.isExpressionStatement(node) && statedAfter(code, node.end);
    if (stated)
      checks.push({ start: node.expression.getStart(), end: node.expression.end, stated });
    else ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('example.js', code, ts.ScriptTarget.Latest, true));
  assert.equal(checks.length, code.split('// =>').length - 1, 'a `// =>` follows no expression');

  const checked = checks.reduceRight(
    (text, { start, end, stated }, index) =>
      `${text.slice(0, start)}(reached.add(${index}), assertStated(${text.slice(start, end)}, ` +
      `${JSON.stringify(stated)}))${text.slice(end)}`,
    code,
  );
  const { reached } = await importCode(
    `import { assertStated } from '${import.meta.url}'; export const reached = new Set();${checked}`,
  );
  assert.equal(reached.size, checks.length, 'a stated result was never reached');
}
