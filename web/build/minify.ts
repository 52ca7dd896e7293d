// A second pass over the scripts that other people's pages download. Terser is much slower than
// esbuild, but it also drops the unused functions inside Emscripten's glue.
import { cached } from './cache.ts';

export function minifyFurther(script: string): Promise<string> {
  return cached(script, async () => {
    const { minify } = await import('terser');
    const { code } = await minify(script, {
      module: true,
      ecma: 2020,
      // A function that is written into its one caller would be made anew on every call.
      compress: { passes: 2, reduce_funcs: false },
      format: {
        preamble: '/*! raypick: MIT, and see THIRD_PARTY_NOTICES.txt */',
        // These speak to a user's bundler.
        comments: /@vite-ignore|webpackIgnore/,
      },
    });
    return code ?? '';
  });
}
