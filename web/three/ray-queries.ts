/** Queries along a ray: the library's hits and three.js's, merged by distance. */
import { Vector3, type Object3D, type Raycaster } from 'three';
import type { Hit } from '../picker/types.ts';
import { copyWith } from './copy.ts';
import { intersectionOf, type Rays } from './intersection.ts';
import type { SceneMirror } from './mirror.ts';
import type { Options } from './options.ts';
import type { Question } from './question.ts';
import { searchesOf, type Scope, type Search } from './searches.ts';
import type { SceneIntersection } from './types.ts';

type MeshSearch = Search & { accept?: (hit: Hit) => boolean };

const instanceOf = (found: SceneIntersection) => found.instanceId ?? found.batchId;

/** What the ray meets comes before a near miss. */
function isBetter(a: SceneIntersection, b: SceneIntersection): boolean {
  return ((a.offset ?? 0) - (b.offset ?? 0) || a.distance - b.distance) < 0;
}

function best(found: SceneIntersection[]): SceneIntersection | null {
  return found.length > 0 ? found.reduce((a, b) => (isBetter(b, a) ? b : a)) : null;
}

function scopeOf(mirror: SceneMirror, layers: number, { clip, filter }: Options): Scope {
  return {
    layers,
    planes: mirror.planes.length > 0 ? [...mirror.planes, ...clip] : clip,
    admits: filter && ((part, instance) => filter(part.entry.object, part.instanceId(instance))),
  };
}

function searchMeshes(
  { meshes }: SceneMirror,
  scope: Scope,
  { accept }: Options,
  rays: Rays,
  findAll: () => Hit[],
  ask: (search: MeshSearch) => (Hit | null)[],
): SceneIntersection[] {
  const convert = (hit: Hit) => intersectionOf(hit, meshes.partOf(hit.id), rays);
  const found: SceneIntersection[] = [];
  for (const search of searchesOf(meshes, scope, findAll)) {
    const hits = ask(accept ? { ...search, accept: (hit) => accept(convert(hit)) } : search);
    for (const hit of hits) if (hit) found.push(convert(hit));
  }
  return found;
}

function askDelegates(
  mirror: SceneMirror,
  layers: number,
  question: Question,
): SceneIntersection[] {
  const found: SceneIntersection[] = [];
  for (const delegate of mirror.delegates) {
    if (delegate.layers & layers) delegate.intersect(question, found);
  }
  return found;
}

const isWanted = (found: SceneIntersection, { filter, accept }: Options) =>
  (filter?.(found.object, instanceOf(found)) ?? true) && (accept?.(found) ?? true);

/** The sprites that the ray misses by no more than `radius`. */
function spritesNear(mirror: SceneMirror, scope: Scope, x: number, y: number, radius: number) {
  const sprites = mirror.delegates.filter(({ kind }) => kind === 'sprite');
  if (sprites.length === 0) return [];
  mirror.outline(sprites);
  const { outlines } = mirror;
  const objects = new Set(sprites.map(({ object }) => object));
  const admits: Scope['admits'] = (part) => objects.has(part.entry.object);
  return searchesOf(outlines, { ...scope, admits }, () => outlines.core.pickAll(x, y, { radius }))
    .flatMap((search) => outlines.core.pickAll(x, y, { ...search, radius }))
    .flatMap(({ id, distance, point, offset }): SceneIntersection[] => {
      const { object } = outlines.partOf(id).entry;
      return offset ? [{ distance, point: new Vector3(...point), object, face: null, offset }] : [];
    });
}

/** `settings` is the picker's own `Raycaster`, which holds its `params`. */
function delegatesAt(
  mirror: SceneMirror,
  settings: Raycaster,
  scope: Scope,
  pixel: { x: number; y: number },
  options: Options,
): SceneIntersection[] {
  const { view } = mirror;
  const { camera } = view;
  const { x, y } = pixel;
  const { radius } = options;
  if (mirror.delegates.length === 0 || !view.contains(x, y)) return [];

  const { origin, direction } = view.inWorld().rayAt(x, y);
  const ray = settings.ray.clone();
  ray.origin.fromArray(origin);
  ray.direction.fromArray(direction);
  // An orthographic camera may draw what is behind it, where a `Raycaster` does not look.
  const start = view.isPerspective ? 0 : Math.min((camera as { near?: number }).near ?? 0, 0);
  ray.recast(start);
  const raycaster = copyWith(settings, { ray, camera, layers: camera.layers });
  const question = { raycaster, planes: scope.planes, pixel: { view, x, y, radius } };

  const found = askDelegates(mirror, scope.layers, question);
  for (const intersection of found) intersection.distance += start;
  const near = radius > 0 ? spritesNear(mirror, scope, x, y, radius) : [];
  return found.concat(near).filter((intersection) => isWanted(intersection, options));
}

export function pick(
  mirror: SceneMirror,
  settings: Raycaster,
  x: number,
  y: number,
  options: Options,
): SceneIntersection | null {
  const { view } = mirror;
  const { radius } = options;
  const scope = scopeOf(mirror, view.layers, options);
  const findAll = () => mirror.meshes.core.pickAll(x, y, { radius });
  const found = searchMeshes(mirror, scope, options, view, findAll, (search) => [
    mirror.meshes.core.pick(x, y, radius > 0 ? { ...search, radius } : search),
  ]);
  return best(found.concat(delegatesAt(mirror, settings, scope, { x, y }, options)));
}

/** One for each object or instance or, with `every`, for each crossing. Searches may overlap. */
function distinct(found: SceneIntersection[], every: boolean): SceneIntersection[] {
  const byObject = new Map<Object3D, Map<string, SceneIntersection>>();
  found.forEach((intersection, i) => {
    const { object, faceIndex } = intersection;
    const kept = byObject.get(object) ?? new Map<string, SceneIntersection>();
    byObject.set(object, kept);
    const key = [instanceOf(intersection), every && (faceIndex ?? -1 - i)].join();
    const rival = kept.get(key);
    if (!rival || isBetter(intersection, rival)) kept.set(key, intersection);
  });
  return [...byObject.values()].flatMap((kept) => [...kept.values()]);
}

export function pickAll(
  mirror: SceneMirror,
  settings: Raycaster,
  x: number,
  y: number,
  options: Options,
): SceneIntersection[] {
  const { view } = mirror;
  const { radius, every } = options;
  const scope = scopeOf(mirror, view.layers, options);
  const findAll = () => mirror.meshes.core.pickAll(x, y, { radius });
  const found = searchMeshes(mirror, scope, options, view, findAll, (search) =>
    mirror.meshes.core.pickAll(x, y, { ...search, radius, every }),
  ).concat(delegatesAt(mirror, settings, scope, { x, y }, options));
  // The lines and points that only three.js's thresholds reach count where nothing else does.
  const within = found.filter(({ offset = 0 }) => offset <= radius);
  return distinct(within.length > 0 ? within : found, every).sort(
    (a, b) => a.distance - b.distance,
  );
}

export function raycast(
  mirror: SceneMirror,
  given: Raycaster,
  options: Options,
): SceneIntersection | null {
  const { view } = mirror;
  const { ray, near, far, layers } = given;
  if (near > far) return null;
  const scope = scopeOf(mirror, layers.mask, options);
  const rays: Rays = { directionTo: (_, target) => target.copy(ray.direction) };
  const { origin, direction } = mirror.meshes.frame.ray(ray);
  const findAll = () => mirror.meshes.core.pickRayAll(origin, direction);
  const found = searchMeshes(mirror, scope, options, rays, findAll, (search) => [
    mirror.meshes.core.pickRay(origin, direction, { ...search, near: Math.max(near, 0), far }),
  ]);
  if (mirror.delegates.length === 0) return best(found);

  // Sprites and wide lines face a camera, and throw without one.
  const raycaster = (given.camera as unknown) ? given : copyWith(given, { camera: view.camera });
  const others = askDelegates(mirror, layers.mask, { raycaster, planes: scope.planes }).filter(
    (other) => other.distance >= near && other.distance <= far && isWanted(other, options),
  );
  return best(found.concat(others));
}
