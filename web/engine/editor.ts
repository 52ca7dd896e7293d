/**
 * The library's edits, made to a view. Each reads the looks, lets the picker check and make the rest,
 * and only then stores the looks and tells the scene, so that bad input changes nothing.
 */
import * as check from '../picker/checks.ts';
import { hadMemory } from '../picker/core.ts';
import { borrowPicker } from '../picker/picker.ts';
import type { Camera, Mesh } from '../picker/types.ts';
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
      this.#view.adopt(Edit.setCubes, 0, () => {
        this.#app.viewClearCubeLooks(this.#view.id);
        looks.forEach((look, id) => this.#store(look, Kind.cube, id));
      });
      return undefined;
    }

    const argument = WITH_LOOK[name];
    const look = argument && lookReader(this.#resolve)(given[argument[0]], argument[1]);
    const added = method(...given);
    const id = name === 'updateCubes' ? 0 : (added ?? (given[0] as number));
    const instance = name === 'updateInstance' ? (given[1] as number) : undefined;
    const kind = name.endsWith('Cube') ? Kind.cube : Kind.mesh;
    this.#view.adopt(
      EFFECTS[name],
      id,
      () => look && this.#store(look, kind, id, instance),
      instance,
    );
    return added;
  }

  /** Replaces the cubes and the meshes, and returns the scene's camera, checked, for the caller. */
  setScene(value: unknown): Camera | undefined {
    const { cubes = [], meshes = [], camera } = check.fields(value, 'scene', SCENE_KEYS);
    if (!Array.isArray(meshes)) throw check.wrongType('meshes', 'an array of meshes', meshes);
    const cubeLooks = this.#readLooks(cubes, 'cubes');
    const meshLooks = this.#readLooks(meshes, 'meshes');

    // A fault in the last mesh must leave the old scene whole, so the new one is built apart.
    const app = this.#app;
    const address = hadMemory(app.createPicker());
    try {
      app.startScene(address);
      const draft = borrowPicker(app, address);
      draft.setCubes(cubes as []);
      meshes.forEach((mesh: Mesh, id) => {
        try {
          draft.addMesh(mesh);
        } catch (error) {
          const fault = error as Error;
          fault.message = fault.message.replace(/^mesh\b/, check.element('meshes', id));
          throw fault;
        }
      });
      if (camera !== undefined) draft.setCamera(camera as Camera);

      this.#view.adopt(Edit.setScene, 0, () => {
        app.viewTakeScene(this.#view.id, address);
        cubeLooks.forEach((look, id) => this.#store(look, Kind.cube, id));
        meshLooks.forEach((look, id) => this.#store(look, Kind.mesh, id));
      });
    } finally {
      app.destroyPicker(address);
    }
    return camera as Camera | undefined;
  }

  #readLooks(objects: unknown, name: string): Look[] {
    // The library refuses a list that is too long, before anything is read.
    if (!Array.isArray(objects) || objects.length > MAX_CUBES) return [];
    const read = lookReader(this.#resolve);
    return objects.map((object, id) => read(object, check.element(name, id)));
  }

  #store({ colors, label }: Look, kind: Kind, id: number, instance?: number): void {
    const [app, view] = [this.#app, this.#view.id];
    instance ??= kind === Kind.cube ? 0 : EVERY_INSTANCE;
    if (colors) hadMemory(app.viewSetColor(view, kind, id, instance, ...colors));
    if (label !== undefined) hadMemory(app.viewSetLabel(view, kind, id, instance, label));
  }
}
