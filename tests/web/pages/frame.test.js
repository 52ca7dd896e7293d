// embed.html in a sandboxed frame, from a server that sends no CORS headers.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { CAMERA, P, assertP, frames, set, until, useBrowser } from '../harness.js';

/** Runs in each frame. */
function keepMessages() {
  window.messages = [];
  addEventListener('message', ({ data }) => window.messages.push(data));
}

describe('embed.html', () => {
  const site = useBrowser({ reuse: true });

  async function frame(query, more = '') {
    const other = await site.serve();
    const page = await site.open(
      `<body style="margin: 0"><iframe src="${other.url}embed.html?${query}" sandbox="allow-scripts"
        width="800" height="600" style="border: 0"></iframe>${more}`,
      { head: '', init: keepMessages },
    );
    const heard = (type, id) =>
      until(page, () =>
        page.evaluate(
          (wanted) =>
            window.messages.findLast(
              (m) => m.type === `raypick:${wanted.type}` && m.id === wanted.id,
            ),
          { type, id },
        ),
      );
    const post = (message) =>
      page.evaluate((data) => window.frames[0].postMessage(data, '*'), message);
    let lastId = 0;
    const ask = async (method, ...args) => {
      const id = ++lastId;
      await post({ type: 'raypick:call', id, method, args });
      return heard('result', id);
    };
    return { page, other, heard, post, ask };
  }

  it('answers calls and reports real clicks, with no request but its own', async () => {
    const { page, other, heard, ask } = await frame('paused&cubes=5&test=Triangles');
    const { result: state } = await ask('snapshot');
    assert.deepEqual([state.cubes, state.test], ['5', 'triangles']);
    await heard('ready');
    await ask('setCubes', [{ position: [0, 0, 0] }]);
    await ask('setCamera', CAMERA);
    assertP({ hit: (await ask('pick', P.x, P.y)).result });

    await frames(page); // A frame in another process takes input once it has been composited.
    await page.mouse.click(P.x, P.y);
    assertP(await heard('pick'));
    assertP(await heard('hover'));
    assert.deepEqual(other.requests, ['/embed.html']);
  });

  it('takes attributes by message, and answers a bad call with an error', async () => {
    const { page, ask, post, heard } = await frame('paused');
    await ask('setAttribute', 'test', 'sphere');
    await ask('setAttribute', 'lang', 'zh');
    await page.frameLocator('iframe').getByText('点击立方体').waitFor();
    for (const [expected, ...given] of [
      [/method must be one of: pick,/, 'remove'],
      [/method must be one of/, 'constructor'],
      [/must be one of: cubes,/, 'setAttribute', 'onclick', '1'],
      [/exact, sphere/, 'setAttribute', 'test', '<b>round</b>'],
      [/camera=.*apart from its target/, 'setAttribute', 'camera', '0,0,0,0,0,0'],
      [/lens=.*setCamera/, 'setAttribute', 'lens', '{"fov":0}'],
      [/ray=.*not zero/, 'setAttribute', 'ray', '0,0,0,0,0,0'],
      [/must be a string/, 'setAttribute', 'test', {}],
      [/\bx\b/, 'pick', 'left', 1],
    ]) {
      assert.match((await ask(...given)).error.message, expected);
    }
    assert.equal(await page.frameLocator('iframe').locator('.notice').count(), 0);
    for (const noise of [null, 'hello', { type: 'other' }]) await post(noise);
    await post({ type: 'raypick:call', id: 'odd', method: 'pick', args: 3 });
    assert.equal((await heard('result', 'odd')).error.name, 'TypeError');
    assert.equal((await ask('snapshot')).result.test, 'sphere');
  });

  it('answers the parent alone', async () => {
    const { page, ask, heard } = await frame('paused', '<iframe srcdoc="Sibling"></iframe>');
    await heard('ready');
    const sibling = page.frames().find((found) => found.url() === 'about:srcdoc');
    await sibling.evaluate(() => {
      const message = {
        type: 'raypick:call',
        id: 'sibling',
        method: 'setAttribute',
        args: ['cubes', 1],
      };
      parent.frames[0].postMessage(message, '*');
    });
    const embedded = page.frames().find((found) => found.url().includes('embed.html'));
    await embedded.waitForFunction(() => window.messages.some(({ id }) => id === 'sibling'));
    assert.equal((await ask('snapshot')).result.cubes, '30');
    assert.deepEqual(await sibling.evaluate(() => window.messages), []);
  });

  it('shows and reports a bad parameter, and takes a theme', async () => {
    const { page, heard } = await frame('paused&mode=flash&theme=dark');
    assert.match((await heard('error')).error.message, /explore, classic/);
    const inside = page.frameLocator('iframe');
    await inside.getByRole('alert').getByText('explore, classic').waitFor();
    assert.equal(
      await inside.locator('ray-pick').evaluate((node) => getComputedStyle(node).colorScheme),
      'dark',
    );
  });

  it('fetches the figures only when one is asked for, and tells the height that one needs', async () => {
    const { page, other, heard } = await frame('figure=ray&paused');
    await heard('ready');
    const element = page.frameLocator('iframe').locator('ray-pick');
    await element.locator('canvas').first().waitFor();
    await until(
      page,
      async () => (await heard('size')).height === Math.ceil((await element.boundingBox()).height),
    );
    assert.deepEqual(other.requests, ['/embed.html', '/embed-figures.js']);
  });

  it('names the figures’ file when it is missing, and can go back to the demo', async () => {
    const routes = { '/embed-figures.js': (_, response) => response.writeHead(404).end() };
    const server = await site.serve({ routes });
    const page = await site.visit(`${server.url}embed.html?paused&figure=ray`, {
      expectErrors: true,
      viewport: { width: 400, height: 300 },
    });
    await page.getByText('embed-figures.js could not be loaded').waitFor();
    await set(page.locator('ray-pick'), { figure: null });
    await page.getByText('Click a cube').waitFor();
  });

  it('says what it needs when the server’s policy blocks it', async () => {
    const headers = { 'Content-Security-Policy': "default-src 'self'" };
    const page = await site.visit(`${(await site.serve({ headers })).url}embed.html`, {
      expectErrors: true,
    });
    assert.match(await page.locator('body').innerText(), /must allow inline scripts/);
  });

  it('leaves the wheel to the parent page', async () => {
    const { page, heard } = await frame('paused', '<div style="height: 3000px"></div>');
    await heard('ready');
    await page.mouse.move(400, 300);
    await page.mouse.wheel(0, 100);
    await page.waitForFunction(() => scrollY > 0);
  });
});
