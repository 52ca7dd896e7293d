// One contestant on one scene, in a process of its own: no other's garbage or compiled code is here.
import { watchWasmMemory } from '../library/support/wasm-memory.js';
import { measure } from './measure.js';

const wasmBytes = watchWasmMemory();
const job = JSON.parse(process.argv[2]);
const { default: Contestant } = await import(`./contestants/${job.contestant}.js`);
const result = await measure(Contestant, job, () => ({
  wasm: wasmBytes(),
  resident: process.memoryUsage.rss(),
  peakResident: 1024 * process.resourceUsage().maxRSS,
}));
process.send(result, () => process.exit(0));
