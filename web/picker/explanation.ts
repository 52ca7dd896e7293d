/** Reads an explanation, in the order in which src/bindings/picker_explain.cpp writes it. */
import { HIT_SIZE, KINDS, readHit, readVec3 } from './core.ts';
import type {
  Explanation,
  Hit,
  Interval,
  Ray,
  SearchBox,
  SearchStep,
  TestReport,
  Vec2,
  Vec3,
} from './types.ts';

const OUTCOMES = ['hit', 'hidden', 'beside', 'behind', 'clipped', 'filtered'] as const;
const CLIPPERS = ['near', 'far', 'viewport'] as const;

class Reader {
  readonly #numbers: Float64Array;
  #at = 0;

  constructor(numbers: Float64Array) {
    this.#numbers = numbers;
  }

  number(): number {
    return this.#numbers[this.#at++];
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  vec3(): Vec3 {
    return readVec3(this.#numbers, (this.#at += 3) - 3);
  }

  ray(): Ray {
    return { origin: this.vec3(), direction: this.vec3() };
  }

  interval(): Interval {
    return { enter: this.number(), exit: this.number() };
  }

  hit(): Hit | null {
    return this.flag() ? readHit(this.#numbers, (this.#at += HIT_SIZE) - HIT_SIZE) : null;
  }

  list<T>(readOne: () => T): T[] {
    return Array.from({ length: this.number() }, readOne);
  }
}

function readReport(read: Reader, radius: number, hit: Hit | null): TestReport {
  const report: TestReport = {
    kind: KINDS[read.number()],
    id: read.number(),
    outcome: OUTCOMES[read.number()],
  };
  const crossing = read.hit();
  if (crossing) {
    report.distance = crossing.distance;
    report.point = crossing.point;
    report.normal = crossing.normal;
  }
  if (read.flag()) {
    report.gap = read.number();
    report.nearest = { onObject: read.vec3(), onRay: read.vec3() };
  }
  if (hit && report.outcome === 'hidden') report.hiddenBy = { kind: hit.kind, id: hit.id };
  if (read.flag()) report.clippedBy = CLIPPERS[read.number()];
  if (read.flag()) report.localRay = read.ray();
  else if (report.kind === 'cube') report.singular = true;
  if (read.flag()) {
    report.slabs = [read.interval(), read.interval(), read.interval()];
    report.overlap = read.interval();
  }
  if (read.flag()) {
    const [a, b, c] = read.vec3();
    const discriminant = read.number();
    const closest = read.number();
    const { enter, exit } = read.interval();
    const roots = discriminant < 0 ? [] : [enter, exit];
    report.sphere = { radius, a, b, c, discriminant, closest, roots };
  }
  if (read.flag()) {
    report.triangle = {
      index: read.number(),
      corners: [read.vec3(), read.vec3(), read.vec3()],
      weights: read.vec3(),
    };
  }
  return report;
}

function readStep(read: Reader): SearchStep {
  if (!read.flag()) return { type: 'cube', id: read.number(), hit: read.flag() };
  const depth = read.number();
  const boxes: SearchBox[] = [];
  for (let lane = 0; lane < 4; lane++) {
    if (!read.flag()) continue;
    const box: SearchBox = { min: read.vec3(), max: read.vec3(), crossed: read.flag() };
    const id = read.number();
    if (id >= 0) box.id = id;
    boxes.push(box);
  }
  return { type: 'node', depth, boxes };
}

export function readExplanation(numbers: Float64Array, pixel: Vec2, traced: boolean): Explanation {
  const read = new Reader(numbers);
  const ndc: Vec2 = [read.number(), read.number()];
  const projectionScale: Vec2 = [read.number(), read.number()];
  const viewRay = read.ray();
  const worldRay = read.ray();
  const range = { near: read.number(), far: read.number() };
  const hit = read.hit();
  const radius = read.number();
  const tests = read.list(() => readReport(read, radius, hit));
  const counts = { cubes: read.number(), boxTests: read.number(), cubeTests: read.number() };
  const search = traced ? { ...counts, steps: read.list(() => readStep(read)) } : counts;
  return { pixel, ndc, projectionScale, viewRay, worldRay, range, tests, search, hit };
}
