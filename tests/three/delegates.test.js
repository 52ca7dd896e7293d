// Lines, points, sprites and objects with a raycast of their own.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertClose } from '../library/support/expect.js';
import { raycasterAt, summary } from './support/reference.js';
import { kit, T, VIEWPORT } from './support/stage.js';
import { NEWEST, VERSIONS } from './support/versions.js';

const UPRIGHT = [0, -2, 0, 0, 2, 0];

for (const version of VERSIONS) {
  const { THREE } = version;
  const { box, geometryOf, placed, plane, stage, triangles } = kit(version);
  const line = (numbers = UPRIGHT, Type = THREE.Line) => new Type(geometryOf(numbers));
  const points = (numbers = [0, 0, 0]) =>
    new THREE.Points(
      geometryOf(numbers),
      new THREE.PointsMaterial({ size: 10, sizeAttenuation: false }),
    );
  const sprite = () => new THREE.Sprite();
  const objectsOf = (found) => found.map(({ object }) => object);

  describe(version.name, () => {
    for (const [name, make] of Object.entries({ Line: line, Points: points, Sprite: sprite })) {
      test(`${name}: alone, it gives what a Raycaster gives`, async () => {
        const object = make();
        const { picker, camera } = await stage([object]);
        const distances = [400, 410, 425, 440].map((x) => {
          const raycaster = raycasterAt(THREE, camera, VIEWPORT, x, 300);
          const [expected] = raycaster.intersectObject(object);
          for (const hit of [
            picker.pick(x, 300),
            picker.pickAll(x, 300)[0],
            picker.raycast(raycaster),
          ]) {
            assertClose([summary(hit), hit?.index], [summary(expected), expected?.index]);
          }
          return expected?.distance;
        });
        assertClose([distances[0], distances[3]], [10, undefined]);
      });

      test(`${name}: merged by distance, hidden, clipped and filtered like a mesh`, async () => {
        const [object, front, back] = [make(), box(3), box(-3)];
        const { picker, distance } = await stage([object, front, back]);
        assert.deepEqual(objectsOf(picker.pickAll(400, 300)), [front, object, back]);
        front.visible = false;
        assert.equal(distance(), 10);
        assert.equal(distance(400, 300, { filter: (other) => other !== object }), 12);
        assert.equal(distance(400, 300, { accept: (hit) => hit.distance > 11 }), 12);
        assert.equal(distance(400, 300, { clip: [plane(0, 0, -1, -1)] }), 12);
        for (const [target, change] of [
          [object, { visible: false }],
          [object.layers, { mask: 2 }],
          [object.material, { visible: false }],
          [object.material, { clippingPlanes: [plane(0, 0, -1, -1)] }],
          [object.position, { z: 9.95 }],
        ]) {
          const before = Object.keys(change).map((key) => [key, target[key]]);
          Object.assign(target, change);
          assert.equal(distance(), 12, Object.keys(change)[0]);
          Object.assign(target, Object.fromEntries(before));
          assert.equal(distance(), 10);
        }
      });

      test(`${name}: behind an orthographic camera, and outside the viewport`, async () => {
        const camera = new THREE.OrthographicCamera(-4, 4, 3, -3, -5, 20);
        const { distance, picker } = await stage([placed(make(), 0, 0, 12)], { camera });
        assert.equal(distance(), -2);
        camera.position.x = 4;
        assert.deepEqual([distance(0, 300), picker.pick(-0.5, 300)], [-2, null]);
      });

      test(`${name}: in regions, wherever it has moved`, async () => {
        const object = make();
        const { picker, scene } = await stage([object]);
        const inside = (xy, options) => (picker.update(), picker.pickRegion(xy, options).length);
        assert.equal(inside([399, 299, 401, 301]), 1);
        assert.equal(inside([416, 0, 800, 600]), 0);
        assert.equal(inside([380, 230, 420, 370], { contained: true }), 1);
        assert.equal(inside([399, 299, 401, 301], { contained: true }), name === 'Points' ? 1 : 0);
        object.position.x = 4;
        assert.deepEqual([inside([399, 299, 401, 301]), inside([519, 299, 521, 301])], [0, 1]);
        scene.remove(object);
        assert.equal(inside([0, 0, 800, 600]), 0);
      });
    }

    test("a line's threshold never hides what is drawn", async () => {
      const [thin, solid] = [line(), box(-3)];
      const { picker, camera } = await stage([thin, solid]);
      assert.equal(picker.pick(400.9, 300).object, thin);
      assert.equal(picker.pick(410, 300).object, solid);
      assert.deepEqual(objectsOf(picker.pickAll(410, 300)), [solid]);
      assertClose(picker.pick(410, 250), { object: { id: thin.id }, offset: 9 }, 1e-3);
      assert.equal(picker.raycast(raycasterAt(THREE, camera, VIEWPORT, 410, 300)).object, thin);

      picker.params.Line.threshold = 0;
      assert.equal(picker.pick(410, 250), null);
      assert.equal(picker.pick(410, 250, { radius: 8 }), null);
      assert.equal(picker.pick(410, 250, { radius: 10 }).object, thin);
      thin.material.linewidth = 22;
      assert.equal(picker.pick(410, 300).object, thin);
    });

    test('radius reaches points and sprites', async () => {
      const { picker } = await stage([points(), placed(sprite(), 4, 0, 0)]);
      picker.params.Points.threshold = 0;
      assertClose(picker.pick(410, 300, { radius: 6 }), { index: 0, offset: 5 });
      assertClose(picker.pick(540, 300, { radius: 6 }), {
        offset: 5,
        point: { x: 4.5, y: 0, z: 0 },
      });
      assert.equal(picker.pick(540, 300, { radius: 4 }), null);
    });

    test('a line follows its vertices and morphs, and its geometry is left as it was', async () => {
      const object = line();
      const { geometry } = object;
      // As the first render does.
      geometry.computeBoundingSphere();
      const { distance, picker } = await stage([object]);
      assert.equal(distance(), 10);
      geometry.attributes.position.setX(0, 4).setX(1, 4).needsUpdate = true;
      assert.deepEqual([distance(), distance(520, 300)], [null, 10.77]);
      geometry.morphAttributes.position = [geometryOf(UPRIGHT).attributes.position];
      object.morphTargetInfluences = [1];
      assert.deepEqual([distance(), picker.pickRegion([390, 290, 410, 310]).length], [10, 1]);
      assert.deepEqual([geometry.boundingSphere.radius, geometry.drawRange.count], [2, Infinity]);
      geometry.setDrawRange(0, 1);
      assert.equal(distance(), null);
    });

    test('a region meets segments, and not the gaps between them', async () => {
      const corners = [-2, -2, 0, 2, -2, 0, 2, 2, 0, -2, 2, 0];
      const objects = [THREE.LineSegments, THREE.Line, THREE.LineLoop].map((Type) =>
        line(corners, Type),
      );
      const { picker } = await stage(objects);
      const around = (x, y) => objectsOf(picker.pickRegion([x - 2, y - 2, x + 2, y + 2]));
      assert.deepEqual(around(400, 360), objects);
      assert.deepEqual(around(460, 300), objects.slice(1));
      assert.deepEqual(around(340, 300), objects.slice(2));
      assert.deepEqual(around(400, 300), []);
    });

    test('a raycast of its own speaks for an object, until it is taken away', async () => {
      class Ball extends THREE.Object3D {
        raycast({ ray }, hits) {
          const point = ray.intersectSphere(
            new THREE.Sphere(this.position, 1),
            new THREE.Vector3(),
          );
          if (point) hits.push({ distance: point.distanceTo(ray.origin), point, object: this });
        }
      }
      const [ball, mesh] = [new Ball(), box(3)];
      const { distance, picker } = await stage([ball, mesh]);
      assert.equal(distance(), 6);
      mesh.raycast = () => {};
      assert.equal(distance(), 9);
      assert.deepEqual(objectsOf(picker.pickRegion([390, 290, 410, 310])), [ball, mesh]);
      assert.deepEqual(objectsOf(picker.pickRegion([420, 290, 430, 310])), [mesh]);
      delete mesh.raycast;
      assert.equal(distance(), 6);
    });

    test('a mesh under a projective matrix, as a ShadowMesh is', async () => {
      const mesh = Object.assign(triangles(T), { matrixAutoUpdate: false });
      mesh.matrix.multiplyScalar(2);
      mesh.matrixWorldNeedsUpdate = true;
      const { distance, picker } = await stage([mesh]);
      assert.deepEqual([distance(), picker.pickRegion([390, 290, 410, 310]).length], [10, 1]);
    });

    test("a Raycaster with no camera borrows the picker's for sprites", async () => {
      const { picker } = await stage([sprite()]);
      const raycaster = new THREE.Raycaster(
        new THREE.Vector3(0, 0, 5),
        new THREE.Vector3(0, 0, -1),
      );
      assert.deepEqual([picker.raycast(raycaster).distance, raycaster.camera], [5, null]);
      raycaster.far = 4;
      assert.equal(picker.raycast(raycaster), null);
    });
  });
}

test("the addons' wide lines", async () => {
  const addon = async (name) =>
    (await import(`${NEWEST.folder}/examples/jsm/lines/${name}.js`))[name];
  const [Line2, LineGeometry, LineMaterial] = await Promise.all(
    ['Line2', 'LineGeometry', 'LineMaterial'].map(addon),
  );
  const wide = new Line2(
    new LineGeometry().setPositions([4, -2, 0, 4, 2, 0]),
    new LineMaterial({ linewidth: 10 }),
  );
  wide.material.resolution.set(800, 600);
  const { picker } = await kit(NEWEST).stage([wide]);
  assert.deepEqual([picker.pick(524, 300)?.object, picker.pick(526, 300)], [wide, null]);
  assert.equal(picker.pickRegion([510, 290, 530, 310]).length, 1);
  assert.equal(picker.pickRegion([350, 250, 450, 350]).length, 0);
});
