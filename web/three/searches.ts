/** The library clips a whole query alike, so a scene takes one search for each way that it is clipped. */
import type { Coefficients } from './clipping.ts';
import { distinctClips, type Part, type Store } from './store.ts';

/** Options for the library. */
export interface Search {
  clip?: Coefficients[];
  filter?: (id: number, kind: unknown, instance?: number) => boolean;
}

export interface Scope {
  layers: number;
  /** Those that cut everything. */
  planes: readonly Coefficients[];
  admits?: ((part: Part, instance: number) => boolean) | undefined;
}

/** Whether one search without options will do. */
export function isPlain(store: Store<Part>, layers: number): boolean {
  const { clips, commonLayers } = store.summary;
  return clips.length === 1 && clips[0].key === '' && (commonLayers & layers) !== 0;
}

/** Past this many clips, it pays to ask first which of them the query can meet. */
const FEW_CLIPS = 4;

/** `findAll` gives every mesh that the query would find if nothing were clipped. */
export function searchesOf(
  store: Store<Part>,
  { layers, planes, admits }: Scope,
  findAll: () => { id: number }[],
): Search[] {
  const { clips, commonLayers } = store.summary;
  const met =
    clips.length > FEW_CLIPS ? distinctClips(findAll().map(({ id }) => store.partOf(id))) : clips;
  const filtered = admits !== undefined || clips.length > 1 || (commonLayers & layers) === 0;
  const searches: Search[] = [];
  for (const { key, volumes } of met) {
    for (const volume of volumes) {
      const search: Search = {};
      if (planes.length + volume.length > 0)
        search.clip = store.frame.planes([...planes, ...volume]);
      if (filtered) {
        search.filter = (id, _, instance = 0) => {
          const part = store.partOf(id);
          if (part.clip.key !== key || (part.entry.layers & layers) === 0) return false;
          return admits?.(part, instance) ?? true;
        };
      }
      searches.push(search);
    }
  }
  return searches;
}
