// A lasso through three-mesh-bvh's shapecast. A node that the outline does not reach is wholly inside
// or outside. The cubes of the others are tested by their centres.
import { CONTAINED, INTERSECTED, NOT_INTERSECTED } from 'three-mesh-bvh';
import { encloses } from '../scenes/outlines.js';
import { columnOf, NEAR, rowOf } from '../scenes/view.js';
import { centreTest } from './centres.js';

export function castLasso(bvh, matrices, camera, outline) {
  const isInside = centreTest(matrices, camera, outline);
  const cubes = [];
  // At each depth, the first points of the edges that may reach the node which is open there.
  const edgesAt = [];
  const allEdges = Array.from({ length: outline.length / 2 }, (_, point) => 2 * point);
  bvh.shapecast({
    intersectsBounds({ min, max }, _isLeaf, _score, depth) {
      const near = camera.z - max.z;
      const far = camera.z - min.z;
      const edges = (edgesAt[depth + 1] = edgesAt[depth] ?? allEdges);
      if (near < NEAR) return INTERSECTED;
      const left = columnOf(min.x, min.x < 0 ? near : far);
      const right = columnOf(max.x, max.x > 0 ? near : far);
      const top = rowOf(max.y, max.y > 0 ? near : far);
      const bottom = rowOf(min.y, min.y < 0 ? near : far);
      edgesAt[depth + 1] = edges.filter((from) => {
        const to = (from + 2) % outline.length;
        return (
          Math.max(outline[from], outline[to]) >= left &&
          Math.min(outline[from], outline[to]) <= right &&
          Math.max(outline[from + 1], outline[to + 1]) >= top &&
          Math.min(outline[from + 1], outline[to + 1]) <= bottom
        );
      });
      if (edgesAt[depth + 1].length > 0) return INTERSECTED;
      return encloses(outline, left, top) ? CONTAINED : NOT_INTERSECTED;
    },
    intersectsObject(_mesh, cube, isContained) {
      if (isContained || isInside(cube)) cubes.push(cube);
      return false;
    },
  });
  return cubes;
}
