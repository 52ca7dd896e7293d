// Checks that the contestants give the same answers.
//
// Several peers work in single precision, so a ray that grazes an edge may fall on either side of
// it. Two answers agree if each is a true hit on an object grown by `slack`, and neither passed
// through the other's object shrunk by `slack` on its way there.
import {
  along,
  column,
  cross,
  dot,
  inverseRows,
  length,
  subtract,
  unit,
} from '../library/support/vectors.js';
import { CONTESTANTS } from './contestants/index.js';
import { directionAt, nudged } from './scenes.js';
import { movedSingly, RECTANGLE } from './trial.js';

/** Of the far distance: about 30 roundings in single precision. */
const SLACK = 2e-6;
/** More differing ids than this share are not grazing rays, whatever each looks like. */
const MOST_GRAZES = 0.01;

/** The distance at which the ray enters a cube whose faces are moved out by `margin`. */
function enterCube(matrix, ray, margin, overhang) {
  let [enter, leave] = [0, Infinity];
  const offset = subtract(ray.origin, column(matrix, 3));
  for (const row of inverseRows(matrix)) {
    const reach = 1 + overhang + margin * length(row);
    const [start, speed] = [dot(row, offset), dot(row, ray.direction)];
    const side = speed < 0 ? -reach : reach;
    enter = Math.max(enter, (-side - start) / speed);
    leave = Math.min(leave, (side - start) / speed);
  }
  return enter <= leave ? enter : Infinity;
}

/** The same for a triangle, whose edges move out by `margin` and whose plane moves to the eye. */
function enterTriangle(corners, ray, margin) {
  const normal = unit(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])));
  const speed = dot(normal, ray.direction);
  const distance = dot(normal, subtract(corners[0], ray.origin)) / speed;
  const stretched = margin / Math.abs(speed);
  const isInside = corners.every((corner, index) => {
    const inward = unit(cross(normal, subtract(corners[(index + 1) % 3], corner)));
    return dot(inward, subtract(along(ray, distance), corner)) >= -stretched;
  });
  return isInside ? distance - stretched : Infinity;
}

function enter({ matrices, mesh }, id, ray, margin, overhang = 0) {
  if (id < 0 || id >= (mesh ? mesh.indices.length / 3 : matrices.length / 16)) return Infinity;
  if (!mesh) return enterCube(matrices.subarray(16 * id, 16 * id + 16), ray, margin, overhang);
  const corner = (at) => mesh.positions.subarray(3 * mesh.indices[at], 3 * mesh.indices[at] + 3);
  return enterTriangle([corner(3 * id), corner(3 * id + 1), corner(3 * id + 2)], ray, margin);
}

function agree(scene, ray, a, b, overhang) {
  const slack = SLACK * scene.camera.far;
  const isTrue = ({ id, distance }) =>
    id === -1 || enter(scene, id, ray, slack, overhang) <= distance;
  const stopsInTime = ({ distance }) =>
    [a.id, b.id].every((id) => distance <= enter(scene, id, ray, -slack));
  return [a, b].every((answer) => isTrue(answer) && stopsInTime(answer));
}

/** Whether `leaked` is the way out of the cube that `hit` enters by an edge. */
function slippedThroughEdge({ matrices, camera }, ray, hit, leaked) {
  if (!matrices || hit.id < 0 || hit.id !== leaked.id) return false;
  const matrix = matrices.subarray(16 * hit.id, 16 * hit.id + 16);
  const slack = SLACK * camera.far;
  const facesAt = ({ distance }) => {
    const offset = subtract(along(ray, distance), column(matrix, 3));
    const heights = inverseRows(matrix).map(
      (row) => (Math.abs(dot(row, offset)) - 1) / length(row),
    );
    return Math.max(...heights) > slack ? 0 : heights.filter((height) => height > -slack).length;
  };
  return facesAt(hit) > 1 && facesAt(leaked) > 0;
}

/** Compares the pixels that both answered. Returns how many grazed, and the disagreements. */
export function compareAnswers(scene, reference, other, { overhang = 0, leaks } = {}) {
  const compared = Math.min(reference.ids.length, other.ids.length);
  const problems = [];
  let grazes = 0;
  for (let index = 0; index < compared; index++) {
    const [a, b] = [reference, other].map(({ ids, distances }) => ({
      id: ids[index],
      distance: distances[index],
    }));
    const pixel = scene.pixels.subarray(2 * index, 2 * index + 2);
    const { x, y, z } = directionAt(...pixel, {});
    const ray = { origin: [0, 0, scene.camera.z], direction: [x, y, z] };
    if (agree(scene, ray, a, b, overhang)) {
      if (a.id !== b.id) grazes++;
    } else if (leaks && slippedThroughEdge(scene, ray, a, b)) {
      grazes++;
    } else {
      problems.push(`at (${pixel.join(', ')}): ${a.id} at ${a.distance}, ${b.id} at ${b.distance}`);
    }
  }
  if (grazes > 1 + MOST_GRAZES * compared) problems.push(`${grazes} of ${compared} ids differ`);
  return { compared, grazes, problems };
}

/** Every cube picked at a pixel inside the rectangle has to be in the rectangle's selection. */
function missingFromRectangle({ pixels }, { answers, selected }) {
  const [x0, y0, x1, y1] = RECTANGLE;
  const ids = new Set(selected);
  return answers.still.ids.filter((id, index) => {
    const [x, y] = pixels.subarray(2 * index, 2 * index + 2);
    return id >= 0 && x > x0 && x < x1 && y > y0 && y < y1 && !ids.has(id);
  });
}

/** The scene as it stood when each kind of answer was taken. */
function stagesOf(scene, reference) {
  if (!reference.answers.moved) return { still: scene, batch: scene };
  const moved = nudged(scene.matrices);
  const some = scene.matrices.slice();
  for (const id of movedSingly(reference.answers.still)) {
    some.set(moved.subarray(16 * id, 16 * id + 16), 16 * id);
  }
  return {
    still: scene,
    batch: scene,
    movedSingly: { ...scene, matrices: some },
    moved: { ...scene, matrices: moved },
  };
}

/** Compares every contestant's results, by name, with those of the first. */
export function compareResults(scene, results) {
  const [[first, reference]] = Object.entries(results);
  const total = { compared: 0, grazes: 0, problems: [] };
  const stages = Object.entries(stagesOf(scene, reference));
  for (const [name, result] of Object.entries(results)) {
    const quirks = { overhang: CONTESTANTS[first].overhang, ...CONTESTANTS[name] };
    for (const [stage, state] of stages) {
      const expected = reference.answers[stage === 'batch' ? 'still' : stage];
      const actual = result.answers[stage];
      if (!actual || actual === expected) continue;
      const { compared, grazes, problems } = compareAnswers(state, expected, actual, quirks);
      total.compared += compared;
      total.grazes += grazes;
      total.problems.push(...problems.map((text) => `${first} and ${name} (${stage}) ${text}`));
    }
    if (result.selected) {
      const missing = missingFromRectangle(scene, result);
      total.problems.push(...Array.from(missing, (id) => `${name}'s rectangle lacks cube ${id}`));
    }
  }
  return total;
}
