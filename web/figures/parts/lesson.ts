// The calls of web/wasm/lesson.ts, for views, and with mistakes and tests by name.
import type { Engine, View } from '../../engine/index.ts';
import type * as Settings from '../../host/settings.ts';
import type { Vec2, Vec3 } from '../../picker/types.ts';
import { Test, type Handle } from '../../wasm/common.ts';
import { Mistake } from '../../wasm/lesson.ts';
import type * as Wire from '../../wasm/lesson.ts';

export type Amounts = Partial<Pick<Wire.Bug, 'pixelRatio' | 'offset' | 'staleSize' | 'stalePose'>>;

/** A picker with one mistake in it, or none. */
export interface Bug extends Amounts {
  mistake: Settings.Mistake | null;
  test?: Settings.Test;
}

function toWire({ mistake, test = 'exact', ...amounts }: Bug): Wire.Bug {
  const { pixelRatio = 1, offset = [0, 0], staleSize, stalePose } = amounts;
  return {
    mistake: Mistake[mistake ?? 'none'],
    test: Test[test],
    pixelRatio,
    offset,
    staleSize,
    stalePose,
  };
}

const pickerOf = (view: View) => view.pickerAddress as Handle<'Picker'>;

export class Lesson {
  private readonly calls: Wire.LessonCalls;

  constructor(engine: Engine) {
    this.calls = engine.module as Wire.LessonCalls;
  }

  /** The inverse of the view matrix. */
  worldFromView(view: View): Float64Array {
    return this.calls.worldFromView(pickerOf(view));
  }

  cubeMatrices(view: View): Float64Array {
    return this.calls.cubeMatrices(pickerOf(view));
  }

  /** Where the ray through a pixel reaches a depth. The projection window is at depth 1. */
  atDepth(view: View, pixel: Vec2, depth: number): Vec3 {
    return this.calls.pointAtDepth(pickerOf(view), pixel, depth);
  }

  /** The pixel of `view` whose place on the window's plane `onlooker` sees at its own `pixel`. */
  onWindow(view: View, onlooker: View, pixel: Vec2): Vec2 | undefined {
    return this.calls.pixelSeenOnWindow(pickerOf(view), pickerOf(onlooker), pixel);
  }

  misfire(view: View, bug: Bug, pixel: Vec2): Wire.BrokenAnswer {
    return this.calls.brokenPick(toWire(bug), pickerOf(view), pixel);
  }

  /** The outline of the pixels at which `bug` finds cube `id`. */
  footprint(view: View, bug: Bug, id: number): Vec2[] {
    return this.calls.footprint(toWire(bug), pickerOf(view), id);
  }

  coverage(view: View, test: Settings.Test): Wire.Coverage {
    return this.calls.measureCoverage(pickerOf(view), Test[test]);
  }

  /** Whatever else is in the way. */
  crossTriangle(
    view: View,
    pixel: Vec2,
    corners: [Vec3, Vec3, Vec3],
  ): Wire.TriangleCrossing | undefined {
    return this.calls.crossOneTriangle(pickerOf(view), pixel, corners);
  }

  unproject(view: View, pixel: Vec2, divide: boolean): Wire.TwoPoints {
    return this.calls.unprojectPixel(pickerOf(view), pixel, divide);
  }

  drag(view: View, pixel: Vec2, grip: Wire.Grip, reach: number): Wire.Dragged {
    return this.calls.dragToPixel(pickerOf(view), pixel, grip, reach);
  }
}
