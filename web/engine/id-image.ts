/** Lets the picker be checked against the picture. Pages never import this. */
import { type AppModule, numbers } from './module.ts';
import type { Engine, View } from './types.ts';
import type { EngineView } from './view.ts';

/** `kShipId` in src/render/renderer.h. */
export const SHIP_ID = 0xfffffe;

/** What the real vertex shaders draw at each device pixel, top row first: an id, or −1. */
export function drawIds(engine: Engine, view: View): Int32Array {
  view.flush();
  const { width, height } = view.canvas;
  const app = engine.module as AppModule;
  app.viewDrawIds((view as EngineView).id, width * height);
  const drawn = numbers(app, width * height);
  return Int32Array.from(drawn, (_, at) => {
    const row = height - 1 - Math.floor(at / width);
    return drawn[row * width + (at % width)] - 1;
  });
}
