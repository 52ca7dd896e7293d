import { createRequire } from 'node:module';
import { findProgram } from './paths.js';

// With `import`, Node would first scan Playwright's megabytes for the names that they export.
const { chromium } = createRequire(import.meta.url)('playwright-core');

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync'];

/** Mesa's llvmpipe draws for less than half of SwiftShader's work, and keeps compiled shaders. */
const MESA = {
  args: [
    '--use-gl=angle',
    '--use-angle=gl-egl',
    '--ignore-gpu-blocklist',
    '--disable-gpu-compositing',
  ],
  env: { ...process.env, EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: '1' },
};
const SWIFTSHADER = { args: ['--enable-unsafe-swiftshader'], env: process.env };

/**
 * Starts the system's Chromium, with WebGL2 drawn in software. Resolves to a Playwright Browser.
 * Its headless shell opens a page for a third of the work, having no window to build around it.
 * `full` asks for the browser that people use, and `mesa: false` for its SwiftShader alone.
 */
export function launchChromium({ args = [], full = false, mesa = true, ...options } = {}) {
  const chosen = process.env.RAYPICK_CHROMIUM;
  const names = full ? ['chromium'] : ['chromium-headless-shell', 'chromium'];
  const executablePath = chosen ? findProgram(chosen) : findProgram(...names);
  const webGl = mesa && executablePath.endsWith('/chromium-headless-shell') ? MESA : SWIFTSHADER;
  return chromium.launch({
    executablePath,
    args: [...QUIET, ...webGl.args, ...args],
    env: webGl.env,
    ...options,
  });
}

/** Returns a live list of a page's uncaught exceptions and console errors. */
export function collectErrors(page) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  return errors;
}
