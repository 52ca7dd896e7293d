import { join } from 'node:path';
import { launchChromium } from '../../support/chromium.js';
import { serve } from '../../support/server.js';

/** Serves a checkout's dist/, and opens a browser context to visit it with. */
export async function openSite(root) {
  const browser = await launchChromium();
  const server = await serve({ root: join(root, 'dist') });
  const context = await browser.newContext({
    viewport: { width: 640, height: 480 },
    locale: 'en-GB',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  context.setDefaultTimeout(60_000);
  const close = () => Promise.all([browser.close(), server.close()]);
  return { context, url: server.url, close };
}

/** Opens an author's page with this body, beside the files of dist/. */
export async function openHost(context, url, body) {
  const page = await context.newPage();
  await page.route(`${url}host.html`, (route) =>
    route.fulfill({
      contentType: 'text/html',
      body: `<!doctype html><body style="margin: 0">${body}`,
    }),
  );
  await page.goto(`${url}host.html`);
  return page;
}
