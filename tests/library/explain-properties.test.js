// What explain() says of each object agrees with brute force, under random edits and options.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose } from './support/expect.js';
import { isSameObject } from './support/oracle.js';
import { alignedBox, facesOf, levelIn, SPHERE_RADII, TESTS } from './support/shapes.js';
import {
  add,
  along,
  column,
  cross,
  dot,
  length,
  subtract,
  times,
  transformPoint,
  unit,
} from './support/vectors.js';
import { underRandomEdits } from './support/world.js';

/** The most that a cube's test volume has of a direction. */
const reachOf = (matrix, name, direction) =>
  name in SPHERE_RADII
    ? dot(direction, column(matrix, 3)) +
      SPHERE_RADII[name] * length([0, 1, 2].map((k) => dot(direction, column(matrix, k))))
    : Math.max(
        ...facesOf(name === 'aabb' ? alignedBox(matrix) : matrix)
          .flat()
          .map((corner) => dot(direction, corner)),
      );

const FAULTS = {
  near: 'clipped by near',
  far: 'clipped by far',
  clip: 'clipped by clip',
  side: 'culled',
  accept: 'rejected',
};

const verdictOf = ({ outcome, clippedBy }) => (clippedBy ? `${outcome} by ${clippedBy}` : outcome);

/** The verdicts that would be true: where several rules rule an object out, any may be named. */
function trueVerdicts(oracle, object, ray, options, hit) {
  const start = Math.min(Math.max(ray.near, options.near ?? -Infinity), 0);
  const crossings = oracle.judged(object, ray, options);
  if (crossings.length === 0) {
    const reach = object.matrix
      ? reachOf(object.matrix, options.test, ray.direction)
      : Math.max(...object.triangles.flat().map((corner) => dot(ray.direction, corner)));
    if (reach - dot(ray.direction, ray.origin) >= start) return ['beside'];
    // The box around a mesh may reach past the eye where the mesh does not.
    return object.matrix ? ['behind'] : ['behind', 'beside'];
  }
  if (crossings.every(({ hit }) => hit.distance < start)) return ['behind'];
  const isFiltered = options.filter && !options.filter(object.id, object.kind, object.instance);
  if (crossings.every(({ faults }) => faults.length > 0)) {
    const reasons = crossings.flatMap(({ faults }) => faults.map((fault) => FAULTS[fault]));
    const isInRange = crossings.some(({ faults }) => !/near|far/.test(faults.join()));
    return isFiltered && isInRange ? [...reasons, 'filtered'] : reasons;
  }
  if (isFiltered) return ['filtered'];
  return [isSameObject(hit, object) ? 'hit' : 'hidden'];
}

/** The gap's two ends lie on the line and the volume, and no part of the volume is nearer. */
function checkGap({ gap, nearest: { onObject, onRay } }, { matrix, triangles }, ray, name) {
  const fromLine = (point) => length(cross(subtract(point, ray.origin), ray.direction));
  assertClose(
    [fromLine(onRay), fromLine(onObject), length(subtract(onRay, onObject))],
    [0, gap, gap],
    1e-6,
  );
  if (triangles)
    return assert.ok(triangles.flat().every((corner) => fromLine(corner) > gap - 1e-6));
  assertClose(levelIn(matrix, onObject, name), 1, 1e-6);
  // A convex volume lies wholly behind the plane through its nearest point.
  const toLine = unit(subtract(onRay, onObject));
  assertClose(dot(toLine, onRay) - reachOf(matrix, name, toLine), gap, 1e-5, 'the least gap');
}

function checkWorking(report, { matrix }, ray, name) {
  const { localRay, slabs, overlap, sphere, triangle, distance, point } = report;
  if (distance !== undefined) assertClose(point, along(ray, distance), 1e-6);
  if (triangle) {
    const mixed = triangle.corners
      .map((corner, k) => times(corner, triangle.weights[k]))
      .reduce(add);
    assertClose(mixed, point, 1e-6);
  }
  if (!matrix || name === 'triangles') return assert.equal(!triangle, distance === undefined);
  const volume = name === 'aabb' ? alignedBox(matrix) : matrix;
  assertClose(transformPoint(volume, along(localRay, 7)), along(ray, 7), 1e-6);
  if (name in SPHERE_RADII) {
    const { a, b, c, discriminant, roots } = sphere;
    assertClose(discriminant, b * b - 4 * a * c, 1e-9 * (1 + b * b));
    assert.equal(roots.length, discriminant < 0 ? 0 : 2);
    for (const root of roots) assertClose(levelIn(matrix, along(ray, root), name), 1, 1e-6);
    return;
  }
  slabs.forEach(({ enter, exit }, k) => {
    assertClose(Math.abs(along(localRay, enter)[k] - along(localRay, exit)[k]), 2, 1e-6);
  });
  const enter = Math.max(...slabs.map((slab) => slab.enter));
  assert.deepEqual(overlap, { enter, exit: Math.min(...slabs.map((slab) => slab.exit)) });
  assert.equal(overlap.enter > overlap.exit, distance === undefined);
}

for (const [index, name] of TESTS.entries()) {
  test(`${name}: outcomes, gaps and working agree with brute force`, async () => {
    const seen = new Set();
    await underRandomEdits(9000 + 100 * index, { worlds: 5, edits: 40, most: 100 }, (world) => {
      const { picker, oracle } = world;
      const [pixel, options] = [world.pixel(), world.options(name)];
      const { hit, tests, worldRay, range } = picker.explain(...pixel, options);
      const ray = oracle.rayAt(...pixel);
      assert.deepEqual(hit, picker.pick(...pixel, options));
      assert.deepEqual(worldRay, picker.rayAt(...pixel));
      assertClose(range.near, Math.max(ray.near, options.near ?? -Infinity), 1e-6);
      assert.ok(tests.length <= 64);
      const reportsOn = (object) => tests.filter((report) => isSameObject(report, object));
      for (const report of tests) assert.equal(reportsOn(report).length, 1);
      for (const crossed of oracle.pickAll(...pixel, options)) assert.ok(reportsOn(crossed)[0]);
      const gaps = tests.filter(({ outcome }) => outcome === 'beside').map(({ gap }) => gap);
      assert.ok(
        gaps.every((gap, k) => k === 0 || gap >= gaps[k - 1] - 1e-9),
        `gaps ${gaps}`,
      );

      for (const object of oracle.objects()) {
        const [report] = reportsOn(object);
        if (!report) continue;
        const expected = trueVerdicts(oracle, object, ray, options, hit);
        const context = { report, expected, options };
        assertClose(expected.includes(verdictOf(report)), true, 0, context);
        assert.equal('instance' in report, Boolean(object.hasGeometry));
        seen.add(report.outcome);
        if (report.distance === undefined) checkGap(report, object, ray, name);
        checkWorking(report, object, ray, name);
        if (object.id % (object.matrix ? 8 : 2) === 0) {
          const one = { ...options, kind: report.kind, id: report.id, instance: report.instance };
          assert.deepEqual(picker.explain(...pixel, one).tests, [report]);
        }
      }
    });
    assert.equal(seen.size, 8);
  });
}
