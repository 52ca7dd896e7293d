/** The scene picker that a user holds: it checks each call and passes it on. */
import { Raycaster, type Camera, type Object3D } from 'three';
import * as check from '../picker/checks.ts';
import type { Picker } from '../picker/types.ts';
import { intersectionOf } from './intersection.ts';
import { SceneMirror } from './mirror.ts';
import { checkRaycaster, readCamera, readOptions } from './options.ts';
import { PICK_ALL_KEYS, PICK_KEYS, RAY_KEYS, REGION_KEYS } from './options.ts';
import { pick, pickAll, raycast } from './ray-queries.ts';
import { pickRegion } from './region-query.ts';
import { isPlain } from './searches.ts';
import type { ClippingRenderer, ScenePicker } from './types.ts';

interface Parts {
  scene: Object3D;
  camera: Camera;
  renderer: ClippingRenderer | undefined;
  meshes: Picker;
  outlines: Picker;
}

/** The methods use no `this`, so they also work taken apart, or behind a framework's Proxy. */
export function newScenePicker({ scene, camera, renderer, meshes, outlines }: Parts): ScenePicker {
  let mirror: SceneMirror | undefined = new SceneMirror(scene, renderer, camera, meshes, outlines);
  const settings = new Raycaster();
  let hasViewport = false;
  /** How many queries are running, which may call a user's functions. */
  let running = 0;

  function live(): SceneMirror {
    if (mirror) return mirror;
    throw new Error('This picker has been disposed. Make another with createScenePicker().');
  }

  function idle(name: string): SceneMirror {
    if (running === 0) return live();
    throw new Error(`${name} cannot run inside a query. Do it after that has returned.`);
  }

  function seeing(): SceneMirror {
    const alive = live();
    if (hasViewport) return alive;
    throw new TypeError('viewport is missing: give it to createScenePicker() or setViewport().');
  }

  function query<T>(work: () => T): T {
    running++;
    try {
      return work();
    } finally {
      running--;
    }
  }

  return {
    params: settings.params,

    update() {
      idle('update()').update();
    },

    pick(x, y, given) {
      const current = seeing();
      const { view, meshes: store } = current;
      const alone = current.delegates.length + current.planes.length === 0;
      if (given === undefined && alone && !view.blind && isPlain(store, view.layers)) {
        const hit = meshes.pick(x, y);
        return hit && intersectionOf(hit, store.partOf(hit.id), view);
      }
      check.finite(x, 'x');
      check.finite(y, 'y');
      const options = readOptions(given, PICK_KEYS);
      return view.blind ? null : query(() => pick(current, settings, x, y, options));
    },

    pickAll(x, y, given) {
      const current = seeing();
      check.finite(x, 'x');
      check.finite(y, 'y');
      const options = readOptions(given, PICK_ALL_KEYS);
      return current.view.blind ? [] : query(() => pickAll(current, settings, x, y, options));
    },

    raycast(raycaster, given) {
      const current = live();
      checkRaycaster(raycaster);
      const options = readOptions(given, RAY_KEYS);
      return query(() => raycast(current, raycaster, options));
    },

    pickRegion(xy, given) {
      const current = seeing();
      const options = readOptions(given, REGION_KEYS);
      return query(() => pickRegion(current, xy, options));
    },

    setViewport(viewport) {
      idle('setViewport()').view.setViewport(viewport);
      hasViewport = true;
    },

    setCamera(other) {
      const current = idle('setCamera()');
      current.view.camera = readCamera(other);
      current.update();
    },

    dispose() {
      if (!mirror) return;
      idle('dispose()');
      mirror = undefined;
      meshes.dispose();
      outlines.dispose();
    },
  };
}
