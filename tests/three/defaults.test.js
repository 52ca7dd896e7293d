// What a scene picker does when it is told nothing more, and with objects that it cannot take in.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertClose } from '../library/support/expect.js';
import { kit, T } from './support/stage.js';
import { VERSIONS } from './support/versions.js';

const WHOLE = [0, 0, 800, 600];

for (const version of VERSIONS) {
  const { THREE } = version;
  const { box, geometryOf, material, placed, plane, stage, triangles } = kit(version);
  const square = (size, settings) =>
    new THREE.Mesh(new THREE.PlaneGeometry(size, size), material(settings));
  const cloud = (numbers, settings) =>
    new THREE.Points(
      geometryOf(numbers),
      new THREE.PointsMaterial({ size: 20, sizeAttenuation: false, ...settings }),
    );

  describe(version.name, () => {
    test('the sky beside a helper is nothing, and so is a pointer at infinity', async () => {
      const { picker, distance } = await stage([box(0, {}, 0.1), new THREE.AxesHelper()]);
      assert.deepEqual([distance(420, 300), distance(420, 280)], [10.022, null]);
      assert.deepEqual(
        [picker.pick(Infinity, Infinity), picker.pickAll(400, -Infinity)],
        [null, []],
      );
    });

    test('filter and accept pass over whatever they give nothing for', async () => {
      const [wall, button] = [box(3), box()];
      button.userData.pickable = true;
      const { picker } = await stage([wall, button]);
      const filter = (object) => object.userData.pickable;
      assert.equal(picker.pick(400, 300, { filter }).object, button);
      assert.equal(picker.pick(400, 300, { accept: (hit) => filter(hit.object) }).object, button);
      assert.equal(picker.pickRegion(WHOLE, { filter }).length, 1);
    });

    test("a cut-out's holes show what is behind, to every query along a ray", async () => {
      const map = new THREE.DataTexture(new Uint8Array([0, 0, 0, 255, 0, 0, 0, 0]), 2, 1);
      const leaf = square(2, { map, alphaTest: 0.5 });
      const { picker, distance } = await stage([leaf, placed(square(9), 0, 0, -2)]);
      const isLeaf = () => [380, 420].map((x) => distance(x, 300) < 11);
      assert.deepEqual(isLeaf(), [true, false]);
      assert.equal(picker.pickAll(420, 300).length, 1);
      assert.equal(picker.raycast(new THREE.Raycaster(new THREE.Vector3(0.5, 0, 1))).distance, 3);
      map.image.data.set([0, 255, 0, 0, 0, 0, 0, 255]);
      map.needsUpdate = true;
      assert.deepEqual(isLeaf(), [false, true]);
      Object.assign(leaf.material, { map: null, alphaMap: map });
      assert.deepEqual(isLeaf(), [true, false]);
      leaf.material.alphaMap = new THREE.CompressedTexture([], 4, 4);
      assert.deepEqual(isLeaf(), [true, true]);
    });

    const BAD = {
      'on the GPU alone': (mesh) => (mesh.geometry.attributes.position.array = null),
      'GPU alone': ({ geometry: { index } }) =>
        structuredClone(index.array, { transfer: [index.array.buffer] }),
      'too far away': (mesh) => (mesh.position.x = 2e15),
      'more than 4,000,000': ({ geometry }) =>
        geometry.setIndex(new THREE.BufferAttribute(new Uint8Array(12_000_003), 1)),
      '64 clipping planes': (mesh) =>
        (mesh.material.clippingPlanes = Array(65).fill(plane(0, 0, 1, 0))),
    };
    for (const [reason, spoil] of Object.entries(BAD)) {
      test(`an object is named once, and the rest is picked: ${reason}`, async (t) => {
        const warnings = t.mock.method(console, 'warn', () => {});
        const errors = [];
        const bad = Object.assign(box(3), { name: 'terrain' });
        spoil(bad);
        for (const onError of [
          undefined,
          (error, object) => errors.push([error.message, object]),
        ]) {
          const { distance, picker } = await stage([bad, box()], { onError });
          assert.deepEqual([distance(), distance(), picker.pickRegion(WHOLE).length], [9, 9, 1]);
        }
        const [[message]] = warnings.mock.calls.map((call) => call.arguments);
        assert.match(message, new RegExp(`^The Mesh "terrain" cannot be picked.*${reason}`));
        assert.deepEqual([errors, warnings.mock.callCount()], [[[message, bad]], 1]);
      });
    }

    test('an attribute with no vertices is no fault', async () => {
      const { distance } = await stage([triangles([]), box()], { onError: assert.fail });
      assert.equal(distance(), 9);
    });

    test('an instance that is not affine is named, and picked again once it is mended', async () => {
      const mesh = new THREE.InstancedMesh(geometryOf(T), material(), 1);
      const errors = [];
      const { distance } = await stage([mesh, box(-2)], { onError: (error) => errors.push(error) });
      for (const [w, expected] of [
        [2, 11],
        [1, 10],
      ]) {
        mesh.instanceMatrix.array[15] = w;
        mesh.instanceMatrix.needsUpdate = true;
        assert.deepEqual([distance(), distance(), errors.length], [expected, expected, 1]);
      }
    });

    test('arrays may be released after an update, whether or not a query has come by', async () => {
      for (const picksFirst of [false, true]) {
        const mesh = new THREE.InstancedMesh(box().geometry, material(), 1);
        const { distance } = await stage([mesh], { onError: assert.fail });
        mesh.instanceMatrix.array = null;
        if (picksFirst) distance();
        for (const attribute of [mesh.geometry.index, ...Object.values(mesh.geometry.attributes)])
          attribute.array = null;
        mesh.material.visible = false;
        assert.equal(distance(), null);
        mesh.material.visible = true;
        assert.equal(distance(), 9);
      }
    });

    test("an interleaved attribute's data may be replaced", async () => {
      const buffer = (z) =>
        new THREE.InterleavedBuffer(new Float32Array(T.map((n, i) => (i % 3 === 2 ? z : n))), 3);
      const position = new THREE.InterleavedBufferAttribute(buffer(0), 3, 0);
      const { distance } = await stage([
        new THREE.Mesh(new THREE.BufferGeometry().setAttribute('position', position)),
      ]);
      assert.equal(distance(), 10);
      position.data = buffer(2);
      assert.equal(distance(), 8);
    });

    test('a camera whose matrices are set by hand is read, and left alone', async () => {
      const camera = new THREE.PerspectiveCamera(90, 4 / 3);
      camera.matrixAutoUpdate = camera.matrixWorldAutoUpdate = false;
      camera.matrixWorldInverse.makeTranslation(0, 0, -7);
      const { distance } = await stage([box()], { camera });
      assert.deepEqual([distance(), camera.matrixWorldInverse.elements[14]], [6, -7]);

      const rigged = new THREE.PerspectiveCamera(90, 4 / 3);
      const rig = new THREE.Camera().translateZ(2).add(rigged);
      assert.equal((await stage([box()], { camera: rigged })).distance(), 11);
      for (const matrix of [rigged.matrixWorld, rig.matrixWorldInverse])
        assert.deepEqual(matrix, new THREE.Matrix4());
    });

    test('projection and view in one matrix', async () => {
      const real = placed(new THREE.PerspectiveCamera(90, 4 / 3), 1, 2, -10);
      real.lookAt(0, 0, 0);
      real.updateMatrixWorld();
      const camera = Object.assign(new THREE.Camera(), { matrixAutoUpdate: false });
      camera.projectionMatrix.multiplyMatrices(real.projectionMatrix, real.matrixWorldInverse);
      const { picker } = await stage([box(0, {}, 4), cloud([-4, 0, 0])], { camera });
      assertClose(picker.pick(400, 300).point, { x: 0.2, y: 0.4, z: -2 }, 1e-6);
      const { x, y } = new THREE.Vector3(-4, 0, 0).project(real);
      assert.equal(picker.pick(409 + 400 * x, 300 - 300 * y).index, 0);
    });

    test('a sprite stays in its place under a scaled rig', async () => {
      const sprite = new THREE.Sprite();
      const { scene, camera, distance } = await stage([sprite, placed(square(9), 0, 0, -2)]);
      scene
        .add(new THREE.Group().add(placed(camera, 0, 0, 5)))
        .children.at(-1)
        .scale.setScalar(2);
      assert.equal(distance(), 10);
    });

    test('of two points the one that is less deep wins, and of level ones the last', async () => {
      const { picker } = await stage([cloud([8.2, 0, 0.1, 8, 0, 0, 0, 0, 0, 0.1, 0, 0])]);
      assert.deepEqual([picker.pick(644.5, 300.5).index, picker.pick(400, 300).index], [0, 3]);
    });

    test('a point far from the origin is selected by its centre', async () => {
      for (const far of [4e6, 1e9]) {
        const point = placed(cloud([0, 0, 0]), far, 0.75 * far, far);
        const { picker, camera } = await stage([point]);
        camera.position.copy(point.position).z += 2;
        picker.update();
        const count = (left) => picker.pickRegion([left, 290, 450, 310]).length;
        assert.deepEqual([count(399), count(402.6)], [1, 0]);
      }
    });

    test("it follows the renderer's size, until it is given a viewport", async () => {
      const size = new THREE.Vector2(800, 600);
      const renderer = { domElement: {}, getSize: (target) => target.copy(size) };
      const { distance, picker } = await stage([triangles(T)], { renderer, viewport: undefined });
      assert.equal(distance(), 10);
      size.set(400, 300);
      assert.deepEqual([distance(200, 150), distance(390, 290)], [10, null]);
      // A style sheet stretches the canvas.
      Object.assign(renderer.domElement, { clientWidth: 200, clientHeight: 150 });
      assert.equal(distance(100, 75), 10);
      picker.setViewport({ width: 800, height: 600 });
      assert.equal(distance(), 10);
    });
  });
}
