/** From a user's options to a diagnosis, by way of doctor.wasm. */
import createModule from '#glue/doctor';

import * as check from '../picker/checks.ts';
import { sharedLoader } from '../picker/shared-loader.ts';
import { badDescription, readCamera, readViewport, singularMatrix } from '../picker/view-checks.ts';
import type { Vec2, Viewport } from '../wasm/common.ts';
import * as wasm from '../wasm/doctor.ts';
import { Mistake as MistakeCode } from '../wasm/lesson.ts';
import { besideScript } from '../wasm/load-address.ts';
import { ENGLISH, messageOf } from './english.ts';
import {
  asGiven,
  misprintsOf,
  readRay,
  readSamples,
  withErrors,
  type CheckedRay,
} from './input.ts';
import type { Clue, Diagnosis, Fitted, Mistake, Next } from './types.ts';

const load = /* @__PURE__ */ sharedLoader<wasm.DoctorCalls>(createModule, 'doctor.wasm');

export const loadDoctor = (source?: unknown) =>
  load(source ?? besideScript('doctor.wasm', () => new URL('./doctor.wasm', import.meta.url)));

export interface Examination {
  diagnosis: Diagnosis;
  report: wasm.Report;
  rays: CheckedRay[];
  viewport: Viewport;
}

const namesOf = (mistakes: MistakeCode[]) => mistakes.map((each) => MistakeCode[each] as Mistake);

function fittedOf(finding: wasm.Finding): Fitted {
  const { pixelRatio, offset, size, aspect, position, direction, turn, spread } = finding;
  const all = { pixelRatio, offset, aspect, position, direction, turn, spread };
  return {
    ...Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)),
    ...(size && { size: { width: size[0], height: size[1] } }),
  };
}

function nextOf({ action, pixel: [x, y] }: wasm.Next): Next {
  const name = wasm.Action[action] as Next['action'];
  return name === 'pixel'
    ? { action: name, x, y, text: ENGLISH.pixel(x, y) }
    : { action: name, text: ENGLISH.next[name] };
}

function diagnosisOf(report: wasm.Report, rays: CheckedRay[]): Diagnosis {
  const verdict = wasm.Verdict[report.verdict] as Diagnosis['verdict'];
  const only = verdict === 'ambiguous' ? undefined : report.findings.at(0);
  const samples = report.readings.map((each, i) => {
    const [x, y] = rays[i].pixel;
    return { x, y, ...each };
  });
  const worst = (key: 'angle' | 'distance') => Math.max(...samples.map((sample) => sample[key]));
  const diagnosis = {
    verdict,
    mistakes: namesOf(only?.mistakes ?? []),
    alternatives: verdict === 'ambiguous' ? report.findings.map((f) => namesOf(f.mistakes)) : [],
    next: report.next ? nextOf(report.next) : null,
    clue: only?.clue === undefined ? null : (wasm.Clue[only.clue] as Clue),
    fitted: only ? fittedOf(only) : {},
    untested: namesOf(report.untested),
    samples,
    error: { angle: worst('angle'), distance: worst('distance') },
    tolerance: report.tolerance,
  };
  return { ...diagnosis, message: messageOf(diagnosis) };
}

/** One at a time, and each copied at once: a picker may give the same object every time. */
async function askFor(pixels: Vec2[], rayAt: (x: number, y: number) => unknown) {
  const rays: CheckedRay[] = [];
  for (const [i, [x, y]] of pixels.entries()) {
    const ray = await rayAt(x, y);
    // A broken picker may take a pixel to be outside its viewport, but not every one.
    const isLastChance = rays.length === 0 && i === pixels.length - 1;
    if (ray !== null || isLastChance) rays.push(readRay(ray, `rayAt(${x}, ${y})`, [x, y]));
  }
  return rays;
}

export async function examine(options: unknown, withPicture = false): Promise<Examination> {
  const given = check.fields(options, 'options', [
    'viewport',
    'camera',
    'samples',
    'rayAt',
    'wasm',
  ]);
  const viewport = readViewport(given.viewport);
  check.positive(viewport.width, 'viewport.width');
  check.positive(viewport.height, 'viewport.height');
  const camera = readCamera(given.camera ?? {});
  const { rayAt } = given;
  if ((given.samples == null) === (rayAt == null)) {
    const found = rayAt == null ? 'neither' : 'both';
    throw new TypeError(`options must have one of samples and rayAt, but has ${found}.`);
  }
  if (rayAt != null && typeof rayAt !== 'function') {
    throw check.wrongType('rayAt', 'a function from (x, y) to { origin, direction }', rayAt);
  }
  const listed = rayAt == null ? readSamples(given.samples) : undefined;

  const doctor = await loadDoctor(given.wasm);
  const singular = doctor.singularIn(asGiven(camera));
  if (singular !== undefined) {
    const name = wasm.Singular[singular] as keyof typeof wasm.Singular;
    throw 'view' in camera ? singularMatrix(name) : badDescription(camera);
  }
  const rays = listed ?? (await askFor(doctor.probePixels(viewport), rayAt as () => unknown));
  const { samples, format } = withErrors(rays);
  const misprints = misprintsOf(camera, format);
  const report = doctor.examine(
    viewport,
    asGiven(camera),
    misprints,
    samples,
    withPicture,
  ) as wasm.Report;
  return { diagnosis: diagnosisOf(report, rays), report, rays, viewport };
}
