import { chromium } from 'playwright-core';
import { findProgram } from './paths.js';

/**
 * Starts the system's Chromium, with WebGL2 drawn in software. Resolves to a Playwright Browser.
 * Its headless shell opens a page for a third of the work, having no window to build around it.
 * `full` asks for the browser that people use.
 */
export function launchChromium({ args = [], full = false, ...options } = {}) {
  const chosen = process.env.RAYPICK_CHROMIUM;
  const names = full ? ['chromium'] : ['chromium-headless-shell', 'chromium'];
  return chromium.launch({
    executablePath: chosen ? findProgram(chosen) : findProgram(...names),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--enable-unsafe-swiftshader',
      ...args,
    ],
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
