/**
 * Queries along a ray. Each asks the broad phase which bodies it can reach, reads their materials,
 * finds the fragments of those draws, and chooses among them.
 */
import { Raycaster, Vector3 } from 'three';
import { leastAlong } from './box.ts';
import { copyWith } from './copy.ts';
import { asDrawn, isSolid, levelWith, mayShowBehind, topmost } from './draw-order.ts';
import type { Fragment } from './draw-order.ts';
import { drawsOf, type Draw, type Query } from './draws.ts';
import { askedFragments, fragmentsOf, type Probe } from './fragments.ts';
import { pixelsAt } from './sizes.ts';
import type { SceneIntersection } from './types.ts';

export const widestThreshold = ({ params }: Query): number =>
  Math.max(params.Line.threshold, params.Points.threshold);

/** Goes from near to far, and leaves alone what lies wholly behind something that hides it. */
function nearestFragments(draws: Draw[], probe: Probe, axis: Vector3): Fragment[] {
  const start = axis.dot(probe.ray.origin);
  const least = ({ part }: Draw) => leastAlong(part.cube?.box ?? part.world, axis) - start;
  const skips = !draws.some(mayShowBehind);
  let limit = Infinity;
  return draws
    .sort((a, b) => least(a) - least(b))
    .flatMap((draw) => {
      if (skips && least(draw) > levelWith(levelWith(limit))) return [];
      const fragments = fragmentsOf(draw, probe);
      if (isSolid(draw.material)) for (const { depth } of fragments) limit = Math.min(limit, depth);
      return fragments;
    });
}

/** An orthographic camera may draw what is behind it, where a `Raycaster` does not look. */
function raycasterAt({ mirror: { view }, params, layers }: Query, x: number, y: number) {
  const [{ camera }, ray] = [view, view.rayAt(x, y)];
  const start = view.isPerspective ? 0 : Math.min((camera as { near?: number }).near ?? 0, 0);
  const raycaster = new Raycaster(ray.at(start, new Vector3()), ray.direction.clone());
  return { ray, start, raycaster: Object.assign(raycaster, { camera, params, layers }) };
}

export function askedAt(query: Query, x: number, y: number): Fragment[] {
  const { view, asked } = query.mirror;
  if (asked.length === 0) return [];
  const { ray, start, raycaster } = raycasterAt(query, x, y);
  const isInView = ({ depth }: Fragment) => view.isBetweenPlanes(ray.at(depth, new Vector3()));
  return askedFragments(query, raycaster, start).filter(isInView);
}

/** What is drawn at the pixel itself. */
function topmostAt(query: Query, x: number, y: number): Fragment | undefined {
  const { broadPhase, view } = query.mirror;
  const draws = drawsOf(broadPhase.near([x, y, x, y], 0), query);
  const probe: Probe = { query, ray: view.rayAt(x, y), pixel: { x, y, radius: 0 }, wants: 'first' };
  const drawn = nearestFragments(draws, probe, view.depthAxis(probe.ray));
  return topmost(drawn.concat(askedAt(query, x, y)), view);
}

/** What is drawn within the query's radius. */
function around(query: Query, x: number, y: number, wants: Probe['wants']): Fragment[] {
  const [{ radius }, { broadPhase, view }] = [query, query.mirror];
  const probe = { query, ray: view.rayAt(x, y), pixel: { x, y, radius }, wants };
  const draws = drawsOf(broadPhase.near([x, y, x, y], radius), query);
  return draws.flatMap((draw) => (draw.material.colorWrite ? fragmentsOf(draw, probe) : []));
}

/** The lines and points that only the thresholds of `params` reach. */
function withinThresholds(query: Query, x: number, y: number): Fragment[] {
  const [{ broadPhase, view, store }, threshold] = [query.mirror, widestThreshold(query)];
  if (!(threshold > 0)) return [];
  const { ray, raycaster } = raycasterAt(query, x, y);
  const probe: Probe = { query, ray, range: { near: -Infinity, far: Infinity }, wants: 'every' };
  const draws = drawsOf(broadPhase.thinAlong(raycaster.ray, threshold), query);
  const fragments = draws.flatMap((draw) => (draw.entry.isSprite ? [] : fragmentsOf(draw, probe)));
  return fragments.filter(({ draw, found, hit }) => {
    const point = new Vector3(...(hit?.point ?? []));
    const [drawn, half] = [store.core.project(point), pixelsAt(point, draw, view) / 2];
    const gaps = [Math.abs(drawn.x - x), Math.abs(drawn.y - y)];
    const fromSquare = Math.hypot(...gaps.map((gap) => Math.max(gap - half, 0)));
    found.offset = draw.topology === 'points' ? fromSquare : Math.hypot(...gaps) - half;
    return found.offset > 0 && view.isBetweenPlanes(point);
  });
}

/** Nearest first. Of those that are level, what is drawn last comes first. */
function nearestFirst(fragments: Fragment[], { mirror }: Query): Fragment[] {
  const lastFirst = asDrawn(fragments, mirror.view).reverse();
  const areLevel = (a: number, b: number) => Math.max(a, b) <= levelWith(Math.min(a, b));
  const compare = (a: number, b: number) => (areLevel(a, b) ? 0 : a - b);
  return lastFirst.sort((a, b) => compare(a.found.distance, b.found.distance));
}

/** What covers the pixel comes before a near miss. */
const closestFirst = (fragments: Fragment[], query: Query) =>
  nearestFirst(fragments, query).sort((a, b) => (a.found.offset ?? 0) - (b.found.offset ?? 0));

export function pick(query: Query, x: number, y: number): Fragment | undefined {
  const top = topmostAt(query, x, y);
  if (top) return top;
  const near = query.radius > 0 ? around(query, x, y, 'first') : [];
  return closestFirst(near.length > 0 ? near : withinThresholds(query, x, y), query).at(0);
}

export function pickAll(query: Query, x: number, y: number): SceneIntersection[] {
  const drawn = around(query, x, y, query.every ? 'every' : 'each').concat(askedAt(query, x, y));
  const all = drawn.length > 0 ? drawn : withinThresholds(query, x, y);
  // An object may be found for each of its materials, and a crossing in each volume that is left.
  const seen = new Set<string>();
  function isFirst({ draw, found, hit }: Fragment, i: number): boolean {
    const crossing = query.every && (hit ? (found.faceIndex ?? found.index) : i);
    const key = [draw.entry.serial, found.object.id, found.instanceId ?? found.batchId, crossing];
    return seen.size < seen.add(key.join()).size;
  }
  const kept = closestFirst(all, query).filter(isFirst);
  return nearestFirst(kept, query).map(({ found }) => found);
}

export function raycast(given: Query, raycaster: Raycaster): SceneIntersection | null {
  const { broadPhase, view } = given.mirror;
  const { ray, near, far, params, layers } = raycaster;
  if (Math.max(near, 0) > far) return null;
  const query = { ...given, params, layers };
  const probe: Probe = { query, ray, range: { near: Math.max(near, 0), far }, wants: 'first' };
  const meshes = drawsOf(broadPhase.meshesAlong(ray), query);
  // A wireframe has no pixels for a bare ray to pass between.
  for (const draw of meshes) draw.topology = 'triangles';
  const thin = drawsOf(broadPhase.thinAlong(ray, widestThreshold(query)), query);
  // Wide lines face a camera, and throw without one.
  const camera = (raycaster.camera as unknown) ? undefined : view.camera;
  const fragments = nearestFragments(meshes, probe, ray.direction).concat(
    thin.flatMap((draw) => fragmentsOf(draw, probe)),
    askedFragments(query, camera ? copyWith(raycaster, { camera }) : raycaster),
  );
  return nearestFirst(fragments, query).at(0)?.found ?? null;
}
