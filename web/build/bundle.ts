// Bundling with esbuild, shared by the package's entries and the page builders.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, transform, type BuildOptions, type Plugin } from 'esbuild';
import { withLightDarkFallbacks } from './light-dark.ts';

/** Where a builder reads and writes. Both paths are absolute. */
export interface Site {
  root: string;
  dist: string;
}

/** The first versions with wasm SIMD and constructed style sheets. */
const BROWSERS = ['chrome91', 'firefox101', 'safari16.4'];

export function modulePath(site: Site, file: string): string {
  return join(site.root, 'build/wasm/modules', file);
}

export async function minifyCss(css: string): Promise<string> {
  const { code } = await transform(css, {
    loader: 'css',
    minify: true,
    target: BROWSERS,
    charset: 'utf8',
  });
  return withLightDarkFallbacks(code.trim());
}

const cssAsText: Plugin = {
  name: 'css-as-text',
  setup(builder) {
    builder.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: await minifyCss(await readFile(path, 'utf8')),
      loader: 'text',
    }));
  },
};

/** Emscripten's glue, with an export in place of its ending for CommonJS and AMD. */
function glue(site: Site): Plugin {
  return {
    name: 'glue',
    setup(builder) {
      builder.onResolve({ filter: /^#glue\// }, ({ path }) => ({
        path: path.slice('#glue/'.length),
        namespace: 'glue',
        sideEffects: false,
      }));
      builder.onLoad({ filter: /./, namespace: 'glue' }, async ({ path }) => {
        const text = await readFile(modulePath(site, `${path}.cjs`), 'utf8');
        return { contents: text.replace(/^if \(typeof exports[^]*/m, 'export default Module;') };
      });
    },
  };
}

/**
 * Bundles `entry`, a path from the root, as one minified ES module, and returns its text.
 * `options` are laid over the defaults, and their plugins run first.
 */
export async function bundle(
  site: Site,
  entry: string,
  options: BuildOptions = {},
): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: site.root,
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    charset: 'utf8',
    logLevel: 'warning',
    ...options,
    plugins: [...(options.plugins ?? []), glue(site), cssAsText],
    write: false,
  });
  return outputFiles.map((file) => file.text).join('');
}

/** Leaves imports that match `filter` out of a bundle, to be loaded from `url` at run time. */
export function loadFrom(filter: RegExp, url: string): Plugin {
  return {
    name: 'load-from',
    setup(builder) {
      builder.onResolve({ filter }, () => ({ path: url, external: true }));
    },
  };
}
