/**
 * A shallow copy with some fields changed. Inheriting from the original would make it a prototype,
 * and V8 gives each of those a shape of its own, which slows every loop over the user's objects.
 */
export function copyWith<T extends object>(original: T, changes: Partial<T>): T {
  const blank = Object.create(Object.getPrototypeOf(original) as object) as T;
  return Object.assign(blank, original, changes);
}
