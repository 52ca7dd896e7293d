// A whole run with made-up figures, for the tests of what reports one.
import { IN_CHROMIUM, planCases } from './plan.js';
import { FIGURES } from './report/figures.js';

/** Every figure of raypick's is `ours`, and every other contestant's is 0.008. */
export function sampleRun(ours) {
  const figures = (value) => Object.fromEntries(Object.keys(FIGURES).map((key) => [key, value]));
  const measured = ({ contestants, ...each }) => ({
    ...each,
    results: Object.fromEntries(
      contestants.map((name) => [
        name,
        { ...figures(name === 'raypick' ? ours : 0.008), selected: 1 },
      ]),
    ),
    ...{ laps: 5, hitShare: 0.5, compared: 9, grazes: 0, problems: [] },
  });
  return {
    machine: { date: '2000-01-01', hardware: 'a test', versions: {} },
    cases: planCases({}).map(measured),
    chromium: measured(IN_CHROMIUM),
    page: { method: '', rows: [] },
    download: { picker: { raypick: 30_000 }, element: { raypick: 130_000 } },
  };
}
