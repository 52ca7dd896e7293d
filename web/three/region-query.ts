/** Rectangles and lassos. */
import type { Numbers } from '../picker/types.ts';
import { isBatched } from './instancing.ts';
import type { SceneMirror } from './mirror.ts';
import type { Options } from './options.ts';
import { searchesOf, type Scope } from './searches.ts';
import type { Entry, Part, Store } from './store.ts';
import type { Selected } from './types.ts';

/** An object or an instance, which may lie in several parts and be found by several searches. */
interface Tally {
  entry: Entry;
  instanceId: number | undefined;
  touching: number;
  inside: number;
  unclippedInside: number;
}

function tally(store: Store<Part>, xy: Numbers, scope: Scope, contained: boolean): Tally[] {
  const byEntry = new Map<Entry, Map<number | undefined, Tally>>();
  const tallies: Tally[] = [];
  function tallyOf(part: Part, instance: number): Tally {
    const { entry } = part;
    const instanceId = part.instanceId(instance);
    let instances = byEntry.get(entry);
    if (!instances) byEntry.set(entry, (instances = new Map<number | undefined, Tally>()));
    let found = instances.get(instanceId);
    if (!found) {
      found = { entry, instanceId, touching: 0, inside: 0, unclippedInside: 0 };
      instances.set(instanceId, found);
      tallies.push(found);
    }
    return found;
  }

  for (const search of searchesOf(store, scope, () => store.core.pickRegion(xy).meshes)) {
    for (const { id, instance } of store.core.pickRegion(xy, search).meshes) {
      tallyOf(store.partOf(id), instance).touching++;
    }
    if (!contained) continue;
    for (const { id, instance } of store.core.pickRegion(xy, { ...search, contained }).meshes) {
      const part = store.partOf(id);
      const found = tallyOf(part, instance);
      found.inside++;
      if (part.clip.key === '') found.unclippedInside++;
    }
  }
  if (!contained) return tallies;
  // A clipped part that is nowhere in the region is taken to be cut away.
  return tallies.filter(
    ({ entry, touching, inside, unclippedInside }) =>
      inside >= touching && unclippedInside >= entry.unclippedDraws,
  );
}

export function pickRegion(mirror: SceneMirror, xy: Numbers, options: Options): Selected[] {
  const { clip, filter, contained } = options;
  const scope = { layers: mirror.view.layers, planes: [...mirror.planes, ...clip] };
  if (mirror.view.blind || mirror.meshes.summary.clips.length + mirror.delegates.length === 0) {
    // There is nothing to find, but a bad `xy` is still refused.
    mirror.meshes.core.pickRegion(xy);
    return [];
  }
  mirror.outline(mirror.delegates);
  return [mirror.meshes, mirror.outlines]
    .flatMap((store) => tally(store, xy, scope, contained))
    .sort((a, b) => a.entry.order - b.entry.order || (a.instanceId ?? 0) - (b.instanceId ?? 0))
    .map(({ entry: { object }, instanceId }): Selected => {
      return isBatched(object) && instanceId !== undefined
        ? { object, instanceId, batchId: instanceId }
        : { object, instanceId };
    })
    .filter(({ object, instanceId }) => filter?.(object, instanceId) ?? true);
}
