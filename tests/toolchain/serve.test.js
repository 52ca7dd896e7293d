import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { DIST, ROOT } from '../support/paths.js';
import { run, start, temporaryFolder } from '../support/processes.js';

const ADDRESS = /http:\/\/([\d.]+):(\d+)\//;
/** What `./build.sh serve` has compiled by the time it listens. */
const SERVER = join(ROOT, 'build/tools/serve.mjs');

/** Unlike fetch, this sends the path as it is written. */
async function ask(port, path, method = 'GET') {
  const [response] = await once(
    request({ host: '127.0.0.1', port, path, method, agent: false }).end(),
    'response',
  );
  const body = Buffer.concat(await response.toArray());
  return { status: response.statusCode, type: response.headers['content-type'], body };
}

let server, host, port;
before(async () => {
  server = start(join(ROOT, 'build.sh'), ['serve', '--port', '0'], { cwd: temporaryFolder() });
  [, host, port] = await server.prints(ADDRESS);
});
after(() => server.stop());

test('the address it prints is on loopback, and gives the demo', async () => {
  assert.equal(host, '127.0.0.1');
  const page = await ask(port, '/?seed=7');
  assert.equal(page.type, 'text/html; charset=utf-8');
  assert.deepEqual(page.body, readFileSync(join(DIST, 'index.html')));
});

test('once built, it installs and compiles nothing', () => {
  assert.doesNotMatch(server.output, /Installing|Fetching|Building|Linking|Bundling/);
});

test('wasm and scripts have the types that browsers insist on', async () => {
  assert.equal((await ask(port, '/app.wasm')).type, 'application/wasm');
  assert.match((await ask(port, '/element.js')).type, /^text\/javascript/);
});

test('nothing outside dist/ is served, and a malformed path does no harm', async () => {
  for (const path of [
    '/package.json',
    '/../package.json',
    '/%2e%2e/package.json',
    '/..%2fpackage.json',
    `/${ROOT}/package.json`,
    '/types',
    '/types/',
    '/%',
    '/%00',
  ]) {
    assert.equal((await ask(port, path)).status, 404, path);
  }
  assert.equal((await ask(port, '/', 'HEAD')).status, 200);
  assert.equal((await ask(port, '/', 'PUT')).status, 405);
});

test('a link out of the folder is not followed, nor a sibling with the same prefix', async (t) => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'site'));
  writeFileSync(join(folder, 'site/a b.txt'), 'inside');
  writeFileSync(join(folder, 'site-notes.txt'), 'outside');
  symlinkSync('../site-notes.txt', join(folder, 'site/link.txt'));
  const other = start('node', [SERVER, join(folder, 'site'), '0']);
  t.after(() => other.stop());
  const [, , otherPort] = await other.prints(ADDRESS);

  assert.equal(String((await ask(otherPort, '/a%20b.txt')).body), 'inside');
  assert.equal((await ask(otherPort, '/link.txt')).status, 404);
  assert.equal((await ask(otherPort, '/../site-notes.txt')).status, 404);
});

test('a port that is taken is reported, with the remedy', async () => {
  const { status, output } = await run(join(ROOT, 'build.sh'), ['serve', `--port=${port}`]);
  assert.equal(status, 1);
  assert.match(output, new RegExp(`port ${port} is in use. Choose another with --port`));
});

test('without --port, a second server finds a port of its own', async (t) => {
  const ports = [];
  for (let i = 0; i < 2; i++) {
    const another = start('node', [SERVER, DIST]);
    t.after(() => another.stop());
    ports.push((await another.prints(ADDRESS))[2]);
  }
  assert.notEqual(ports[0], ports[1]);
});

test('stopping build.sh stops the server', async () => {
  await server.stop();
  await assert.rejects(ask(port, '/'), { code: 'ECONNREFUSED' });
});
