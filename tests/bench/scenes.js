// The benchmark's workloads. Every scene is seeded, so each contestant's process makes the same one.
import { seededRandom } from '../library/support/random.js';

export const WIDTH = 1280;
export const HEIGHT = 720;
export const FOV = 60;
export const NEAR = 0.1;
export const PIXELS = 20_000;
export const DRIFT_FRAMES = 1000;

/** The side of the box that `count` cubes of edge 2 fill to 2%. */
const sideFor = (count) => Math.cbrt((8 * count) / 0.02);

/** The camera is right-handed, stands on the z axis and looks down -z. */
const cameraAt = (z, side) => ({ z, far: 4 * side });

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

function uniform(count, random) {
  const side = sideFor(count);
  return field(count, random, cameraAt(side, side), () => random.vector(side / 2));
}

function clusters(count, random) {
  const side = sideFor(count);
  const centres = Array.from({ length: 40 }, () => random.vector(0.4 * side));
  const place = () => random.choice(centres).map((at) => at + (random.normal() * side) / 40);
  return field(count, random, cameraAt(side, side), place);
}

/** A floor of unturned cubes that touch, seen from above one of its edges. */
function grid(count) {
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
function sizes(count, random) {
  const side = sideFor(count);
  const scaleOf = () => Math.min(0.05 * (1 - random.next()) ** -0.75, 50, side / 6);
  return field(count, random, cameraAt(side, side), () => random.vector(side / 2), scaleOf);
}

function inside(count, random) {
  const side = sideFor(count);
  return field(count, random, cameraAt(0, side), () => random.vector(side / 2));
}

/** Each cube flies straight and bounces off the walls, crossing up to half of the field. */
function drift(count, random) {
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

/** A closed, bumpy globe of about `count` triangles. */
function mesh(count) {
  const rings = Math.max(2, Math.round(Math.sqrt(count / 4)));
  const segments = 2 * rings;
  const positions = new Float32Array(3 * (rings + 1) * segments);
  const indices = new Uint32Array(6 * rings * segments);
  for (let ring = 0; ring <= rings; ring++) {
    for (let segment = 0; segment < segments; segment++) {
      const [down, around] = [(Math.PI * ring) / rings, (2 * Math.PI * segment) / segments];
      const [x, y, z] = [
        Math.sin(down) * Math.cos(around),
        Math.cos(down),
        Math.sin(down) * Math.sin(around),
      ];
      const radius = 50 + 6 * Math.sin(9 * x) * Math.sin(7 * y + 1) * Math.sin(8 * z + 2);
      const here = ring * segments + segment;
      const next = ring * segments + ((segment + 1) % segments);
      positions.set([radius * x, radius * y, radius * z], 3 * here);
      if (ring === rings) continue;
      indices.set([here, next, here + segments, next, next + segments, here + segments], 6 * here);
    }
  }
  return { camera: cameraAt(100, 100), mesh: { positions, indices } };
}

export const SCENES = {
  uniform: { title: 'Uniform field', make: uniform, sizes: [30, 10_000, 100_000, 1_000_000] },
  clusters: { title: '40 clusters', make: clusters, sizes: [100_000] },
  grid: { title: 'Flat touching grid', make: grid, sizes: [100_000] },
  sizes: { title: 'Sizes spanning 1000:1', make: sizes, sizes: [100_000] },
  inside: { title: 'Camera inside the field', make: inside, sizes: [100_000] },
  drift: { title: 'After 1,000 frames of drift', make: drift, sizes: [100_000] },
  mesh: { title: 'One triangle mesh', make: mesh, sizes: [1_000_000] },
};

export function makeScene(name, count) {
  const random = seededRandom(1);
  const pixels = Float64Array.from({ length: 2 * PIXELS }, (_, index) =>
    random.between(0, index % 2 ? HEIGHT : WIDTH),
  );
  return { name, count, pixels, ...SCENES[name].make(count, random) };
}

/** Writes the unit direction through a pixel into `out`. The origin is (0, 0, camera.z). */
export function directionAt(x, y, out) {
  const perPixel = (2 * Math.tan((FOV * Math.PI) / 360)) / HEIGHT;
  const right = (x - WIDTH / 2) * perPixel;
  const up = (HEIGHT / 2 - y) * perPixel;
  const inverseLength = 1 / Math.sqrt(right * right + up * up + 1);
  out.x = right * inverseLength;
  out.y = up * inverseLength;
  out.z = -inverseLength;
  return out;
}

/** A copy of the matrices with every cube moved by up to a tenth of its edge on each axis. */
export function nudged(matrices) {
  const random = seededRandom(2);
  const moved = matrices.slice();
  for (let at = 12; at < moved.length; at += 16) {
    for (let axis = 0; axis < 3; axis++) moved[at + axis] += random.between(-0.2, 0.2);
  }
  return moved;
}
