// Node's JavaScript heap, for tests of what is kept and what is let go.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
export const collectGarbage = runInNewContext('gc');

export function heapBytes() {
  collectGarbage();
  return process.memoryUsage().heapUsed;
}
