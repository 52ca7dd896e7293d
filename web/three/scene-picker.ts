/** The scene picker that a user holds: it checks each call and passes it on. */
import * as check from '../picker/checks.ts';
import { createPicker } from '../picker/index.ts';
import type { Draw, Query } from './draws.ts';
import { SceneMirror } from './mirror.ts';
import { checkCamera, checkRay, need, readOptions } from './options.ts';
import { PICK_ALL_KEYS, PICK_KEYS, RAY_KEYS, REGION_KEYS } from './options.ts';
import { pick, pickAll, raycast } from './ray-queries.ts';
import { pickRegion } from './region-query.ts';
import type { ScenePicker, ScenePickerOptions } from './types.ts';
import { View } from './view.ts';

/**
 * Makes a picker for what is drawn of a scene, and takes the scene in.
 *
 * @example
 * const picker = await createScenePicker({ scene, camera, renderer });
 * picker.update();
 * picker.pick(400, 300)?.object;
 */
export async function createScenePicker(options: ScenePickerOptions): Promise<ScenePicker> {
  check.fields(options, 'options', ['scene', 'camera', 'viewport', 'renderer', 'onError', 'wasm']);
  const { scene, camera, renderer, viewport, wasm } = options;
  const onError = options.onError ?? ((error: Error) => console.warn(error.message));
  need(scene, 'isObject3D', 'scene', 'Scene or Object3D (of a glTF, its .scene)');
  checkCamera(camera);
  if (renderer != null && !('localClippingEnabled' in Object(renderer))) {
    need(renderer, 'domElement', 'renderer', 'WebGLRenderer or WebGPURenderer');
  }
  if (typeof onError !== 'function') throw check.wrongType('onError', 'a function', onError);

  const pickers = [await createPicker({ wasm }), await createPicker({ wasm })] as const;
  const view = new View(camera, renderer ?? undefined, pickers);
  let mirror: SceneMirror<Draw> | undefined = new SceneMirror(scene, view, ...pickers);
  /** How many queries are running, which may call a user's functions. */
  let running = 0;

  /** An edit gives its name. */
  function call<T>(work: (alive: SceneMirror<Draw>) => T, edit?: string): T {
    if (!mirror)
      throw new Error('This picker has been disposed. Make another with createScenePicker().');
    if (edit && running > 0)
      throw new Error(`${edit} cannot run inside a query. Do it afterwards.`);
    const { failures } = mirror;
    running++;
    try {
      return work(mirror);
    } finally {
      // `onError` may use the picker, so it waits for the end of the call.
      if (--running === 0) for (const failure of failures.splice(0)) onError(...failure);
    }
  }

  const ask = <T>(given: unknown, keys: string[], work: (query: Query) => T) =>
    call((alive) => {
      if (!view.viewport && keys !== RAY_KEYS)
        throw new TypeError('viewport is missing: give it, or a renderer, to createScenePicker().');
      const shared = { mirror: alive, params: alive.params, layers: view.camera.layers };
      return work(Object.assign(readOptions(given, keys), shared, { draws: new Map() }));
    });
  const sees = (x: number, y: number) => view.contains(check.pixel(x, 'x'), check.pixel(y, 'y'));

  // The methods use no `this`, so they also work taken apart, or behind a framework's Proxy.
  const picker: ScenePicker = {
    params: mirror.params,
    update: () => call((alive) => alive.update(), 'update()'),
    pick: (x, y, given) =>
      ask(given, PICK_KEYS, (query) => (sees(x, y) ? pick(query, x, y)?.found : null)) ?? null,
    pickAll: (x, y, given) =>
      ask(given, PICK_ALL_KEYS, (query) => (sees(x, y) ? pickAll(query, x, y) : [])),
    raycast: (ray, given) => ask(given, RAY_KEYS, (query) => (checkRay(ray), raycast(query, ray))),
    pickRegion: (xy, given) => ask(given, REGION_KEYS, (query) => pickRegion(query, xy)),
    setViewport: (other) => call((alive) => alive.setViewport(other), 'setViewport()'),
    setCamera(other) {
      call(() => (checkCamera(other), (view.given = other)), 'setCamera()');
      picker.update();
    },
    dispose() {
      if (mirror) call(() => pickers.forEach((each) => each.dispose()), 'dispose()');
      mirror = undefined;
    },
  };
  try {
    if (viewport != null) picker.setViewport(viewport);
    picker.update();
  } catch (error) {
    picker.dispose();
    throw error;
  }
  return picker;
}
