// Random edits of a world's cubes, made to its picker and its oracle alike.
import assert from 'node:assert/strict';
import { compose, IDENTITY, multiply } from './vectors.js';

export class CubeEdits {
  constructor(world) {
    const { random, picker, oracle } = world;
    Object.assign(this, { world, random, picker, oracle });
  }

  ids() {
    return this.oracle.cubes.flatMap((cube, id) => (cube ? [id] : []));
  }

  /** A given matrix as the oracle needs it: with the field's `size` and `matrix` worked in. */
  placed(matrices, index = 0) {
    const own = [...matrices.slice(16 * index, 16 * index + 16)];
    return multiply(this.parent, multiply(own, compose({ scale: this.size / 2 })));
  }

  described(described) {
    return { described, matrix: compose(described) };
  }

  replace() {
    const { world, random } = this;
    const count = random.chance(0.15) ? random.below(6) : world.most - random.below(world.most / 2);
    Object.assign(this, { size: 2, parent: IDENTITY });
    if (random.chance(0.5)) {
      const cubes = Array.from({ length: count }, () => ({
        ...world.describeCube(),
        pickable: random.chance(0.9),
      }));
      this.picker.setCubes(cubes);
      this.oracle.cubes = cubes.map((cube) => ({
        ...this.described(cube),
        pickable: cube.pickable,
      }));
      return;
    }
    const spare = random.choice([0, 3]);
    const matrices = world.matrices(count + spare);
    const input = { matrices, ...(spare > 0 && { count }) };
    if (random.chance(0.5)) this.size = input.size = random.between(1, 3);
    if (random.chance(0.5)) this.parent = input.matrix = world.gentleMatrix();
    this.picker.setCubes(input);
    this.oracle.cubes = Array.from({ length: count }, (_, id) => ({
      matrix: this.placed(matrices, id),
      pickable: true,
    }));
  }

  update() {
    const { world, random } = this;
    const id = random.choice(this.ids());
    if (id === undefined) return;
    const cube = this.oracle.cubes[id];
    const changes = random.chance(0.3) ? { pickable: random.chance(0.6) } : {};
    if (cube.described && random.chance(0.8)) {
      const some = Object.entries(world.describeCube()).filter(() => random.chance(0.6));
      Object.assign(changes, Object.fromEntries(some));
      Object.assign(cube, this.described({ ...cube.described, ...changes }));
    } else if (random.chance(0.8)) {
      changes.matrix = world.matrices(1);
      Object.assign(cube, { described: undefined, matrix: this.placed(changes.matrix) });
    }
    cube.pickable = changes.pickable ?? cube.pickable;
    this.picker.updateCube(id, changes);
  }

  updateAll() {
    const matrices = this.world.matrices(this.oracle.cubes.length);
    this.picker.updateCubes(matrices);
    this.oracle.cubes = this.oracle.cubes.map(
      (cube, id) => cube && { pickable: cube.pickable, matrix: this.placed(matrices, id) },
    );
  }

  add() {
    const { world, random } = this;
    const given = random.chance(0.6) ? world.describeCube() : { matrix: world.matrices(1) };
    if (random.chance(0.2)) given.pickable = random.chance(0.5);
    const id = this.picker.addCube(given);
    const { cubes } = this.oracle;
    assert.equal(id, [...cubes, null].indexOf(null), 'the lowest free id');
    const pose = given.matrix ? { matrix: this.placed(given.matrix) } : this.described(given);
    cubes[id] = { ...pose, pickable: given.pickable ?? true };
  }

  remove() {
    const id = this.random.choice(this.ids());
    if (id === undefined) return;
    this.picker.removeCube(id);
    this.oracle.cubes[id] = null;
  }
}
