// A trial in a process of its own, where no other contestant's garbage or compiled code is.
import { readFileSync } from 'node:fs';
import { watchWasmMemory } from '../library/support/wasm-memory.js';
import { Trial } from './trial.js';

function peakResident() {
  // On Linux, maxRSS starts at the parent's.
  if (process.platform !== 'linux') return 1024 * process.resourceUsage().maxRSS;
  return 1024 * /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
}

const wasmBytes = watchWasmMemory();
const job = JSON.parse(process.argv[2]);
const trial = import(`./contestants/${job.contestant}.js`).then(
  ({ default: Contestant }) =>
    new Trial(Contestant, job, () => ({
      wasm: wasmBytes(),
      resident: process.memoryUsage.rss(),
      peakResident: peakResident(),
    })),
);
process.on('message', async (step) => process.send({ value: await (await trial)[step]() }));
process.on('disconnect', () => process.exit());
