// The picker's answers by brute force, with the same calls.
import { depthOf, pixelOf, rayThrough } from './lens.js';
import {
  alignedBox,
  clip,
  cubeCrossings,
  facesOf,
  levelIn,
  meshCrossings,
  SPHERE_RADII,
  sphereMeets,
} from './shapes.js';
import { along, column, inverseRows, unit } from './vectors.js';

const byDistance = (a, b) => a.distance - b.distance;

function distanceToSegment([x, y], [x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const share = Math.max(
    0,
    Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0),
  );
  return Math.hypot(x0 + share * dx - x, y0 + share * dy - y);
}

export class Oracle {
  /** Each is { matrix, pickable }, for a cube that spans -1 to 1. */
  cubes = [];
  /** By id, lists of triangles in world space. */
  meshes = new Map();

  constructor(viewport, lens) {
    Object.assign(this, { viewport, lens });
  }

  /** What can be hit, in the order that breaks ties. */
  objects({ filter = () => true } = {}) {
    const cubes = this.cubes
      .map((cube, id) => ({ kind: 'cube', id, ...cube }))
      .filter(({ matrix, pickable }) => pickable && inverseRows(matrix));
    const meshes = [...this.meshes].map(([id, triangles]) => ({ kind: 'mesh', id, triangles }));
    return [...cubes, ...meshes].filter(({ id, kind }) => filter(id, kind));
  }

  rayAt(x, y) {
    return rayThrough(this.lens, this.viewport, x, y);
  }

  crossings({ matrix, triangles }, ray, test) {
    return (matrix ? cubeCrossings(matrix, ray, test) : meshCrossings(triangles, ray)).sort(
      byDistance,
    );
  }

  hitsAlong(ray, options = {}) {
    return this.objects(options)
      .flatMap((object) => {
        const first = this.crossings(object, ray, options.test).find(
          ({ distance }) => distance >= ray.near && distance <= ray.far,
        );
        const { kind, id } = object;
        return first ? [{ kind, id, point: along(ray, first.distance), ...first }] : [];
      })
      .sort(byDistance);
  }

  pickAll(x, y, options) {
    const { x: left = 0, y: top = 0, width, height } = this.viewport;
    const isInside = x >= left && x < left + width && y >= top && y < top + height;
    return isInside ? this.hitsAlong(this.rayAt(x, y), options) : [];
  }

  pick(x, y, options) {
    return this.pickAll(x, y, options)[0] ?? null;
  }

  pickRay(origin, direction, options) {
    const ray = { origin, direction: unit(direction), near: 0, far: Infinity };
    return this.hitsAlong(ray, options)[0] ?? null;
  }

  /** The faces or triangles of an object, cut to what lies between the near and far planes. */
  polygons({ matrix, triangles }, test) {
    const { near, far } = this.lens;
    return (triangles ?? facesOf(test === 'aabb' ? alignedBox(matrix) : matrix))
      .map((polygon) => clip(polygon, (point) => depthOf(this.lens, point) - near))
      .map((polygon) => clip(polygon, (point) => far - depthOf(this.lens, point)));
  }

  /** The six faces of the frustum through a rectangle. An endless one ends past any test's field. */
  frustumFaces([x0, y0], [x1, y1]) {
    const rays = [this.rayAt(x0, y0), this.rayAt(x1, y0), this.rayAt(x1, y1), this.rayAt(x0, y1)];
    const near = rays.map((ray) => along(ray, ray.near));
    const far = rays.map((ray) => along(ray, ray.far < Infinity ? ray.far : 1e5 * ray.near));
    const sides = [0, 1, 2, 3].map((k) => [near[k], near[(k + 1) % 4], far[(k + 1) % 4], far[k]]);
    return [near, far, ...sides];
  }

  isWithin(point, sides) {
    const depth = depthOf(this.lens, point);
    return depth >= this.lens.near && depth <= this.lens.far && sides.every((at) => at(point) >= 0);
  }

  /**
   * A box is selected if a face reaches into the frustum, or if it holds the whole frustum. A sphere
   * is if a face of the frustum reaches into it, or if the frustum holds its centre.
   */
  pickRect(x0, y0, x1, y1, options = {}) {
    const { lens, viewport } = this;
    const { x: left = 0, y: top = 0, width, height } = viewport;
    const low = [Math.max(left, Math.min(x0, x1)), Math.max(top, Math.min(y0, y1))];
    const high = [
      Math.min(left + width, Math.max(x0, x1)),
      Math.min(top + height, Math.max(y0, y1)),
    ];
    // Times the depth, a pixel coordinate is linear in the point.
    const past = (edge, k, sign) => (point) =>
      sign *
      (pixelOf(lens, viewport, point)[k] - edge[k]) *
      (lens.orthographic ? 1 : depthOf(lens, point));
    const sides = [past(low, 0, 1), past(low, 1, 1), past(high, 0, -1), past(high, 1, -1)];
    const ray = this.rayAt(...low);
    const isSelected = (cube) =>
      options.test in SPHERE_RADII
        ? sphereMeets(cube.matrix, SPHERE_RADII[options.test], this.frustumFaces(low, high)) ||
          this.isWithin(column(cube.matrix, 3), sides)
        : levelIn(cube.matrix, along(ray, ray.near), options.test) <= 1 ||
          this.polygons(cube, options.test).some(
            (polygon) => sides.reduce((rest, side) => clip(rest, side), polygon).length > 0,
          );
    return this.objects(options)
      .filter((object) => object.kind === 'cube' && isSelected(object))
      .map(({ id }) => id);
  }

  /** The pixels from a pointer that misses to the nearest outline. Flat-faced tests only. */
  nearestOffset(x, y, options = {}) {
    let least = Infinity;
    for (const polygon of this.objects(options).flatMap((each) =>
      this.polygons(each, options.test),
    )) {
      const pixels = polygon.map((point) => pixelOf(this.lens, this.viewport, point));
      pixels.forEach((from, k) => {
        least = Math.min(least, distanceToSegment([x, y], from, pixels[(k + 1) % pixels.length]));
      });
    }
    return least;
  }
}
