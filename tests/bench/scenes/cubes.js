// Scenes of cubes: `matrices` has 16 numbers for each.
import { seededRandom } from '../../library/support/random.js';
import { cameraAt, columnOf, HEIGHT, NEAR, rowOf, WIDTH } from './view.js';

export const DRIFT_FRAMES = 1000;
const EDITS = 40_000;
const CUBES_IN_A_ROW = 50;

const clamp = (value, most) => Math.min(Math.max(value, 0), most);

/** The side of the box that `count` cubes of edge 2 fill to 2%. */
const sideFor = (count) => Math.cbrt((8 * count) / 0.02);

function writeMatrix(matrices, id, position, [x, y, z, w], s = 1) {
  // prettier-ignore
  matrices.set([
    s * (1 - 2 * (y * y + z * z)), s * 2 * (x * y + z * w), s * 2 * (x * z - y * w), 0,
    s * 2 * (x * y - z * w), s * (1 - 2 * (x * x + z * z)), s * 2 * (y * z + x * w), 0,
    s * 2 * (x * z + y * w), s * 2 * (y * z - x * w), s * (1 - 2 * (x * x + y * y)), 0,
    position[0], position[1], position[2], 1,
  ], 16 * id);
}

/** Cubes turned at random. None holds the eye, because the peers differ on a start inside. */
function field(count, random, camera, place, scaleOf = () => 1) {
  const matrices = new Float32Array(16 * count);
  for (let id = 0; id < count; id++) {
    const scale = scaleOf();
    let position;
    do position = place();
    while (Math.hypot(position[0], position[1], position[2] - camera.z) < 2 * scale + 2 * NEAR);
    writeMatrix(matrices, id, position, random.quaternion(), scale);
  }
  return { camera, matrices };
}

export function uniform(count, random) {
  const side = sideFor(count);
  return field(count, random, cameraAt(side, side), () => random.vector(side / 2));
}

export function clusters(count, random) {
  const side = sideFor(count);
  const centres = Array.from({ length: 40 }, () => random.vector(0.4 * side));
  const place = () => random.choice(centres).map((at) => at + (random.normal() * side) / 40);
  return field(count, random, cameraAt(side, side), place);
}

/** A floor of unturned cubes that touch, seen from above one of its edges. */
export function grid(count) {
  const row = Math.ceil(Math.sqrt(count));
  const matrices = new Float32Array(16 * count);
  for (let id = 0; id < count; id++) {
    const position = [
      2 * (id % row) - row,
      -Math.ceil(row / 8) - 2,
      2 * Math.floor(id / row) - row,
    ];
    writeMatrix(matrices, id, position, [0, 0, 0, 1]);
  }
  return { camera: cameraAt(row, row), matrices };
}

/** Scales from 0.05 to 50, by a power law: many small cubes among a few large ones. */
export function sizes(count, random) {
  const side = sideFor(count);
  const scaleOf = () => Math.min(0.05 * (1 - random.next()) ** -0.75, 50, side / 6);
  return field(count, random, cameraAt(side, side), () => random.vector(side / 2), scaleOf);
}

export function inside(count, random) {
  const side = sideFor(count);
  return field(count, random, cameraAt(0, side), () => random.vector(side / 2));
}

/** Each cube flies straight and bounces off the walls, crossing up to half of the field. */
export function drift(count, random) {
  const { camera, matrices: start } = uniform(count, random);
  const side = sideFor(count);
  const travel = Float32Array.from({ length: 3 * count }, () => random.between(-side, side) / 2);
  const writeFrame = (frame, matrices) => {
    for (let id = 0; id < count; id++) {
      for (let axis = 0; axis < 3; axis++) {
        const index = 16 * id + 12 + axis;
        const at = start[index] + (travel[3 * id + axis] * frame) / DRIFT_FRAMES;
        matrices[index] = Math.abs(at) > side / 2 ? Math.sign(at) * side - at : at;
      }
    }
    return matrices;
  };
  return { camera, matrices: writeFrame(DRIFT_FRAMES, start.slice()), writeFrame };
}

/**
 * The uniform field, and `edits` that add and remove by turns. Cubes are added in rows, as a user
 * builds, and removed at random. `edits.matrices` has every cube that ever exists, and
 * `edits.pixels` the centre of each edited one.
 */
export function editor(count, random) {
  const scene = uniform(count, random);
  const side = sideFor(count);
  const matrices = new Float32Array(16 * (count + EDITS / 2));
  matrices.set(scene.matrices);
  const present = Array.from({ length: count }, (_, cube) => cube);
  const cubes = new Uint32Array(EDITS);
  let position, axis;
  for (let added = 0; added < EDITS / 2; added++) {
    if (added % CUBES_IN_A_ROW === 0) [position, axis] = [random.vector(side / 2), random.below(2)];
    position[axis] += 2;
    writeMatrix(matrices, count + added, position, [0, 0, 0, 1]);
    const removed = random.below(count);
    cubes.set([count + added, present[removed]], 2 * added);
    present[removed] = count + added;
  }
  const pixels = new Float64Array(2 * EDITS);
  cubes.forEach((cube, edit) => {
    const [x, y, z] = matrices.subarray(16 * cube + 12);
    const depth = scene.camera.z - z;
    pixels[2 * edit] = clamp(columnOf(x, depth), WIDTH - 1);
    pixels[2 * edit + 1] = clamp(rowOf(y, depth), HEIGHT - 1);
  });
  return { ...scene, edits: { cubes, matrices, pixels } };
}

/** The scene with every cube moved by up to a tenth of its edge on each axis. */
export function nudged(scene) {
  const random = seededRandom(2);
  const matrices = scene.matrices.slice();
  for (let at = 12; at < matrices.length; at += 16) {
    for (let axis = 0; axis < 3; axis++) matrices[at + axis] += random.between(-0.2, 0.2);
  }
  return { ...scene, matrices };
}
