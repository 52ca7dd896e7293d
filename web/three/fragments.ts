/** The narrow phase: what a ray meets of one draw, or of an object with a `raycast` of its own. */
import { Vector3, type Ray, type Raycaster } from 'three';
import { DRAWN, type DrawnHit } from '../picker/drawn.ts';
import type { Hit, PickOptions, QueryOptions } from '../picker/types.ts';
import { isInside } from './clipping.ts';
import { isPulled, isSolid, levelWith, type Fragment } from './draw-order.ts';
import { drawsOfBody, isOffered, staged, type Draw, type Query } from './draws.ts';
import { intersectionOf, isDiscarded } from './intersection.ts';
import type { Staged } from './store.ts';
import type { SceneIntersection } from './types.ts';

/** A pixel's ray, or a bare one that meets lines and points within the thresholds of `params`. */
export interface Probe {
  query: Query;
  ray: Ray;
  pixel?: { x: number; y: number; radius: number };
  range?: { near: number; far: number };
  /** The nearest crossing, the nearest of each instance, or all. */
  wants: 'first' | 'each' | 'every';
}

/** What the ray meets comes before a near miss. */
const byNearness = (a: Hit, b: Hit) => (a.offset ?? 0) - (b.offset ?? 0) || a.distance - b.distance;

/** At a pixel, it includes the face's `polygonOffset`. */
const depthOf = (hit: DrawnHit, { pixel }: Probe) => hit.distance + ((pixel && hit[DRAWN]) ?? 0);

/** `isChoosy` says that any crossing may yet be refused, so that all of them are needed. */
function search(probe: Probe, draw: Draw, clip: number[][], isChoosy: boolean): Hit[] {
  const { query, pixel, range, wants, ray } = probe;
  const [{ core }, { Line, Points }] = [query.mirror.store, query.params];
  const { threshold } = draw.topology === 'points' ? Points : Line;
  const common = pixel ? { clip, radius: pixel.radius } : { clip, threshold, ...range };
  if (wants === 'every' || (wants === 'each' && draw.part.instances && !isChoosy)) {
    const all = { ...common, every: true };
    if (pixel) return core.pickAll(pixel.x, pixel.y, all);
    return core.pickRayAll(ray.origin, ray.direction, all);
  }
  const nearest = (options: QueryOptions) =>
    pixel ? core.pick(pixel.x, pixel.y, options) : core.pickRay(ray.origin, ray.direction, options);
  const first = isChoosy ? undefined : nearest(common);
  if (first === null || (first?.offset && first.triangle !== undefined))
    return first ? [first] : [];

  // Of level hits the library gives the first, where the picture shows the last. A search goes on
  // while each crossing is refused, and so lists them all. A segment that `far` cuts is hit at the
  // cut, so that must be too deep to count.
  const hits: Hit[] = [];
  const listing: PickOptions = { ...common, accept: (hit) => hits.push(hit) < 0 };
  if (first) listing.far = levelWith(levelWith(depthOf(first, probe)));
  if (first && pixel) listing.radius = first.offset ?? 0;
  nearest(listing);
  return hits;
}

const isBehind = (hit: Hit, { depth, found }: Fragment) =>
  hit.distance > levelWith(depth) || (hit.offset ?? 0) > (found.offset ?? 0);

export function fragmentsOf(draw: Draw, probe: Probe): Fragment[] {
  const { query } = probe;
  const { accept, filter, mirror } = query;
  const { material, part, entry, volumes, hasHoles } = draw;
  // Without a depth test of its own, a draw leaves its last fragment on top and not its nearest.
  // With an offset toward the eye, a steep face comes out from behind the others.
  const needsAll = isPulled(draw) || !(isSolid(material) || material.transparent);
  const isChoosy = Boolean(accept ?? (filter && part.instances)) || hasHoles || needsAll;
  const find = (clip: number[][]) => search(probe, draw, clip, isChoosy);
  const hits = staged(query, [draw], () => (mirror.store.staged.size ? volumes.flatMap(find) : []));

  const fragments: Fragment[] = [];
  const fronts = new Map<number | undefined, Fragment>();
  for (const hit of hits.sort(byNearness)) {
    const id = part.instances?.idAt(hit.instance ?? 0);
    const key = probe.wants === 'each' ? id : undefined;
    const front = fronts.get(key);
    if (front && isBehind(hit, front)) continue;
    if (part.instances && filter?.(entry.object, id) === false) continue;
    const found = intersectionOf(hit, draw as Staged<Draw>, probe.ray);
    const fragment = { draw, found, hit, depth: depthOf(hit, probe) };
    if (hasHoles && isDiscarded(fragment, query, probe.pixel)) continue;
    if (accept?.(found) === false) continue;
    fragments.push(fragment);
    if (!front && probe.wants !== 'every' && !needsAll) fronts.set(key, fragment);
  }
  return fragments;
}

/** `start` is how far along the probe's ray the raycaster's begins. */
export function askedFragments(query: Query, raycaster: Raycaster, start = 0): Fragment[] {
  const { ray, near, far } = raycaster;
  return query.mirror.asked.flatMap((entry) => {
    const [{ object, parts, instancing }, hits] = [entry, [] as SceneIntersection[]];
    // `raycast={null}` is how React's users switch it off.
    if (isOffered(entry, query)) (object as Partial<typeof object>).raycast?.(raycaster, hits);
    const draws = hits.length > 0 ? drawsOfBody(parts[0], query) : [];
    return hits.flatMap((found) => {
      const { face, distance, instanceId: id = found.batchId } = found;
      const draw = draws.find(({ materialIndex: i }) =>
        [undefined, face?.materialIndex ?? i].includes(i),
      );
      if (!draw || !(distance >= near && distance <= far)) return [];
      // A raycast of one's own may give no more than a distance.
      const point = (found.point as Vector3 | undefined) ?? ray.at(distance, new Vector3());
      if (!isInside(draw.volumes, point)) return [];
      // It may answer for an instance, or for another object.
      const isNew = instancing !== undefined || id !== undefined || found.object !== object;
      if (isNew && query.filter?.(found.object, id) === false) return [];
      found.distance += start;
      return query.accept?.(found) === false ? [] : { draw, found, depth: found.distance };
    });
  });
}
