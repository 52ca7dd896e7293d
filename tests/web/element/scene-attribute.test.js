// The `scene` attribute is a stored format. Never change an expected value here to make a test pass.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { codeBlock } from '../../support/docs.js';
import { DIST } from '../../support/paths.js';
import {
  card,
  figure,
  FRONT,
  labelled,
  MIDDLE,
  picked,
  pixelAt,
  shows,
  SQUARE,
} from '../author-support.js';
import {
  assertClose,
  call,
  click,
  drag,
  events,
  frames,
  nextEvent,
  ready,
  set,
  until,
  useBrowser,
} from '../harness.js';

/** Every key of the format. */
const STORED = `{
  "cubes": [
    { "position": [-6, 0, 1], "color": "#f00", "label": "Plain" },
    { "position": [0, 5, 2], "rotation": [0, 1, 0, 1], "scale": [2, 1, 1] },
    { "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 6,0,1,1], "name": "mine" },
    { "position": [0, -5, 1], "scale": 1, "pickable": false, "color": "blue" }
  ],
  "meshes": [
    { "positions": [-1,-1,0, 0,1,0, 1,-1,0], "side": "front", "color": "lime", "label": "Sail" },
    { "positions": [-1,-1,0, 0,1,0, 1,-1,0], "indices": [2, 1, 0], "pickable": true, "count": 2,
      "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,-5,0,1],
      "matrices": [1,0,0,0, 0,1,0,0, 0,0,1,0, -6,0,0,1,  1,0,0,0, 0,1,0,0, 0,0,1,0, 6,0,0,1] }
  ],
  "camera": { "position": [0, 0, -10], "target": [0, 0, 0], "fov": 90 }
}`;

const STORED_HITS = [
  [[-6, 0], 'cube 0'],
  [[0, 5], 'cube 1'],
  [[6, 0], 'cube 2'],
  [[0, -5], null],
  [[0, 0], 'mesh 0'],
  [[6, -5], 'mesh 1 1'],
];

const ONE = { cubes: [{ position: [0, 0, 0] }], camera: FRONT };

describe('the scene attribute', () => {
  const site = useBrowser({ reuse: true, mounts: { '/raypick/': DIST } });
  const open = async (scene, attributes) => ready(await site.open(figure(scene, attributes)));
  const SMALL_WINDOW = { viewport: { width: 400, height: 300 } };

  it('opens a stored scene as it always has, from a tag and from a link', async () => {
    const query = new URLSearchParams({ seed: 3, scene: STORED, controls: 'none' });
    for (const page of [
      await site.open(figure(JSON.parse(STORED), 'cubes="5" controls="none"')),
      await site.visit(`embed.html?${query}`, SMALL_WINDOW),
    ]) {
      const element = await ready(page);
      for (const [[x, y], expected] of STORED_HITS) {
        const hit = await call(element, 'pick', ...Object.values(pixelAt(x, y)));
        assert.equal(hit && [hit.kind, hit.id, hit.instance].join(' ').trim(), expected);
        if (hit) assertClose(hit.point, [x, y, 0]);
      }
      await shows(element, pixelAt(-6, -0.5), 'red');
      await shows(element, pixelAt(0, -0.5), 'green');
      await shows(element, pixelAt(0, -5), 'blue');
      await labelled(element, ['Plain', 'Sail']);
    }
  });

  it('frames a scene with no camera as it always has', async () => {
    const element = await open({ cubes: [{ position: [1, 2, 3], scale: [2, 1, 2] }] });
    const { camera } = await call(element, 'snapshot');
    // 3.2 radii from the middle, toward (4, 4.8, −11.4).
    const toward = [4, 4.8, -11.4].map((part) => (3.2 * 3 * part) / Math.hypot(4, 4.8, 11.4));
    assertClose(camera.split(',').map(Number), [
      1 + toward[0],
      2 + toward[1],
      3 + toward[2],
      1,
      2,
      3,
    ]);
  });

  it('travels in snapshot() and a copied link, with the camera and the pick', async () => {
    const label = 'Why? A&B #1 100% ＆＝？+';
    const scene = { meshes: [{ ...SQUARE, label }] };
    const first = await open(scene, 'controls="card camera"');
    await drag(first, { x: 300, y: 200 }, { x: 320, y: 210 });
    await click(first, { x: 210, y: 160 });
    const snapshot = await call(first, 'snapshot');
    assert.deepEqual(
      [snapshot.scene, snapshot.controls, snapshot.seed],
      [JSON.stringify(scene), 'card camera', undefined],
    );

    const page = await site.visit(`index.html?${new URLSearchParams(snapshot)}`, {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await ready(page);
    await page.getByRole('button', { name: 'Copy link' }).click();
    const link = await until(page, () => page.evaluate(() => navigator.clipboard.readText()));
    const opened = await ready(await site.visit(link));
    assertClose((await picked(opened)).point, (await picked(first)).point);
    assert.ok((await card(opened)).startsWith(label));
    assert.equal((await call(opened, 'snapshot')).camera, snapshot.camera);

    await opened.page().getByRole('button', { name: 'Shuffle' }).click();
    assert.equal((await call(opened, 'snapshot')).cubes, '30');
  });

  it('is live: the pick and the reader’s camera stay, and without it the field is back', async () => {
    const element = await open(ONE, 'seed="7" paused');
    const { hit } = await click(element, MIDDLE);
    await drag(element, { x: 300, y: 200 }, { x: 320, y: 200 });
    const { camera } = await call(element, 'snapshot');
    await element.evaluate((node, scene) => {
      node.scene = { ...scene, cubes: [{ position: new Float32Array([0, 3, 0]) }] };
      node.seed = 8;
    }, ONE);
    assertClose((await call(element, 'pickRay', [0, 9, 0], [0, -1, 0])).point, [0, 4, 0]);
    assert.deepEqual(
      [await picked(element), (await call(element, 'snapshot')).camera],
      [hit, camera],
    );

    for (let i = 0; i < 2; i++) {
      await set(element, { scene: { meshes: [{ ...SQUARE, label: `${i}` }] } });
      const { kind, id } = await call(element, 'pick', 200, 150);
      assert.deepEqual([kind, id, await picked(element)], ['mesh', 0, null]);
    }
    await set(element, { scene: null });
    const { scene, lens, seed } = await call(element, 'snapshot');
    assert.deepEqual([scene, lens, seed], [undefined, undefined, '8']);
    assert.equal((await call(element, 'explain', 200, 150)).search.cubes, 30);
  });

  it('refuses a bad scene, names the place, and keeps the last good one', async () => {
    const element = await open(ONE);
    const page = element.page();
    const cubes = [{ position: [5, 5, 5] }];
    for (const [expected, scene] of [
      [/position 27/, '{"cubes": [{"position": [0 0 0]}]}'],
      [/scene must be an object/, '[]'],
      [/scene must be an object/, 'null'],
      [/scene.cube is not a known key/, { cube: [] }],
      [
        /cubes\[1\].color must be a CSS colour/,
        { cubes: [...cubes, { position: [0, 0, 0], color: 'redd' }] },
      ],
      [/cubes\[0\].position must be/, { cubes: [{ position: [0, 0] }] }],
      [
        /meshes\[1\].indices\[2\] must be/,
        { cubes, meshes: [SQUARE, { ...SQUARE, indices: [0, 1, 9] }] },
      ],
      [/meshes must be an array/, { cubes, meshes: SQUARE }],
      [/camera.fov must be/, { cubes, camera: { fov: 0 } }],
      [/limit is 1,000,000/, JSON.stringify({ cubes }).padEnd(1_000_001)],
    ]) {
      const { message } = await nextEvent(page, 'error', () => set(element, { scene }));
      assert.match(message, expected);
      assert.ok(message.length < 300);
      assertClose((await call(element, 'pick', 200, 150)).point, [0, 0, -1]);
      assert.equal((await call(element, 'snapshot')).scene, JSON.stringify(ONE));
    }
    const { length } = await events(page, 'error');
    await set(element, { scene: JSON.stringify({ cubes }).padEnd(1_000_000) });
    await set(element, { scene: '{“cubes”: [{“position”: [0, 0, 0], “label”: “Curly”}]}' });
    await labelled(element, ['Curly']);
    assert.equal((await events(page, 'error')).length, length);
  });

  it('tells the reader of a link with a bad scene, and shows the field', async () => {
    const scene = JSON.stringify({ cubes: [{ position: [0, 0, 0], color: '<b>' }] });
    const page = await site.visit(`embed.html?paused&scene=${encodeURIComponent(scene)}`);
    await page.getByText(/cubes\[0\].color must be a CSS colour.*"<b>"/).waitFor();
    assert.equal((await call(await ready(page), 'snapshot')).cubes, '30');
  });

  it('works in the docs’ tag and script', async () => {
    const paste = (heading) => site.open(codeBlock('docs/scenes.md', heading), { head: '' });
    await labelled(await ready(await paste('The scene attribute')), ['Box', 'Sail']);

    const element = await ready(await paste('Edits'));
    const heights = new Set();
    await until(element.page(), async () => {
      const hit = await call(element, 'pickRay', [-2, 9, 0], [0, -1, 0]);
      return hit && heights.add(hit.point[1]).size > 2;
    });
    await labelled(element, ['Bouncing', 'Still']);
  });

  it('works in the docs’ iframe, whose messages reach all that is new', async () => {
    const page = await site.open(codeBlock('docs/scenes.md', 'In an iframe'), {
      head: '',
      init: () => {
        window.messages = [];
        addEventListener('message', ({ data }) => window.messages.push(data));
      },
    });
    const heard = (key) =>
      until(page, () =>
        page.evaluate((it) => window.messages.find(({ type, id }) => (id ?? type) === it), key),
      );
    let lastId = 0;
    const ask = async (method, ...args) => {
      const message = { type: 'raypick:call', id: ++lastId, method, args };
      await page.evaluate((data) => window.frames[0].postMessage(data, '*'), message);
      const { result, error } = await heard(lastId);
      return error?.message ?? result;
    };
    await heard('raypick:ready');
    const element = page.frameLocator('iframe').locator('ray-pick');
    await labelled(element, ['Box']);

    await ask('setAttribute', 'scene', ONE);
    assert.equal(await ask('addMesh', { ...SQUARE, color: 'red' }), 0);
    await ask('removeCube', 0);
    const { x, y } = await ask('project', [0, 0, 0]);
    const { origin, direction } = await ask('rayAt', x, y);
    assert.equal((await ask('pickRay', origin, direction)).kind, 'mesh');
    assert.deepEqual((await ask('pickRegion', [0, 0, 900, 900])).meshes, [{ id: 0, instance: 0 }]);
    await ask('setPick', x, y);
    assert.equal((await ask('picked')).kind, 'mesh');
    await ask('clearPick');
    assert.equal(await ask('picked'), null);
    assert.match(await ask('setAttribute', 'scene', { cubes: [{}] }), /cubes\[0\].position/);
    await ask('setAttribute', 'theme', 'dark');
    assert.equal(await element.evaluate(() => document.documentElement.style.colorScheme), 'dark');

    await until(page, async () => {
      await frames(page);
      await drag(element, { x: 100, y: 200 }, { x: 140, y: 200 });
      return page.evaluate(() =>
        window.messages.some(({ type }) => type === 'raypick:camerachange'),
      );
    });
    assert.deepEqual((await heard('raypick:camerachange')).target, [0, 0, 0]);
  });
});
