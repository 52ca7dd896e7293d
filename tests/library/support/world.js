// A picker and an oracle that are given the same random scene and the same random edits.
import { createPicker } from 'raypick';
import { randomCamera } from './lens.js';
import { Oracle } from './oracle.js';
import { seededRandom } from './random.js';
import { compose, determinant, IDENTITY, multiply, transformPoint } from './vectors.js';

export class World {
  /** `reach` is the half width of the field, and `most` the greatest number of cubes. */
  static async create(seed, { reach = 10, most = 80 } = {}) {
    const world = Object.assign(new World(), { reach, most, random: seededRandom(seed) });
    world.picker = await createPicker({ viewport: { width: 1, height: 1 } });
    world.oracle = new Oracle({ width: 1, height: 1 });
    world.nextMesh = 0;
    for (const edit of ['setCamera', 'setViewport', 'setCubes', 'addMesh']) world[edit]();
    return world;
  }

  describeCube() {
    const { random } = this;
    const size = () => random.between(0.3, 2) * (random.chance(0.15) ? -1 : 1);
    return {
      position: random.vector(this.reach),
      ...(random.chance(0.8) && { rotation: random.quaternion().map((part) => 3 * part) }),
      ...(random.chance(0.8) && { scale: random.chance(0.5) ? size() : [size(), size(), size()] }),
    };
  }

  /** Turned, stretched, at times mirrored or sheared, and now and then hidden. */
  affine() {
    const { random } = this;
    if (random.chance(0.04)) return new Array(16).fill(0);
    const shear = [...IDENTITY];
    if (random.chance(0.4)) [shear[4], shear[8], shear[9]] = random.vector(1);
    return multiply(compose(this.describeCube()), shear);
  }

  gentleMatrix() {
    const { random } = this;
    const scale = [random.choice([-1, 1]), random.between(0.7, 1.3), 1];
    return compose({ position: random.vector(2), rotation: random.quaternion(), scale });
  }

  asAnyArray(numbers) {
    return this.random.choice([Array, Float32Array, Float64Array]).from(numbers);
  }

  /** A packed matrix as the oracle needs it: with the field's `size` and `matrix` worked in. */
  placed(matrix) {
    const { size, parent } = this.packing;
    return multiply(parent, multiply([...matrix], compose({ scale: size / 2 })));
  }

  setViewport() {
    const { between } = this.random;
    const viewport = { width: between(200, 900), height: between(200, 900) };
    if (this.random.chance(0.5))
      Object.assign(viewport, { x: between(-50, 50), y: between(0, 99) });
    this.picker.setViewport(viewport);
    Object.assign(this.oracle, { viewport, lens: this.camera.lensFor(viewport) });
  }

  setCamera() {
    this.camera = randomCamera(this.random, this.reach);
    this.picker.setCamera(this.camera.input);
    this.oracle.lens = this.camera.lensFor(this.oracle.viewport);
  }

  setCubes() {
    const { random } = this;
    const count = random.chance(0.15) ? random.below(6) : this.most - random.below(this.most / 2);
    this.packing = { size: 2, parent: IDENTITY };
    if (random.chance(0.5)) {
      const cubes = Array.from({ length: count }, () => ({
        ...this.describeCube(),
        pickable: random.chance(0.9),
      }));
      this.picker.setCubes(cubes);
      this.oracle.cubes = cubes.map((described) => ({
        described,
        matrix: compose(described),
        pickable: described.pickable,
      }));
      return;
    }
    const spare = random.choice([0, 3]);
    const matrices = this.asAnyArray(
      Array.from({ length: count + spare }, () => this.affine()).flat(),
    );
    const input = { matrices, ...(spare > 0 && { count }) };
    if (random.chance(0.5)) this.packing.size = input.size = random.between(1, 3);
    if (random.chance(0.5)) this.packing.parent = input.matrix = this.gentleMatrix();
    this.picker.setCubes(input);
    this.oracle.cubes = Array.from({ length: count }, (_, id) => ({
      matrix: this.placed(matrices.slice(16 * id, 16 * id + 16)),
      pickable: true,
    }));
  }

  updateCube() {
    const { random, oracle } = this;
    if (oracle.cubes.length === 0) return;
    const id = random.below(oracle.cubes.length);
    const cube = oracle.cubes[id];
    const changes = random.chance(0.3) ? { pickable: random.chance(0.6) } : {};
    if (cube.described && random.chance(0.8)) {
      Object.assign(
        changes,
        Object.fromEntries(Object.entries(this.describeCube()).filter(() => random.chance(0.6))),
      );
      cube.described = { ...cube.described, ...changes };
      cube.matrix = compose(cube.described);
    } else if (random.chance(0.8)) {
      changes.matrix = this.asAnyArray(this.affine());
      Object.assign(cube, { described: undefined, matrix: this.placed(changes.matrix) });
    }
    cube.pickable = changes.pickable ?? cube.pickable;
    this.picker.updateCube(id, changes);
  }

  updateCubes() {
    const matrices = this.asAnyArray(this.oracle.cubes.flatMap(() => this.affine()));
    this.picker.updateCubes(matrices);
    this.oracle.cubes = this.oracle.cubes.map(({ pickable }, id) => ({
      pickable,
      matrix: this.placed(matrices.slice(16 * id, 16 * id + 16)),
    }));
  }

  addMesh() {
    const { random } = this;
    const count = 1 + random.below(14);
    const centre = random.vector(this.reach);
    const near = () => random.vector(4).map((offset, k) => centre[k] + offset);
    const mesh = { positions: this.asAnyArray(Array.from({ length: 3 * count }, near).flat()) };
    let order = Array.from({ length: 3 * count }, (_, index) => index);
    if (random.chance(0.5)) {
      order = order.map(
        (index) => (index % 3) + 3 * (index % 3 === 0 ? index / 3 : random.below(count)),
      );
      mesh.indices = random.choice([Array, Uint8Array, Uint16Array, Uint32Array]).from(order);
    }
    if (random.chance(0.5)) mesh.matrix = this.gentleMatrix();
    const corner = (at) =>
      transformPoint(
        mesh.matrix ?? IDENTITY,
        mesh.positions.slice(3 * order[at], 3 * order[at] + 3),
      );
    // The winding counts in the mesh's own space, so a mirror does not turn its normals inward.
    const winding = determinant(mesh.matrix ?? IDENTITY) < 0 ? [0, 2, 1] : [0, 1, 2];
    const triangles = Array.from({ length: count }, (_, t) =>
      winding.map((k) => corner(3 * t + k)),
    );
    this.picker.addMesh(mesh);
    this.oracle.meshes.set(this.nextMesh++, triangles);
  }

  removeMesh() {
    const id = this.random.choice([...this.oracle.meshes.keys()]);
    if (this.oracle.meshes.delete(id)) this.picker.removeMesh(id);
  }

  /** Makes one random edit, or a burst of single moves. */
  edit() {
    const rare = ['setViewport', 'setCubes', 'updateCubes', 'addMesh', 'removeMesh'];
    const name = this.random.choice([
      ...rare,
      'setCamera',
      'setCamera',
      ...Array(5).fill('updateCube'),
    ]);
    const repeats = name === 'updateCube' ? this.random.choice([1, 5, 60]) : 1;
    for (let repeat = 0; repeat < repeats; repeat++) this[name]();
  }

  /** A pixel at least `margin` inside the viewport; a negative margin reaches outside it. */
  pixel(margin = 0) {
    const { x = 0, y = 0, width, height } = this.oracle.viewport;
    const { between } = this.random;
    return [x + between(margin, width - margin), y + between(margin, height - margin)];
  }

  /** The options for `test`, a third of the time with a filter. */
  options(test) {
    const skipped = this.random.below(3);
    const filter = (id, kind) => (id + (kind === 'mesh' ? 1 : 0)) % 3 !== skipped;
    return this.random.chance(1 / 3) ? { test, filter } : { test };
  }
}

/** Calls `check(world)` on several worlds after each of many edits, and names the seed if it throws. */
export async function underRandomEdits(firstSeed, { worlds = 6, edits = 40, ...field }, check) {
  for (let seed = firstSeed; seed < firstSeed + worlds; seed++) {
    const world = await World.create(seed, field);
    for (let edit = 0; edit < edits; edit++) {
      try {
        check(world);
        world.edit();
      } catch (error) {
        error.message = `seed ${seed}, after ${edit} edits: ${error.message}`;
        throw error;
      }
    }
    world.picker.dispose();
  }
}
