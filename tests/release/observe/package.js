// What a built checkout offers before any of it runs: files, entries, types, commands and anchors.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

const matches = (text, pattern) => [
  ...new Set([...text.matchAll(pattern)].map(([, name]) => name)),
];

function exportedTypes(file) {
  const options = { noLib: true, types: [], module: ts.ModuleKind.NodeNext };
  const program = ts.createProgram([file], options);
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(file));
  return checker.getExportsOfModule(module).map(({ name }) => name);
}

export function observePackage(root) {
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const manifest = JSON.parse(read('package.json'));
  const entries = Object.entries(manifest.exports);
  const targets = entries.flatMap(([entry, target]) =>
    Object.entries(typeof target === 'string' ? { default: target } : target)
      .filter(([, file]) => typeof file === 'string' && existsSync(join(root, file)))
      .map(([condition]) => `${entry} (${condition})`),
  );
  const types = entries
    .filter(([, target]) => target.types && existsSync(join(root, target.types)))
    .map(([entry, target]) => [`types of ${entry}`, exportedTypes(join(root, target.types))]);
  const help = execFileSync(join(root, 'build.sh'), ['help'], { encoding: 'utf8' });

  return {
    names: {
      dist: readdirSync(join(root, 'dist')),
      entries: targets,
      ...Object.fromEntries(types),
      'build.sh commands': matches(help, /^ +\.\/build\.sh ([a-z]+) (?: |\[)/gm),
      'build.sh options': matches(help, /(--[a-z]+)/g),
      'bench options': matches(read('tests/bench/options.js'), /^ +(--[a-z]+) /gm),
      variables: matches(read('docs/building.md'), /`(RAYPICK_\w+)`/g),
      'CSS properties': matches(read('dist/element.js'), /(--ray-pick-[a-z-]+)/g).sort(),
      'tutorial anchors': matches(read('dist/tutorial.html'), / id="([^"]+)"/g),
    },
    values: { name: manifest.name, type: manifest.type, node: manifest.engines.node },
  };
}
