// Running out of memory is an error that changes nothing. V8 is told to give wasm only 48 MiB.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { assertClose, at, CAMERA, packed, square, standardPicker } from './support/expect.js';

setFlagsFromString('--wasm-max-mem-pages=768');

const line = (count, x = 0) => packed(count, (id) => [x, 0, -3 * id]);
const stack = (count) => ({
  positions: square(-2).positions,
  indices: new Uint8Array(3 * count).map((_, index) => index % 3),
});
const longView = { camera: { ...CAMERA, far: 1e8 } };

/** Whether the call went through. If not, it must be for want of memory, and say so. */
function fits(call) {
  try {
    call();
    return true;
  } catch (error) {
    assert.equal(error.constructor, RangeError, error.stack);
    assert.match(error.message, /memory/);
    return false;
  }
}

test('edits of growing size fail cleanly, at whichever allocation runs out', async () => {
  const edits = {
    packed: (picker, count) => picker.setCubes({ matrices: line(count) }),
    described: (picker, count) => picker.setCubes(new Array(count).fill(at(0, 0, 0))),
    mesh: (picker, count) => picker.addMesh(stack(count)),
    geometry: (picker, count) => picker.addGeometry(stack(count)),
    instances: (picker, count) =>
      picker.addMesh({ geometry: picker.addGeometry(square(0)), matrices: line(count) }),
  };
  for (const [name, edit] of Object.entries(edits)) {
    const seen = new Set();
    for (let count = 40_000; count < 4e6; count = Math.floor(count * 1.6)) {
      const picker = await standardPicker({ ...longView, cubes: [at(0, 0, 4)] });
      const didFit = fits(() => edit(picker, count));
      seen.add(didFit);
      assert.equal(picker.pick(400, 300).distance, didFit && /packed|described/.test(name) ? 9 : 5);
      if (!didFit) assert.equal(picker.addMesh(square(0)), 0);
      picker.dispose();
    }
    assert.equal(seen.size, 2, `${name} has to both fit and fail`);
  }
});

test('with the memory full, every call either works or fails cleanly', async () => {
  const count = 50_000;
  const picker = await standardPicker({ ...longView, cubes: { matrices: line(count) } });
  const grove = picker.addMesh({ geometry: picker.addGeometry(square(0)), matrices: line(1, 1e9) });
  let grown = 1;
  const hog = await standardPicker();
  // Every fiftieth is at the corner of the first cube, and the rest miss.
  const pixels = new Float32Array(2e5).map((_, at) => (at % 100 > 1 ? 9 : [370, 270][at % 100]));
  let failures = 0;
  const attempt = (call) => fits(call) || (failures++, false);
  for (let size = 1 << 18; size >= 1; size >>= 2) {
    const mesh = stack(size);
    while (fits(() => hog.addMesh(mesh)));

    attempt(() => assert.equal(picker.pickAll(400, 300).length, count));
    attempt(() => assert.equal(picker.pickRect(0, 0, 800, 600).length, count));
    for (const batch of [pixels, pixels.subarray(0, 200)]) {
      attempt(() =>
        assert.ok(picker.pickMany(batch).ids.every((id, at) => id === (at % 50 ? -1 : 0))),
      );
    }
    attempt(() => assert.equal(picker.explain(400, 300, { trace: true }).hit.id, 0));
    attempt(() => assert.equal(picker.pick(360, 300, { radius: 9 }).id, 0));
    attempt(() => assert.equal(picker.pickAll(400, 300, { every: true }).length, 2 * count));
    attempt(() => assert.equal(picker.pickRegion([0, 0, 800, 0, 400, 600]).cubes.length, count));
    attempt(() => picker.removeCube(picker.addCube(at(0, 0, 5))));
    const didGrow = attempt(() => picker.updateMesh(grove, { matrices: line(size, 1e9) }));
    if (didGrow) grown = size;
    assert.equal(picker.pickRay([1e9, 0, -1e7], [0, 0, 1]).instance, grown - 1);
    attempt(() => picker.setCamera(longView.camera));
    // A shuffle so thorough that the tree would like to be built again.
    const shuffled = packed(count, (id) => [0, 0, -3 * ((id * 7919) % count)]);
    const didMove = attempt(() => picker.updateCubes(shuffled));
    assert.equal(picker.pickRay([0, 0, -3 * 7919], [1, 0, 0]).id, didMove ? 1 : 7919);
    if (didMove) picker.updateCubes(line(count));
    for (let id = 1; id < 2000; id++) {
      const x = attempt(() =>
        picker.updateCube(id, { matrix: packed(1, () => [0.5, 0, -3 * id]) }),
      );
      if (x) assertClose(picker.pickRay([9, 0, -3 * id], [-1, 0, 0]), { id, distance: 7.5 });
    }
    assert.equal(picker.pick(400, 300).distance, 9);
  }
  await assert.rejects(standardPicker({ cubes: { matrices: line(9999) } }), /memory/);
  assert.ok(failures > 0);

  hog.dispose();
  picker.setCubes({ matrices: line(count, 0.5) });
  assert.equal(picker.pickAll(400, 300).length, count);
});
