/** The objects and instances in a region, which may lie in several draws and take several searches. */
import type { Numbers } from '../picker/types.ts';
import type { Draw } from './draws.ts';
import type { Body } from './entry.ts';
import { numberOf } from './intersection.ts';
import type { Selecting, Store } from './store.ts';

export interface Item {
  body: Body;
  id: number | undefined;
  /** How often it was found, and the `faceIndex` or `index` of what was. */
  count: number;
  numbers: number[];
}

const keyOf = ({ model }: Body, id = 0) => model.serial * 2 ** 24 + id;

export class Tally {
  readonly items = new Map<number, Item>();

  count(body: Body, id: number | undefined): number {
    return this.items.get(keyOf(body, id))?.count ?? 0;
  }

  add(body: Body, id: number | undefined): Item {
    const item = this.items.get(keyOf(body, id)) ?? { body, id, count: 0, numbers: [] };
    if (item.count++ === 0) this.items.set(keyOf(body, id), item);
    return item;
  }

  /** Adds what is staged in a region. */
  select(store: Store<Draw>, xy: Numbers, options: Selecting): void {
    for (const { piece, id, primitives } of store.select(xy, options)) {
      const { numbers } = this.add(piece.part, id);
      for (const primitive of primitives) numbers.push(numberOf(piece, primitive));
    }
  }
}
