// Lines, points, sprites and objects with a raycast of their own.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertClose } from '../library/support/expect.js';
import { haveSameShape } from '../support/heap.js';
import { raycasterAt, summary } from './support/reference.js';
import { kit, T, VIEWPORT } from './support/stage.js';
import { VERSIONS } from './support/versions.js';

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
        picker.params.Line.threshold = picker.params.Points.threshold = 1;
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
      picker.params.Line.threshold = 1;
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
      picker.update();
      assert.equal(picker.pick(410, 300).object, thin);
    });

    test("a sprite's centre, and whether it or a point shrinks, may change", async () => {
      const [object, dot] = [sprite(), placed(points(), -8, 0, 0)];
      const { distance } = await stage([object, dot]);
      const found = () => [430, 600, 260].map((x) => distance(x, 300) !== null);
      assert.deepEqual(found(), [false, false, false]);
      object.center.x = -0.5;
      assert.deepEqual(found(), [true, false, false]);
      object.material.sizeAttenuation = false;
      dot.material.sizeAttenuation = true;
      assert.deepEqual(found(), [false, true, true]);
    });

    test('a sprite that does not shrink is selected by its edge', async () => {
      const object = sprite();
      object.material.sizeAttenuation = false;
      const { picker } = await stage([object]);
      const count = (left) => picker.pickRegion([left, 290, 600, 310]).length;
      assert.deepEqual([count(545), count(555)], [1, 0]);
    });

    test('radius reaches points and sprites', async () => {
      const { picker } = await stage([points(), placed(sprite(), 4, 0, 0)]);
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

    for (const [name, make] of Object.entries({ line, points: () => points(UPRIGHT) })) {
      test(`${name}: picked where it is drawn, however it is scaled`, async () => {
        const object = make();
        const { picker, camera, scene } = await stage([object]);
        const half = name === 'line' ? 1 : 5;
        const scales = [
          [1, 1, 0],
          [0, 1, 0],
          [1e-3, 1, 50],
          [100, 1, 1e-3],
          [-1, 1, 7],
        ];
        for (const scaled of [object, scene]) {
          for (const scale of scales) {
            scaled.scale.fromArray(scale);
            picker.update();
            const at = (dx, radius) => picker.pick(400 + dx, 240, { radius });
            assertClose([at(half - 0.1, 0)?.object.id, at(half + 0.1, 0)], [object.id, null]);
            assertClose([at(half + 6, 7)?.offset, at(half + 6, 5)], [6, null], 0.05);
            const raycaster = raycasterAt(THREE, camera, VIEWPORT, 400, 240);
            assertClose(picker.raycast(raycaster)?.distance, Math.hypot(10, 2), 1e-3);
          }
          scaled.scale.setScalar(1);
        }
      });

      test(`${name}: a flattened one follows its matrix and its vertices`, async () => {
        const object = make();
        object.scale.z = 0;
        const { distance } = await stage([object]);
        assert.equal(distance(400, 240), 10.198);
        object.position.x = 4;
        assert.deepEqual([distance(400, 240), distance(520, 240)], [null, 10.954]);
        object.geometry.attributes.position.setX(0, -8).setX(1, -8).needsUpdate = true;
        assert.deepEqual([distance(280, 240), distance(520, 240)], [10.954, null]);
      });

      test(`${name}: a vertex that is not finite takes only itself away`, async (t) => {
        const complaints = t.mock.method(console, 'error');
        for (const bad of [NaN, Infinity]) {
          const object = make();
          object.geometry = geometryOf([...UPRIGHT, bad, 0, 0]);
          const { picker, distance } = await stage([object]);
          assert.deepEqual([distance(400, 360), distance(500, 300)], [10.198, null]);
          assert.equal(picker.pickRegion([390, 350, 410, 370]).length, 1);
        }
        assert.equal(complaints.mock.callCount(), 0);
      });

      test(`${name}: positions of two numbers lie at z = 0`, async () => {
        const object = make();
        object.geometry.setAttribute(
          'position',
          new THREE.Float32BufferAttribute([4, -2, 4, 2], 2),
        );
        const { distance } = await stage([object]);
        assert.deepEqual([distance(520, 360), distance(520, 240)], [10.954, 10.954]);
      });

      test(`${name}: it stays pickable when its arrays are let go after the upload`, async () => {
        const object = make();
        const { index, attributes } = object.geometry.setIndex([1, 0]);
        const { picker, distance } = await stage([object]);
        index.array = attributes.position.array = null;
        assert.equal(distance(400, 240), 10.198);
        assert.equal(picker.pickRegion([390, 230, 410, 250]).length, 1);
      });
    }

    test("a pick leaves V8's shapes of the user's objects as they were", async () => {
      const all = () => {
        const objects = [line(), points(), sprite()];
        return [new THREE.Raycaster(), objects[0].geometry, objects[1].geometry, ...objects];
      };
      const [asked, untouched] = [all(), all()];
      const { picker, distance } = await stage(asked.slice(3));
      assert.equal(distance(), 10);
      asked[0].ray.origin.z = 5;
      assert.equal(picker.raycast(asked[0]).distance, 5);
      // Adding them gives them a parent, as it does the others.
      new THREE.Scene().add(...untouched.slice(3));
      assert.deepEqual(
        asked.filter((object, at) => !haveSameShape(object, untouched[at])),
        [],
      );
    });

    test('a sprite shows its front to the camera, unless the projection mirrors it', async () => {
      const object = sprite();
      const { camera, picker, distance } = await stage([object]);
      const sides = () =>
        [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide].map((side) => {
          object.material.side = side;
          return [distance(), picker.pickRegion([390, 290, 410, 310]).length];
        });
      const [hit, missed] = [
        [10, 1],
        [null, 0],
      ];
      assert.deepEqual(sides(), [hit, missed, hit]);
      object.scale.x = -1;
      assert.deepEqual(sides(), [hit, missed, hit]);
      Object.assign(camera, { aspect: -4 / 3 }).updateProjectionMatrix();
      assert.deepEqual(sides(), [missed, hit, hit]);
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
      mesh.raycast = null;
      assert.equal(distance(), 9);
      delete mesh.raycast;
      assert.equal(distance(), 6);
    });

    test('a mesh under a matrix that is not affine', async () => {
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
