// A static server on loopback, which can also misbehave in the ways that real hosts do.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { DIST } from './paths.js';

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.mjs': 'text/javascript; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/**
 * @param {object} [options]
 * @param {string} [options.root] The folder to serve; dist/ by default.
 * @param {string} [options.base] The path to serve it under, with both slashes.
 * @param {Record<string, string>} [options.mounts] More folders, by path: `{ '/three/': folder }`.
 * @param {Record<string, string | Buffer | Function>} [options.routes] By path, a body or a
 *   `(request, response)` handler. These come before files, and can be changed while serving.
 * @param {Record<string, string>} [options.headers] Sent with every response.
 * @param {Record<string, string>} [options.types] Content types by extension, over the usual ones.
 * @returns The server: `url` is `origin` + `base`, and `requests` lists the paths asked for.
 */
export async function serve(options = {}) {
  const { root = DIST, base = '/', mounts = {}, routes = {}, headers = {}, types = {} } = options;
  const folders = [...Object.entries(mounts), [base, root]];
  const requests = [];

  function read(path) {
    const [prefix, folder] = folders.find(([start]) => path.startsWith(start)) ?? [];
    return folder && readFile(join(folder, path.slice(prefix.length))).catch(() => undefined);
  }

  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    requests.push(pathname);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const route = routes[pathname];
    if (typeof route === 'function') return route(request, response);

    const path = normalize(decodeURIComponent(pathname)).replace(/\/$/, '/index.html');
    const body = route ?? (await read(path));
    // Browsers ask for an icon unbidden, and log an error when there is none.
    if (body === undefined) return response.writeHead(path === '/favicon.ico' ? 204 : 404).end();
    const type = { ...TYPES, ...types }[extname(path) || '.html'] ?? 'application/octet-stream';
    response.writeHead(200, { 'Content-Type': type }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    url: origin + base,
    routes,
    requests,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
