// Measures contestants in Chromium, each in a new page, with the code that measures them in Node.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { launchChromium } from '../support/chromium.js';
import { serve } from '../support/server.js';

async function bundleFor(contestant) {
  const { outputFiles } = await build({
    stdin: {
      contents: `export { Trial } from './trial.js';
        export { default as Contestant } from './contestants/${contestant}.js';`,
      resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    },
    bundle: true,
    format: 'esm',
    write: false,
    // raypick is loaded as it ships.
    plugins: [
      {
        name: 'shipped',
        setup: (bundler) =>
          bundler.onResolve({ filter: /dist\/raypick\.js$/ }, () => ({
            path: '/raypick.js',
            external: true,
          })),
      },
    ],
  });
  return outputFiles[0].text;
}

async function loadTrial(job) {
  const { Trial, Contestant } = await import(`/${job.contestant}-contestant.js`);
  window.trial = new Trial(Contestant, job);
}

/** Calls `use` with a function that starts a trial in a new page, and with the browser's version. */
export async function withChromium(use) {
  const server = await serve({
    routes: { '/blank.html': '<!doctype html><title>Benchmark</title>' },
    // An isolated page has a finer clock.
    headers: {
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    },
  });
  let browser;
  try {
    browser = await launchChromium({ full: true, args: ['--js-flags=--expose-gc'] });
    const start = async (job) => {
      server.routes[`/${job.contestant}-contestant.js`] ??= await bundleFor(job.contestant);
      const page = await browser.newPage();
      await page.goto(`${server.url}blank.html`);
      await page.evaluate(loadTrial, job);
      return {
        build: () => page.evaluate(() => window.trial.build()),
        lap: (measure) => page.evaluate((name) => window.trial.lap(name), measure),
        finish: (measure) => page.evaluate((name) => window.trial.finish(name), measure),
        close: () => page.close(),
      };
    };
    return await use(start, browser.version());
  } finally {
    await browser?.close();
    await server.close();
  }
}
