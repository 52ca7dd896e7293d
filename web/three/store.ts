/** One picker of the library, and what each of its meshes stands for. */
import type { Object3D } from 'three';
import type { GeometryMesh, Picker } from '../picker/types.ts';
import type { Clip } from './clipping.ts';
import { Frame } from './frame.ts';
import { Shapes } from './shape.ts';

/** What is known of an object as of the last update. */
export interface Entry {
  readonly object: Object3D;
  layers: number;
  /** Its place in a depth-first walk of the scene. */
  order: number;
  /** How many separately culled ranges of it no plane cuts. */
  unclippedDraws: number;
}

/** One mesh of the library. */
export interface Part {
  readonly entry: Entry;
  readonly clip: Clip;
  instanceId(instance: number): number | undefined;
}

interface Summary {
  clips: Clip[];
  /** The layers that every part is on. */
  commonLayers: number;
}

export function distinctClips(parts: Iterable<Part>): Clip[] {
  const clips = new Map<string, Clip>();
  for (const { clip } of parts) clips.set(clip.key, clip);
  return [...clips.values()];
}

export class Store<P extends Part> {
  readonly frame = new Frame();
  readonly shapes: Shapes;
  private readonly parts = new Map<number, P>();
  private known: Summary | undefined;

  constructor(readonly core: Picker) {
    this.shapes = new Shapes(core);
  }

  add(mesh: GeometryMesh, part: P): number {
    const id = this.core.addMesh(mesh);
    this.parts.set(id, part);
    this.invalidate();
    return id;
  }

  remove(id: number): void {
    this.core.removeMesh(id);
    this.parts.delete(id);
    this.invalidate();
  }

  partOf(id: number): P {
    return this.parts.get(id) as P;
  }

  /** For when a part's clip or layers have changed. */
  invalidate(): void {
    this.known = undefined;
  }

  get summary(): Summary {
    if (this.known) return this.known;
    let commonLayers = -1;
    for (const { entry } of this.parts.values()) commonLayers &= entry.layers;
    return (this.known = { clips: distinctClips(this.parts.values()), commonLayers });
  }
}
