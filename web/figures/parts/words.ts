// Numbers and phrases that several figures write.
import type { Language } from '../../host/settings.ts';

/** Chooses the reader's language. */
export type Translate = (en: string, zh: string) => string;

export function translator(lang: Language): Translate {
  return (en, zh) => (lang === 'zh' ? zh : en);
}

/** For a formula, which makes its own minus signs. Never "-0.00". */
export function digits(value: number, places = 2): string {
  if (!Number.isFinite(value)) return value < 0 ? '-∞' : '∞';
  const text = value.toFixed(places);
  return Number(text) === 0 ? text.replace('-', '') : text;
}

export function number(value: number, places = 2): string {
  return digits(value, places).replace('-', '−');
}

export function tuple(values: readonly number[], places = 2): string {
  return `(${values.map((value) => number(value, places)).join(', ')})`;
}

export function count(value: number): string {
  return value.toLocaleString('en');
}

export function objectName(
  t: Translate,
  { id, kind = 'cube', instance }: { id: number; kind?: string; instance?: number },
): string {
  if (kind === 'mesh') {
    if (!instance) return t(`mesh ${id}`, `网格 ${id}`);
    return t(`mesh ${id}, instance ${instance}`, `网格 ${id} 的实例 ${instance}`);
  }
  return kind === 'cube' ? t(`cube ${id}`, `立方体 ${id}`) : t('the ship', '飞船');
}

export function describeHit(
  t: Translate,
  hit: { id: number; distance: number; kind?: string } | null | undefined,
): string {
  if (!hit) return t('nothing', '未命中');
  const [name, distance] = [objectName(t, hit), number(hit.distance)];
  return t(`${name}, ${distance} away`, `${name}，距离 ${distance}`);
}
