// The typed face of src/bindings/lesson.cpp.
import { MISTAKES, TESTS, type Mistake, type Test } from '../../host/settings.ts';
import type { Engine, View } from '../../engine/index.ts';
import type { Ray, Vec2, Vec3 } from '../../picker/types.ts';

type PackedBug = [mistake: number, pixelRatio: number, test: number];

interface Exports {
  wasmMemory: WebAssembly.Memory;
  lessonWorldFromView(picker: number): number;
  lessonCubeMatrices(picker: number): number;
  lessonAtDepth(picker: number, x: number, y: number, depth: number): number;
  lessonOnWindow(picker: number, onlooker: number, x: number, y: number): number;
  lessonMisfire(picker: number, ...bugThenPixel: [...PackedBug, ...Vec2]): number;
  lessonFootprint(picker: number, ...bugThenId: [...PackedBug, number]): number;
  lessonCoverage(picker: number, test: number, side: number): number;
}

/** A picker with one mistake in it, or none. */
export interface Bug {
  mistake: Mistake | null;
  pixelRatio?: number;
  test?: Test;
}

function pack({ mistake, pixelRatio = 1, test = 'exact' }: Bug): PackedBug {
  return [mistake ? MISTAKES.indexOf(mistake) : MISTAKES.length, pixelRatio, TESTS.indexOf(test)];
}

/** What a broken picker answers. `angle` is in degrees, and `offset` is between the origins. */
export interface Misfire {
  ray: Ray;
  /** Of the direction, before anything normalises it. */
  length: number;
  angle: number;
  offset: number;
  hit: { id: number; distance: number } | null;
}

export const VERDICTS = ['empty', 'right', 'missed', 'false'] as const;

export interface Coverage {
  /** The share of the cube's pixels that the test misses. */
  missed: number;
  /** The share of the test's hits that are on no cube. */
  falseHits: number;
  /** Indices into `VERDICTS`, row by row. */
  pixels: Float64Array;
}

export class Lesson {
  private readonly module: Exports;

  constructor(engine: Engine) {
    this.module = engine.module as Exports;
  }

  /** The inverse of the view matrix. */
  worldFromView(view: View): Float64Array {
    return this.read(this.module.lessonWorldFromView(view.pickerAddress));
  }

  cubeMatrices(view: View): Float64Array {
    return this.read(this.module.lessonCubeMatrices(view.pickerAddress));
  }

  /** Where the ray through a pixel reaches a depth. The projection window is at depth 1. */
  atDepth(view: View, pixel: Vec2, depth: number): Vec3 {
    return [...this.read(this.module.lessonAtDepth(view.pickerAddress, ...pixel, depth))] as Vec3;
  }

  /** The pixel of `view` whose place on the window's plane `onlooker` sees at its own `pixel`. */
  onWindow(view: View, onlooker: View, pixel: Vec2): Vec2 | null {
    const address = this.module.lessonOnWindow(
      view.pickerAddress,
      onlooker.pickerAddress,
      ...pixel,
    );
    const answer = this.read(address);
    return answer.length > 0 ? [answer[0], answer[1]] : null;
  }

  misfire(view: View, bug: Bug, pixel: Vec2): Misfire {
    const answer = this.read(this.module.lessonMisfire(view.pickerAddress, ...pack(bug), ...pixel));
    const [x, y, z, dx, dy, dz, length, angle, offset, id, distance] = answer;
    const hit = answer.length > 9 ? { id, distance } : null;
    return { ray: { origin: [x, y, z], direction: [dx, dy, dz] }, length, angle, offset, hit };
  }

  /** The outline of the pixels at which `bug` finds cube `id`. */
  footprint(view: View, bug: Bug, id: number): Vec2[] {
    const answer = this.read(this.module.lessonFootprint(view.pickerAddress, ...pack(bug), id));
    return Array.from({ length: answer.length / 2 }, (_, i) => [answer[2 * i], answer[2 * i + 1]]);
  }

  coverage(view: View, test: Test, side: number): Coverage {
    const answer = this.read(
      this.module.lessonCoverage(view.pickerAddress, TESTS.indexOf(test), side),
    );
    return { missed: answer[0], falseHits: answer[1], pixels: answer.subarray(2) };
  }

  private read(address: number): Float64Array {
    const numbers = new Float64Array(this.module.wasmMemory.buffer, address >>> 0);
    return numbers.slice(1, 1 + numbers[0]);
  }
}
