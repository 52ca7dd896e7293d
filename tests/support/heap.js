// Node's JavaScript heap, for tests of what is kept and what is let go.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
export const collectGarbage = runInNewContext('gc');

setFlagsFromString('--allow-natives-syntax');
/** Whether V8 holds two objects in the same way. Loops over objects that differ in it are slow. */
export const haveSameShape = runInNewContext('(a, b) => %HaveSameMap(a, b)');

export function heapBytes() {
  collectGarbage();
  return process.memoryUsage().heapUsed;
}
