// Attributes and URL parameters as people type them. No browser is needed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importSource } from '../source.js';

const { parseAttribute, parseLanguage } = await importSource('web/element/attributes.ts');
const { readParameters } = await importSource('web/pages/parameters.ts');

const UNDERSTOOD = {
  test: [
    [
      'sphere',
      ['Sphere', ' SPHERE\n', '“sphere”', "'sphere'", 'ｓｐｈｅｒｅ', '\ufeffsphere\u00a0'],
    ],
    ['inner-sphere', ['inner sphere', 'inner_sphere', 'innerSphere', 'inner–sphere']],
    ['exact', [null, '', '  ', '""']],
  ],
  mistake: [['not-normalised', ['not-normalized', 'Not Normalised']]],
  cubes: [
    [
      1000,
      [
        '1000',
        '1,000',
        '1 000',
        '1\u202f000',
        '1_000',
        '1’000',
        '1e3',
        '+1000',
        '1000.0',
        '１０００',
      ],
    ],
    [100000, ['100,000', '1E+05']],
    [0, ['0', '00']],
    [30, [null, '', '030']],
  ],
  seed: [
    [4294967295, ['4294967295']],
    [null, [null, ' ']],
  ],
  paused: [
    [true, ['', 'paused', 'TRUE', '1', 'yes']],
    [false, [null, 'false', '0', 'Off']],
  ],
  camera: [
    [
      [1, -2, 0.5, 0, 0, 0],
      ['1,-2,.5,0,0,0', '1 −2 5e-1 0 0 0', '(1, -2, 0.5), [0;0;0]', '1，-2，0.5，0，0，0'],
    ],
  ],
};

const REFUSED = {
  test: ['round', 'sphere,exact', '<b>sphere</b>', 'constructor', '-'],
  cubes: ['-1', '1.5', '1,5', '1.000', '100001', '1e9', '30px', '0x10', 'NaN', 'Infinity', '3 0'],
  seed: ['4294967296', 'seven'],
  paused: ['maybe'],
  camera: ['1,2,3', '1,2,3,4,5,x', '1,2,3,4,5,1e10', '1,2,3,4,5,6,7'],
  ship: ['1,5 2,5 3', '1,5; 2; 3'],
  lens: ['60', '{fov: 60}', 'null'],
};

for (const [name, cases] of Object.entries(UNDERSTOOD)) {
  test(`${name} is understood however it is typed`, () => {
    for (const [value, texts] of cases) {
      for (const text of texts) assert.deepEqual(parseAttribute(name, text), value, `${text}`);
    }
  });
}

for (const [name, texts] of Object.entries(REFUSED)) {
  test(`a wrong ${name} is refused by name`, () => {
    for (const text of texts) {
      const names = (error) =>
        error instanceof RangeError && error.message.startsWith(`${name}="${text}"`);
      assert.throws(() => parseAttribute(name, text), names, text);
    }
  });
}

test('a huge value is refused with a short message', () => {
  assert.throws(
    () => parseAttribute('cubes', `${' '.repeat(1e6)}1`),
    ({ message }) => message.length < 150,
  );
});

test('every kind of Chinese is Chinese, and the rest is English', () => {
  for (const tag of ['zh', 'zh-CN', 'ZH-hant-tw', 'zh_CN', ' zh ', 'cmn-Hans'])
    assert.equal(parseLanguage(tag), 'zh');
  for (const tag of ['en', 'en-GB', 'fr', 'zha', '']) assert.equal(parseLanguage(tag), 'en');
});

test('parameter names forgive case and &amp;, point out slips and ignore trackers', () => {
  const { known, misspelt } = readParameters(
    '?Seed=7&amp;cubes=5&cube=1&tset=a&utm_source=x&fbclid=y&&',
  );
  assert.deepEqual(
    [...known],
    [
      ['seed', '7'],
      ['cubes', '5'],
    ],
  );
  assert.deepEqual(misspelt, [
    { name: 'cube', meant: 'cubes' },
    { name: 'tset', meant: 'test' },
  ]);
});

test('parameters may be joined by a second question mark, or by full-width signs', () => {
  for (const query of ['?seed=7?cubes=5', '?seed＝7＆cubes＝5']) {
    const { known } = readParameters(new URL(query, 'http://127.0.0.1').search);
    assert.deepEqual(Object.fromEntries(known), { seed: '7', cubes: '5' });
  }
});
