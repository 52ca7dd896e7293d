/** A cube or mesh may carry its user's own keys, but not one that looks like a slip for ours. */
import * as check from './checks.ts';

/** What other libraries call our keys. Beside ours they are the user's own, and without it a slip. */
const SYNONYMS: Record<string, string | undefined> = {
  size: 'scale',
  quaternion: 'rotation',
  index: 'indices',
};

/** Whether one letter that is added, dropped, changed or swapped with the next is all that differs. */
function isOneSlip(a: string, b: string): boolean {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const [restA, restB] = [a.slice(start), b.slice(start)];
  return (
    restA.slice(1) === restB.slice(1) ||
    restA.slice(1) === restB ||
    restA === restB.slice(1) ||
    restA === restB[1] + restB[0] + restB.slice(2)
  );
}

/** Makes a `check.fields()` for objects with these keys, and any of the user's own. */
export function withOwnKeys(
  keys: readonly string[],
): (value: unknown, name: string) => check.Fields {
  // A million cubes carry the same few.
  const allowed = new Set<string>();
  const allows = (key: string, given: check.Fields) => {
    if (allowed.has(key)) return true;
    const meant = SYNONYMS[key] ?? '';
    if (keys.includes(meant)) return given[meant] != null;
    if (keys.some((known) => isOneSlip(key.toLowerCase(), known))) return false;
    if (allowed.size < 100) allowed.add(key);
    return true;
  };
  return (value, name) => check.fields(value, name, keys, allows);
}

/** The element draws these, and the library lets them pass. */
export const LOOKS = ['color', 'label'];
