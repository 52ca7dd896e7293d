// The server behind ./build.sh serve. Arguments: the folder, and optionally a port.
import { once } from 'node:events';
import { readFile, realpath } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, sep } from 'node:path';

const DEFAULT_PORT = 8080;

const TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
  '.wasm': 'application/wasm',
  '.woff2': 'font/woff2',
};

/** The file that `url` names, or null if there is none inside `folder`, links resolved. */
async function find(folder: string, url: string): Promise<{ body: Buffer; type: string } | null> {
  try {
    const path = decodeURIComponent(url.replace(/\?.*/s, ''));
    const file = await realpath(join(folder, path, path.endsWith('/') ? 'index.html' : ''));
    if (!file.startsWith(folder + sep)) return null;
    return { body: await readFile(file), type: TYPES[extname(file)] ?? 'application/octet-stream' };
  } catch {
    return null;
  }
}

async function respond(folder: string, request: IncomingMessage, response: ServerResponse) {
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    return;
  }
  const file = await find(folder, request.url ?? '/');
  if (!file) {
    response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found\n');
    return;
  }
  response.writeHead(200, {
    'Content-Type': file.type,
    'Content-Length': file.body.length,
    // A reload after a rebuild must not mix old JavaScript with new wasm.
    'Cache-Control': 'no-cache',
  });
  response.end(file.body);
}

async function listen(folder: string, port: number): Promise<AddressInfo> {
  const server = createServer((request, response) => void respond(folder, request, response));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server.address() as AddressInfo;
}

function explain(error: unknown, port: number): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'EADDRINUSE') return `port ${port} is in use`;
  if (code === 'EACCES') return `this user may not open port ${port}`;
  return `port ${port} could not be opened (${message})`;
}

const folder = await realpath(process.argv[2] ?? 'dist');
const chosen = process.argv[3];
const wanted = chosen === undefined ? DEFAULT_PORT : Number(chosen);
try {
  const { address, port } = await listen(folder, wanted).catch((error: unknown) => {
    if (chosen !== undefined) throw error;
    console.error(`Taking a free port, since ${explain(error, wanted)}.`);
    return listen(folder, 0);
  });
  console.log(`Open http://${address}:${port}/ (Ctrl+C stops the server)`);
} catch (error) {
  console.error(
    `build.sh: ${explain(error, wanted)}. Choose another with --port, or --port 0 for any free one.`,
  );
  process.exitCode = 1;
}
