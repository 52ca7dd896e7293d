// The benchmark's command line.
import { parseArgs } from 'node:util';
import { CONTESTANTS } from './contestants/index.js';
import { SCENES } from './scenes.js';

const MEASURES = ['pick', 'ready', 'batch', 'rect', 'move'];
const PARTS = ['node', 'chromium', 'page', 'download'];
const MOST_CUBES = 4_000_000;

export const USAGE = `Usage: ./build.sh bench [OPTION...]

With no option, everything runs. Lists are separated by commas.
  --scenes LIST       ${Object.keys(SCENES).join(', ')}
  --sizes LIST        numbers of cubes or triangles, such as 30,10k,1m
  --contestants LIST  ${Object.keys(CONTESTANTS).join(', ')}
  --measures LIST     ${MEASURES.join(', ')} (pick and one build are always timed)
  --parts LIST        ${PARTS.join(', ')} (node alone, after any option above)
  --write             write docs/performance.md and its chart from this whole run
  --from FILE         start from a saved run, and measure only the --parts named, if any.
                      A whole run is saved in build/bench/results.json`;

export class UsageError extends Error {}

function chosen(option, text, valid) {
  if (text === undefined) return valid;
  const names = text.split(',').map((name) => name.trim().toLowerCase());
  const unknown = names.find((name) => !valid.includes(name));
  if (unknown !== undefined) {
    throw new UsageError(`--${option} has no "${unknown}". Choose from ${valid.join(', ')}.`);
  }
  return valid.filter((name) => names.includes(name));
}

function parseSize(text) {
  const [, digits, suffix] = /^([\d._e]+)([km]?)$/.exec(text.trim().toLowerCase()) ?? [];
  const size = Math.round(Number(digits?.replaceAll('_', '')) * { '': 1, k: 1e3, m: 1e6 }[suffix]);
  if (size >= 1 && size <= MOST_CUBES) return size;
  throw new UsageError(`--sizes has "${text}". Give numbers from 1 to 4m, such as 30,10k,1m.`);
}

function readArguments(args) {
  const [list, flag] = [{ type: 'string' }, { type: 'boolean' }];
  const lists = { scenes: list, sizes: list, contestants: list, measures: list, parts: list };
  try {
    return parseArgs({ args, options: { ...lists, from: list, write: flag, help: flag } }).values;
  } catch (error) {
    throw new UsageError(error.message);
  }
}

export function parseOptions(args) {
  const { scenes, sizes, contestants, measures, parts, ...rest } = readArguments(args);
  const isNarrowed = [scenes, sizes, contestants, measures].some((text) => text !== undefined);
  const isWhole = !isNarrowed && (parts === undefined || rest.from !== undefined);
  for (const option of isWhole ? [] : ['write', 'from']) {
    if (rest[option]) throw new UsageError(`--${option} cannot go with options that narrow a run.`);
  }
  const usualParts = rest.from ? [] : isNarrowed ? ['node'] : PARTS;
  const names = chosen('contestants', contestants, Object.keys(CONTESTANTS));
  const wanted = chosen('measures', measures, MEASURES);
  const cases = chosen('scenes', scenes, Object.keys(SCENES)).flatMap((scene) =>
    (sizes?.split(',').map(parseSize) ?? SCENES[scene].sizes).map((count) => ({
      scene,
      count,
      // The other scenes are there to vary the picking. Ask by name for more on them.
      measures: scene === 'uniform' || measures ? wanted : ['pick', 'batch'],
      contestants: names.filter((name) => scene !== 'mesh' || CONTESTANTS[name].meshes),
    })),
  );
  return {
    ...rest,
    isWhole,
    contestants: names,
    cases: cases.filter((each) => each.contestants.length > 0),
    parts: parts === undefined ? usualParts : chosen('parts', parts, PARTS),
  };
}
