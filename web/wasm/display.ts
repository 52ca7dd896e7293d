/** The window, its context and the drawing of views. src/bindings/display.cpp is the other side. */
import type { Int, Uint, Vec2 } from './common.ts';

export enum Readiness {
  upToDate,
  compiling,
  /** The driver refused a shader. */
  rejected,
  ready,
}

/** A part of a picture, in device pixels from its top-left corner. */
export interface Patch {
  x: Int;
  y: Int;
  width: Int;
  height: Int;
}

export interface DisplayCalls {
  /** Has SDL take up the context of the module's canvas. */
  openContext(): boolean;
  /** `canPoll` says that KHR_parallel_shader_compile is enabled. */
  gainContext(canPoll: boolean): void;
  /** Forgets everything that lived in the context. Every view is then out of date. */
  loseContext(): void;
  resizeWindow(width: Int, height: Int): void;

  /** `size` is in CSS pixels, and `pixels` in the device's. */
  resizeView(view: Uint, size: Vec2, pixels: Vec2): void;
  invalidateView(view: Uint): void;
  /** Compiles what the next drawing needs. */
  prepareView(view: Uint, wait: boolean): Readiness;
  /** The rejected program's name, and the driver's log. */
  shaderLog(): string;
  /** Draws the prepared view, where it is out of date, into the bound framebuffer's bottom left. */
  drawView(view: Uint): void;
  /** Where the last `drawView` drew. */
  drawnPatches(): Patch[];
  /** Draws ids for colours, so that picks can be checked against the picture. */
  drawViewIds(view: Uint): void;
}
