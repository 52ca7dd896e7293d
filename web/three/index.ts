/**
 * raypick/three: picks what three.js draws of a scene.
 *
 * @packageDocumentation
 */
import * as check from '../picker/checks.ts';
import { createPicker } from '../picker/index.ts';
import { readCamera, readRenderer, readScene } from './options.ts';
import { newScenePicker } from './scene-picker.ts';
import type { ScenePicker, ScenePickerOptions } from './types.ts';

export type * from './types.ts';

/**
 * Makes a picker for a scene, and takes the scene in.
 *
 * @example
 * const picker = await createScenePicker({ scene, camera, viewport: { width: 800, height: 600 } });
 * picker.update();
 * picker.pick(400, 300)?.object;
 */
export async function createScenePicker(options: ScenePickerOptions): Promise<ScenePicker> {
  check.fields(options, 'options', ['scene', 'camera', 'viewport', 'renderer', 'wasm']);
  const scene = readScene(options.scene);
  const camera = readCamera(options.camera);
  const renderer = readRenderer(options.renderer);
  const { viewport, wasm } = options;

  const meshes = await createPicker({ wasm });
  const outlines = await createPicker({ wasm });
  const picker = newScenePicker({ scene, camera, renderer, meshes, outlines });
  try {
    if (viewport != null) picker.setViewport(viewport);
    picker.update();
  } catch (error) {
    picker.dispose();
    throw error;
  }
  return picker;
}
