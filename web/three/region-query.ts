/** Rectangles and lassos. */
import type { Numbers } from '../picker/types.ts';
import { Side } from '../wasm/common.ts';
import { byVolumes } from './clipping.ts';
import { drawsOf, staged, type Draw, type Query } from './draws.ts';
import { isBatched } from './instancing.ts';
import type { Selecting } from './store.ts';
import { Tally, type Item } from './tally.ts';
import type { Selected } from './types.ts';
import { visibleIn } from './visible.ts';

function touching(query: Query, draws: Draw[], xy: Numbers, options: Selecting): Tally {
  const tally = new Tally();
  const search = (clip: number[][]) => tally.select(query.mirror.store, xy, { ...options, clip });
  for (const alike of byVolumes(draws))
    staged(query, alike, () => alike[0].volumes.forEach(search));
  return tally;
}

/** Tells whether all the draws of an item are wholly inside, but for those that planes cut away. */
function containment(query: Query, given: Draw[], xy: Numbers): (item: Item) => boolean {
  const draws = given.map((draw): Draw => ({ ...draw, side: Side.both }));
  const isClipped = ({ volumes }: Draw) => volumes[0].length > 0;
  const isWhole = (draw: Draw) => !isClipped(draw) && draw.ranges.some((it) => it.end > it.start);
  const inside = touching(query, draws, xy, { contained: true });
  const left = touching(
    query,
    draws.filter(isClipped),
    [-Infinity, -Infinity, Infinity, Infinity],
    {},
  );
  return ({ body, id }) => {
    const needed = drawsOf([body], query, false).filter(isWhole).length + left.count(body, id);
    return inside.count(body, id) >= Math.max(needed, 1);
  };
}

export function pickRegion(query: Query, xy: Numbers): Selected[] {
  const { mirror, filter, primitives, visible, contained } = query;
  const bodies = mirror.broadPhase.inRegion(xy);
  if (mirror.view.isBlind) return [];
  const draws = visible && !contained ? [] : drawsOf(bodies, query, false);
  const { items } = visible ? visibleIn(query, xy) : touching(query, draws, xy, { primitives });
  const isInside = contained ? containment(query, draws, xy) : () => true;
  const isAdmitted = ({ body, id }: Item) =>
    id === undefined || filter?.(body.model.object, id) !== false;
  return [...items.values()]
    .filter((item) => isInside(item) && isAdmitted(item))
    .sort((a, b) => a.body.model.order - b.body.model.order || (a.id ?? 0) - (b.id ?? 0))
    .map(({ body: { model }, id, numbers }) => {
      const selected: Selected = { object: model.object, instanceId: id };
      if (id !== undefined && isBatched(model.object)) selected.batchId = id;
      const sorted = primitives && Uint32Array.from(model.isSprite ? [] : numbers).sort();
      if (sorted) selected.primitives = sorted.filter((number, i) => number !== sorted[i - 1]);
      return selected;
    });
}
