import { chromium } from 'playwright-core';
import { findProgram } from './paths.js';

/** Starts the system's Chromium, with WebGL2 drawn in software. Resolves to a Playwright Browser. */
export function launchChromium({ args = [], ...options } = {}) {
  return chromium.launch({
    executablePath: findProgram(process.env.RAYPICK_CHROMIUM || 'chromium'),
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
