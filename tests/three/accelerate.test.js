// An accelerated Raycaster against a stock one.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { collectGarbage } from '../support/heap.js';
import { count, SPIED } from './support/spy.js';
import { kit, T } from './support/stage.js';
import { NEWEST, OLDEST, VERSIONS } from './support/versions.js';
import { randomWorld } from './support/world.js';

/** Every field, to the last bit, with the object by its id. */
const fieldsOf = (hits) => hits.map((hit) => ({ ...hit, object: hit.object.id }));

async function pair({ THREE, accelerate }) {
  const [stock, quick] = [new THREE.Raycaster(), await accelerate(new THREE.Raycaster())];
  Object.assign(quick, { ray: stock.ray, layers: stock.layers, params: stock.params });
  stock.ray.origin.z = 10;
  /** Returns the hits, which must be the same. */
  function agree(objects, context, recursive) {
    for (const object of objects) object.updateMatrixWorld();
    Object.assign(quick, { near: stock.near, far: stock.far, camera: stock.camera });
    const hits = quick.intersectObjects(objects, recursive);
    assert.deepEqual(fieldsOf(hits), fieldsOf(stock.intersectObjects(objects, recursive)), context);
    return hits;
  }
  return { stock, quick, agree };
}

for (const [version, seeds] of [
  [NEWEST, [1, 2, 3, 4, 5]],
  [OLDEST, [6, 7, 8]],
]) {
  const { THREE, name } = version;
  test(`${name}: random scenes under unannounced edits, field by field`, async () => {
    const { stock, agree } = await pair(version);
    const kinds = new Set();
    for (const seed of seeds) {
      const { scene, camera, random, edit } = randomWorld(THREE, seed, {
        thin: true,
        instanceMorphs: true,
      });
      scene.add(new THREE.Sprite());
      camera.updateMatrixWorld();
      stock.camera = camera;
      for (let step = 0; step < 40; step++) {
        const context = `seed ${seed}, step ${step}: ${[edit(), edit()]}`;
        // r170 has stale bounds for the geometries of a batch.
        scene.traverse((object) =>
          object._geometryInfo?.forEach((info) => (info.boundingBox = info.boundingSphere = null)),
        );
        for (let n = random.choice([0, 2, 6]); n > 0; n--) {
          stock.ray.direction.fromArray(random.vector(1)).normalize();
          stock.ray.origin
            .fromArray(random.vector(3))
            .addScaledVector(stock.ray.direction, random.choice([0, -9]));
          stock.near = random.choice([0, 0, 5]);
          stock.far = random.choice([Infinity, 10]);
          stock.layers.mask = random.choice([1, 3, 3, 2]);
          stock.params.Line.threshold = random.choice([1, 0.1]);
          stock.params.Points.threshold = random.choice([1, 0.3]);
          const hits = random.chance(0.8)
            ? agree([scene], context)
            : agree(scene.children, context, false);
          for (const { object } of hits) kinds.add(object.constructor.name);
        }
      }
    }
    const all =
      'BatchedMesh InstancedMesh Line LineLoop LineSegments Mesh Points SkinnedMesh Sprite';
    assert.deepEqual([...kinds].sort(), all.split(' '));
  });
}

for (const version of VERSIONS) {
  const { THREE, accelerate } = version;
  const { box, geometryOf, material, skinned, translation } = kit(version);
  const ball = () =>
    new THREE.Mesh(new THREE.SphereGeometry(), material({ side: THREE.DoubleSide }));

  describe(version.name, () => {
    test('a ray through edges and corners, near the origin and far from it', async () => {
      const { stock, agree } = await pair(version);
      const mesh = ball();
      let most = 0;
      for (const far of [0, 5e6]) {
        for (let turn = 0; turn < 32; turn++) {
          mesh.position.x = stock.ray.origin.x = far;
          mesh.rotation.set((turn * Math.PI) / 8, (turn >> 3) * 0.3, 0);
          most = Math.max(most, agree([mesh], `turn ${turn}`).length);
        }
      }
      assert.ok(most > 2);
    });

    test('an own raycast is asked, may stop the walk, and may be taken away', async () => {
      const { agree, quick } = await pair(version);
      const [parent, child] = [ball(), box(3)];
      parent.add(child);
      const all = agree([parent]).length;
      parent.raycast = (raycaster, hits) => (
        hits.push({ distance: raycaster.near, object: parent }),
        false
      );
      assert.equal(agree([parent]).length, 1);
      delete parent.raycast;
      const into = [{ distance: 99 }];
      assert.equal(quick.intersectObject(parent, true, into), into);
      assert.deepEqual([into.length, into.at(-1).distance], [all + 1, 99]);
    });

    test('what the library cannot hold is left to three.js', async () => {
      const { agree, stock } = await pair(version);
      const [flat, projected, bare] = [ball(), ball(), ball()];
      flat.scale.z = 0;
      projected.matrixAutoUpdate = false;
      projected.matrix.multiplyScalar(2);
      projected.matrixWorldNeedsUpdate = true;
      bare.material = undefined;
      assert.ok(agree([flat, projected, bare, new THREE.Mesh()]).length > 0);
      stock.ray.origin.set(0.1, 0.2, 1e16);
      agree([ball()]);
    });

    test('firstHitOnly gives the nearest hit of each object or instance', async () => {
      const { quick, agree } = await pair(version);
      const instances = new THREE.InstancedMesh(ball().geometry, ball().material, 2);
      instances.setMatrixAt(1, translation(0, 0, -5));
      const objects = [instances, box(4, { side: THREE.DoubleSide })];
      const all = agree(objects);
      quick.firstHitOnly = true;
      const firsts = [6, 9, 14].map((at) => all.find(({ distance }) => distance > at - 1.1));
      assert.deepEqual(fieldsOf(quick.intersectObjects(objects)), fieldsOf(firsts));
    });

    test('it hits what has left a stale bounding sphere, which three.js misses', async () => {
      const { stock, quick } = await pair(version);
      const one = new THREE.InstancedMesh(geometryOf(T), material(), 1);
      const line = new THREE.Line(geometryOf([0, -1, 0, 0, 1, 0]));
      const buffer = (x) =>
        new THREE.InterleavedBuffer(
          Float32Array.from(T, (n, i) => (i % 3 ? n : n + x)),
          3,
        );
      const interleaved = new THREE.Mesh();
      interleaved.geometry.setAttribute(
        'position',
        new THREE.InterleavedBufferAttribute(buffer(0), 3, 0),
      );
      const shift = ({ geometry: { attributes } }) =>
        (attributes.position.applyMatrix4(translation(9, 0, 0)).needsUpdate = true);
      for (const [object, move] of [
        [box(), shift],
        [ball(), shift],
        [line, shift],
        [interleaved, ({ geometry }) => (geometry.attributes.position.data = buffer(9))],
        [skinned(), ({ skeleton }) => skeleton.bones[0].translateX(9).updateMatrixWorld()],
        [
          one,
          () => (one.setMatrixAt(0, translation(9, 0, 0)), (one.instanceMatrix.needsUpdate = true)),
        ],
      ]) {
        const found = () =>
          [stock, quick].map((raycaster) => raycaster.intersectObject(object).length > 0);
        stock.ray.origin.x = 0;
        assert.deepEqual(found(), [true, true]);
        move(object);
        stock.ray.origin.x = 9;
        assert.deepEqual(found(), [false, true], object.type);
      }
    });

    test('one raycaster changes, and only when the wasm has arrived', async (t) => {
      const before = Object.getOwnPropertyDescriptors(THREE.Raycaster.prototype);
      const warnings = t.mock.method(console, 'warn', () => {});
      for (const wasm of [undefined, new Uint8Array(4)]) {
        const raycaster = new THREE.Raycaster(new THREE.Vector3(0.1, 0.2, 9));
        const arriving = accelerate(raycaster, { wasm });
        assert.equal(raycaster.intersectObject(box())[0].distance, 8);
        assert.equal(await arriving, raycaster);
        assert.equal(raycaster.intersectObject(box())[0].distance, 8);
        assert.equal(Object.hasOwn(raycaster, 'intersectObject'), !wasm);
      }
      assert.match(
        warnings.mock.calls.map((call) => call.arguments).join(),
        /^raypick could not load/,
      );
      assert.deepEqual(Object.getOwnPropertyDescriptors(THREE.Raycaster.prototype), before);
      await assert.rejects(accelerate(new THREE.Ray()), /^TypeError: raycaster must be/);
      await assert.rejects(
        accelerate(new THREE.Raycaster(), { wasm: 1 }),
        /^TypeError: options\.wasm/,
      );
      await assert.rejects(accelerate(new THREE.Raycaster(), { wsam: '' }), /options\.wsam/);
    });
  });
}

describe('work', () => {
  const { THREE } = SPIED;
  const knot = () => new THREE.Mesh(new THREE.TorusKnotGeometry(1, 0.4, 200, 20));

  test('a miss asks nothing of the library, and a hit tests a few triangles of one tree', async (t) => {
    const [{ stock, quick }, other] = [await pair(SPIED), await pair(SPIED)];
    const mesh = knot();
    stock.ray.origin.x = 9;
    assert.equal((await count(() => quick.intersectObject(mesh))).calls, 0);
    stock.ray.origin.x = other.stock.ray.origin.x = 1.3;
    const tests = t.mock.method(THREE.Ray.prototype, 'intersectTriangle');
    const { built } = await count(() => {
      assert.ok(quick.intersectObject(mesh).length > 0);
      assert.ok(other.quick.intersectObject(mesh.clone()).length > 0);
    });
    assert.ok(built === 1 && tests.mock.callCount() < 30);
  });

  test('a tree is freed when its geometry is disposed, and built again if it is used again', async () => {
    const { stock, agree } = await pair(SPIED);
    stock.ray.origin.x = 1.3;
    const mesh = new THREE.InstancedMesh(knot().geometry, undefined, 2);
    for (let round = 0; round < 2; round++) {
      const work = await count(
        () => (assert.ok(agree([mesh]).length > 0), mesh.geometry.dispose()),
      );
      assert.deepEqual([work.built, work.freed, work.meshes], [1, 1, 0]);
    }
  });

  test('a tree is freed when its geometry is collected, and a posed one with its object', async () => {
    const { stock, quick } = await pair(SPIED);
    stock.ray.origin.x = 1.3;
    const kept = knot().geometry;
    kept.morphAttributes.position = [kept.attributes.position];
    const settle = async () => {
      for (let round = 0; round < 5; round++) {
        collectGarbage();
        await setImmediate();
      }
    };
    await settle();
    const { built, freed } = await count(async () => {
      (() => quick.intersectObjects([knot(), new THREE.Mesh(kept)]))();
      await settle();
    });
    assert.deepEqual([built, freed, kept.isBufferGeometry], [2, 2, true]);
  });
});
