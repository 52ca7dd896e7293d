/**
 * The library's edits, made to a view. Each reads the looks, lets the picker check and make the rest,
 * and only then stores the looks and tells the scene, so that bad input changes nothing.
 */
import * as check from '../picker/checks.ts';
import { hadMemory } from '../picker/core.ts';
import { newPicker } from '../picker/picker.ts';
import type { Camera, Mesh, Picker } from '../picker/types.ts';
import { Kind } from '../wasm/common.ts';
import { MAX_CUBES } from '../wasm/edits.ts';
import { Edit, EVERY_INSTANCE } from '../wasm/view.ts';
import { type Look, lookReader, type ResolveColor } from './looks.ts';
import type { AppModule } from './module.ts';
import type { EngineView } from './view.ts';

export const EDITS = [
  'setCubes',
  'updateCube',
  'updateCubes',
  'addCube',
  'removeCube',
  'addGeometry',
  'updateGeometry',
  'removeGeometry',
  'addMesh',
  'updateMesh',
  'updateInstance',
  'removeMesh',
] as const;

export type EditName = (typeof EDITS)[number];

const SCENE_KEYS = ['cubes', 'meshes', 'camera'];

const EFFECTS: Record<Exclude<EditName, 'setCubes'>, Edit> = {
  updateCube: Edit.changeCube,
  updateCubes: Edit.moveCubes,
  addCube: Edit.addCube,
  removeCube: Edit.changeCube,
  addGeometry: Edit.changeGeometry,
  updateGeometry: Edit.changeGeometry,
  removeGeometry: Edit.changeGeometry,
  addMesh: Edit.addMesh,
  updateMesh: Edit.changeMesh,
  updateInstance: Edit.changeMesh,
  removeMesh: Edit.changeMesh,
};

/** The argument that may have a look: its place, and its name. */
const WITH_LOOK: Partial<Record<EditName, [number, string]>> = {
  updateCube: [1, 'changes'],
  addCube: [0, 'cube'],
  addMesh: [0, 'mesh'],
  updateMesh: [1, 'changes'],
  updateInstance: [2, 'changes'],
};

export class Editor {
  readonly #app: AppModule;
  readonly #view: EngineView;
  readonly #resolve: ResolveColor;

  constructor(app: AppModule, view: EngineView, resolve: ResolveColor) {
    this.#app = app;
    this.#view = view;
    this.#resolve = resolve;
  }

  /** Returns the new id, if the edit gives one. */
  edit(name: EditName, given: unknown[]): number | undefined {
    const { picker } = this.#view;
    const method = picker[name].bind(picker) as (...values: unknown[]) => number | undefined;
    if (name === 'setCubes') {
      const looks = this.#readLooks(given[0], 'cubes');
      method(...given);
      this.#view.adopt(Edit.setCubes, 0, () => this.#replaceCubeLooks(looks));
      return undefined;
    }

    const argument = WITH_LOOK[name];
    const look = argument && lookReader(this.#resolve)(given[argument[0]], argument[1]);
    const added = method(...given);
    const id = name === 'updateCubes' ? 0 : (added ?? (given[0] as number));
    this.#view.adopt(EFFECTS[name], id, () => {
      if (!look) return;
      if (name === 'updateInstance') this.#store(look, Kind.mesh, id, given[1] as number);
      else this.#store(look, name.endsWith('Cube') ? Kind.cube : Kind.mesh, id);
    });
    return added;
  }

  /** Replaces the cubes and the meshes, and returns the scene's camera, checked, for the caller. */
  setScene(value: unknown): Camera | undefined {
    const { cubes = [], meshes = [], camera } = check.fields(value, 'scene', SCENE_KEYS);
    if (!Array.isArray(meshes)) throw check.wrongType('meshes', 'an array of meshes', meshes);
    const cubeLooks = this.#readLooks(cubes, 'cubes');
    const meshLooks = this.#readLooks(meshes, 'meshes');
    const fill = (picker: Picker, beforeMeshes?: () => void) => {
      picker.setCubes(cubes as []);
      beforeMeshes?.();
      meshes.forEach((mesh: Mesh, id) => {
        try {
          picker.addMesh(mesh);
        } catch (error) {
          const fault = error as Error;
          fault.message = fault.message.replace(/^mesh\b/, check.element('meshes', id));
          throw fault;
        }
      });
    };

    // A fault in the last mesh must leave the old scene whole, so a spare picker goes first.
    const trial = newPicker(this.#app);
    try {
      fill(trial);
      if (camera !== undefined) trial.setCamera(camera as Camera);
    } finally {
      trial.dispose();
    }

    this.#view.adopt(Edit.setScene, 0, () => {
      fill(this.#view.picker, () => this.#app.viewClearMeshes(this.#view.id));
      this.#replaceCubeLooks(cubeLooks);
      meshLooks.forEach((look, id) => this.#store(look, Kind.mesh, id));
    });
    return camera as Camera | undefined;
  }

  #readLooks(objects: unknown, name: string): Look[] {
    // The library refuses a list that is too long, before anything is read.
    if (!Array.isArray(objects) || objects.length > MAX_CUBES) return [];
    const read = lookReader(this.#resolve);
    return objects.map((object, id) => read(object, check.element(name, id)));
  }

  #replaceCubeLooks(looks: Look[]): void {
    this.#app.viewClearCubeLooks(this.#view.id);
    looks.forEach((look, id) => this.#store(look, Kind.cube, id));
  }

  #store({ colors, label }: Look, kind: Kind, id: number, instance?: number): void {
    const [app, view] = [this.#app, this.#view.id];
    instance ??= kind === Kind.cube ? 0 : EVERY_INSTANCE;
    if (colors) hadMemory(app.viewSetColor(view, kind, id, instance, ...colors));
    if (label !== undefined) hadMemory(app.viewSetLabel(view, kind, id, instance, label));
  }
}
