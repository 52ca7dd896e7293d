/**
 * What `pick` gives at the pixels of a region. The library answers wherever that is the nearest
 * fragment, or the last of those that are level with it. The other pixels are picked one by one.
 */
import { LessEqualDepth, Ray } from 'three';
import { DRAWN, type TakeOver } from '../picker/drawn.ts';
import type { Hit, Numbers } from '../picker/types.ts';
import { byVolumes } from './clipping.ts';
import { drawKey, isOnEdge, isPulled, isSolid, sortedBy } from './draw-order.ts';
import { drawsOf, staged, type Draw, type Query } from './draws.ts';
import { isBatched } from './instancing.ts';
import { intersectionOf, isDiscarded } from './intersection.ts';
import { askedAt, pick, widestThreshold } from './ray-queries.ts';
import type { Selecting, Staged } from './store.ts';
import { Tally } from './tally.ts';

function isPlain(draw: Draw): boolean {
  const { material, volumes } = draw;
  const givesTiesToLast = isSolid(material) && material.depthFunc === LessEqualDepth;
  // The holes in a point depend on the pixel, which a hit does not tell.
  const needsPixel = draw.hasHoles && draw.topology === 'points';
  return givesTiesToLast && !isPulled(draw) && !needsPixel && volumes.length === 1;
}

/** Texture coordinates do not depend on the ray. */
const ANY_RAY = new Ray();

const keyOf = (x: number, y: number) => 2 ** 26 * y + x;

function boundsOf(xy: Numbers): number[] {
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < xy.length; i++) {
    bounds[i % 2] = Math.min(bounds[i % 2], xy[i] - 1);
    bounds[2 + (i % 2)] = Math.max(bounds[2 + (i % 2)], xy[i] + 1);
  }
  return bounds;
}

/** The user's `filter` for the instances in a region, which is asked before any is staged. */
function instanceFilter(query: Query, draws: Draw[], xy: Numbers): Selecting['filter'] {
  const [{ filter }, { store }, refused] = [query, query.mirror, new Tally()];
  const instanced = draws.filter(({ part }) => part.instances);
  if (!filter || instanced.length === 0) return undefined;
  for (const { piece, id } of staged(query, instanced, () => store.select(boundsOf(xy), {})))
    if (!filter(piece.entry.object, id)) refused.add(piece.part, id);
  return (id, _, place = 0) => {
    const { part } = store.staged.get(id) as Draw;
    return refused.count(part, part.instances?.idAt(place)) === 0;
  };
}

export function visibleIn(query: Query, xy: Numbers): Tally {
  const [{ mirror, primitives }, { broadPhase, store, view }] = [query, query.mirror];
  const [tally, left] = [new Tally(), new Map<number, [x: number, y: number]>()];
  function search(draws: Draw[], options: Selecting, takeOver: TakeOver): void {
    staged(query, draws, () =>
      tally.select(store, xy, { ...options, visible: true, [DRAWN]: takeOver }),
    );
  }
  const leave = (x: number, y: number) => left.set(keyOf(x, y), [x, y]).size > 0;
  // The library knows neither which face owns an edge, nor the order of a batch or of posed instances.
  const leaveIfInDoubt: TakeOver = (x, y, tied) => {
    const entry = tied && store.staged.get(tied.id)?.entry;
    const isUnordered = entry && (isBatched(entry.object) || entry.parts.length > 1);
    return isUnordered || isOnEdge(tied) ? leave(x, y) : left.has(keyOf(x, y));
  };
  function isDrawn(hit: Hit): boolean {
    const draw = store.staged.get(hit.id) as Staged<Draw>;
    return (
      !draw.hasHoles ||
      !isDiscarded({ found: intersectionOf(hit, draw, ANY_RAY), hit, draw }, query)
    );
  }

  // With a radius the library offers every pixel, and an object's own `raycast` may answer at any.
  const isAnywhere = query.radius > 0 || query.accept !== undefined || widestThreshold(query) > 0;
  if (isAnywhere || mirror.asked.length > 0) search([], { radius: 1 }, leave);
  if (!isAnywhere) {
    for (const [key, pixel] of left) if (askedAt(query, ...pixel).length === 0) left.delete(key);
    const reached = drawsOf(broadPhase.near(boundsOf(xy), 0), query);
    const lists = byVolumes(reached.filter(isPlain)).sort((a, b) => b.length - a.length);
    const plain = sortedBy(lists.shift() ?? [], drawKey, view);
    const others = reached.filter((draw) => !isPlain(draw)).concat(lists.flat());
    if (others.length > 0) search(others, {}, leave);
    const [clip, filter] = [plain.at(0)?.volumes[0], instanceFilter(query, plain, xy)];
    const accept = plain.some(({ hasHoles }) => hasHoles) ? isDrawn : undefined;
    search(plain, { clip, filter, accept, primitives }, leaveIfInDoubt);
  }
  for (const pixel of left.values()) {
    const { draw, found } = pick(query, ...pixel) ?? {};
    if (!draw || !found) continue;
    const { numbers } = tally.add(draw.part, found.instanceId ?? found.batchId);
    const number = found.faceIndex ?? found.index;
    if (number !== undefined && number !== numbers.at(-1)) numbers.push(number);
  }
  return tally;
}
