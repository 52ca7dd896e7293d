// One pick worked through by the library, for readers to hold their own numbers against.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Site } from '../build/bundle.ts';
import { number, tuple } from '../figures/parts/words.ts';
import type * as Library from '../picker/index.ts';
import type { Explanation } from '../picker/types.ts';
import { words } from './bilingual.ts';

/** The article's text states this scene. */
const VIEWPORT = { width: 800, height: 600 };
const CAMERA = { position: [3, 2, -4], target: [0, 0, 0], fov: 60 };
const PIXEL = [460, 240] as const;

const PLACES = 3;

const ROWS: [en: string, zh: string, look: string, (working: Explanation) => number[]][] = [
  ['Centred', '居中坐标', 'centred', ({ ndc }) => ndc],
  ['Diagonal', '对角线', '', ({ projectionScale }) => projectionScale],
  ['In view space', '观察空间方向', 'view', ({ viewRay }) => viewRay.direction],
  ['In the world', '世界空间方向', 'ray', ({ worldRay }) => worldRay.direction],
  ['Distance', '距离', 'hit', ({ hit }) => (hit ? [hit.distance] : [])],
  ['Point', '交点', 'hit', ({ hit }) => hit?.point ?? []],
  ['Normal', '法线', 'normal', ({ hit }) => hit?.normal ?? []],
];

function cell(values: number[]): string {
  if (values.length === 0) throw new Error('The worked example misses its cube');
  const text = values.length === 1 ? number(values[0], PLACES) : tuple(values, PLACES);
  return text.replaceAll('.000', '');
}

export async function workedExample({ dist }: Site): Promise<string> {
  const library = pathToFileURL(join(dist, 'raypick.js')).href;
  const { createPicker } = (await import(library)) as typeof Library;
  const picker = await createPicker({ viewport: VIEWPORT, cubes: [{ position: [0, 0, 0] }] });
  const workings = (['left', 'right'] as const).map((handedness) => {
    picker.setCamera({ ...CAMERA, handedness });
    return picker.explain(...PIXEL);
  });
  picker.dispose();

  const heading = (en: string, zh: string) => `<th scope="col">${words({ en, zh })}</th>`;
  const rows = ROWS.map(([en, zh, look, read]) => {
    const cells = workings.map((working) => `<td class="${look}">${cell(read(working))}</td>`);
    return `<tr><th scope="row">${words({ en, zh })}</th>${cells.join('')}</tr>`;
  });
  return `<table class="example"><thead><tr>${heading('Step', '步骤')}
${heading('Left-handed', '左手系')}${heading('Right-handed', '右手系')}</tr></thead>
<tbody>${rows.join('\n')}</tbody></table>`;
}
