// The code that the article prints: the picker to copy, and the excerpts of the C++.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { createPicker } from 'raypick';
import { Euler, Matrix4, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { seededRandom } from '../library/support/random.js';
import { DIST, ROOT } from '../support/paths.js';
import { assertShown, numbersIn, through, unit } from './support.js';

const PAGE = readFileSync(join(DIST, 'tutorial.html'), 'utf8');
const ENTITIES = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&#x27;': "'" };

const plain = (html) => html.replace(/<[^>]+>/g, '').replace(/&[#\w]+;/g, (name) => ENTITIES[name]);
const BLOCKS = [...PAGE.matchAll(/<figcaption><span>(.*?)<.*?<code>(.*?)<\/code>/gs)].map(
  ([, file, html]) => ({ file, code: plain(html) }),
);
const { code: LISTING } = BLOCKS.find(({ file }) => file === 'picker.js');
const { pick } = await import(`data:text/javascript,${encodeURIComponent(LISTING)}`);

const { between } = seededRandom(20240607);
const vector = (size) => new Vector3(...[0, 1, 2].map(() => between(-size, size)));

/** Turned, stretched, and as often as not mirrored. */
function randomCube() {
  const rotation = new Quaternion().setFromEuler(new Euler(...vector(3)));
  return new Matrix4().compose(vector(5), rotation, vector(2.5)).elements;
}

/** three.js's matrices. Negating view space's z in both of them makes the pair left-handed. */
function matricesOf(camera, handedness) {
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const flip = new Matrix4().makeScale(1, 1, handedness === 'left' ? -1 : 1);
  return {
    view: camera.matrixWorldInverse.clone().premultiply(flip).elements,
    projection: camera.projectionMatrix.clone().multiply(flip).elements,
  };
}

describe('the article’s code', () => {
  for (const handedness of ['left', 'right']) {
    it(`the picker to copy agrees with the library, ${handedness}-handed`, async () => {
      const picker = await createPicker();
      const seen = { hits: 0, misses: 0 };
      for (let scene = 0; scene < 60; scene++) {
        const viewport = { x: 30, y: 20, width: between(200, 900), height: between(200, 900) };
        const [near, far] = [between(0.1, 3), between(6, 20)];
        const lens = new PerspectiveCamera(
          between(30, 100),
          viewport.width / viewport.height,
          near,
          far,
        );
        lens.position.copy(vector(7));
        const camera = matricesOf(lens, handedness);
        const cubes = [...Array.from({ length: 15 }, randomCube), Array(16).fill(0)];
        picker.setViewport(viewport);
        picker.setCamera(camera);
        picker.setCubes({ matrices: cubes.flat() });
        for (let i = 0; i < 100; i++) {
          const [x, y] = [between(0, viewport.width + 60), between(0, viewport.height + 40)];
          const theirs = pick(x, y, viewport, { ...camera, near, far }, cubes);
          const ours = picker.pick(x, y);
          assert.equal(theirs?.id, ours?.id, `scene ${scene} at ${x}, ${y}`);
          seen[ours ? 'hits' : 'misses']++;
          const values = (hit) => (hit ? [hit.distance, ...hit.point, ...hit.normal] : []);
          assertShown(values(theirs), values(ours), 7);
        }
      }
      picker.dispose();
      assert.ok(seen.hits > 1000 && seen.misses > 1000, JSON.stringify(seen));
    });
  }

  it('the picker to copy takes a ray along an axis, from outside and from inside', () => {
    const lens = new PerspectiveCamera(90, 1, 0.1, 100);
    const cubes = [new Matrix4().makeTranslation(3, 0, 0).elements, new Matrix4().elements];
    const from = (z) => {
      lens.position.set(0, 0, z);
      const camera = { ...matricesOf(lens, 'right'), near: 0.1, far: 100 };
      const { id, distance, normal } = pick(
        50,
        50,
        { x: 0, y: 0, width: 100, height: 100 },
        camera,
        cubes,
      );
      return [id, distance, ...normal];
    };
    assertShown(from(10), [1, 9, 0, 0, 1], 9);
    assertShown(from(0.5), [1, 1.5, 0, 0, -1], 9);
  });

  it('the worked example is what the picker to copy finds in the scene that the text states', () => {
    const text = plain(PAGE).replaceAll('\u00a0', ' ');
    for (const stated of ['800 × 600', '(3, 2, −4)', '60°', '(460, 240)']) {
      assert.ok(text.split(stated).length > 2, `both languages say ${stated}`);
    }
    const cells = [
      ...PAGE.match(/<table class="example">.*?<\/table>/s)[0].matchAll(/<td.*?>(.*?)</g),
    ];
    const column = (side) =>
      cells.filter((_, i) => i % 2 === side).flatMap(([, cell]) => numbersIn(cell));
    const viewport = { x: 0, y: 0, width: 800, height: 600 };
    const lens = new PerspectiveCamera(60, 4 / 3, 0.1, 100);
    lens.position.set(3, 2, -4);
    const camera = { ...matricesOf(lens, 'right'), near: 0.1, far: 100 };
    const [vx, vy] = through([460, 240], [800, 600], 60);
    // From the same place, a left-handed camera sees the mirror image.
    for (const [side, x, ahead] of [
      [0, 800 - 460, 1],
      [1, 460, -1],
    ]) {
      const hit = pick(x, 240, viewport, camera, [new Matrix4().elements]);
      const direction = unit(new Vector3(...hit.point).sub(lens.position).toArray());
      const steps = [0.15, 0.2, 0.75 * Math.sqrt(3), Math.sqrt(3), vx, vy, ahead, ...direction];
      assertShown(column(side), [...steps, hit.distance, ...hit.point, ...hit.normal], 3);
    }
  });

  it('every excerpt is a few lines of the file that it names', () => {
    const excerpts = BLOCKS.filter(({ file }) => file.startsWith('src/pick/'));
    assert.equal(excerpts.length, 9);
    const squeezed = (code) => code.replace(/\s+/g, ' ').trim();
    for (const { file, code } of excerpts) {
      const source = squeezed(readFileSync(join(ROOT, file), 'utf8'));
      for (const part of code.split('// …')) assert.ok(source.includes(squeezed(part)), part);
      const { length } = code.trim().split('\n');
      assert.ok(length >= 4 && length <= 30, `${length} lines of ${file}`);
      assert.doesNotMatch(code, /NOLINT|snippet/);
    }
  });
});
