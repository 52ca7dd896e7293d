/**
 * raypick/doctor: give it the rays of a broken picker, and it names the bug.
 *
 * @packageDocumentation
 */
import { examine } from './examine.ts';
import type { DiagnoseOptions, Diagnosis } from './types.ts';

export type * from './types.ts';

/**
 * Compares a picker's rays with the right ones, and with those of every known mistake and pair of
 * mistakes. The first call loads `doctor.wasm`.
 *
 * @example
 * const { mistakes } = await diagnose({
 *   viewport: { width: 800, height: 600 },
 *   camera: { position: [0, 0, 10], fov: 60, handedness: 'right' },
 *   samples: [{ x: 600, y: 150, direction: [0.3468, -0.2601, -0.9011] }],
 * });
 * mistakes; // => ['no-y-flip']
 */
export async function diagnose(options: DiagnoseOptions): Promise<Diagnosis> {
  return (await examine(options)).diagnosis;
}
