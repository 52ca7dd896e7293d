// The line to change: the tutorial's, unless the rays show that the picker is written another way.
import { MISTAKE_TEXT } from '../../figures/mistakes/text.ts';
import { Route, type Finding } from '../../wasm/doctor.ts';
import type { Mistake } from '../types.ts';

export function lineToChange(mistake: Mistake, finding: Finding): [broken: string, mended: string] {
  const { route, swapsDepths, pixelRatio = 1, size, offset: [left] = [0, 0] } = finding;
  const { broken, mended } = MISTAKE_TEXT[mistake];
  if (mistake === 'device-pixels' && pixelRatio < 1) {
    return ['px = 2 * sx * pixelRatio / width - 1', 'px = 2 * sx / width - 1'];
  }
  if (mistake === 'viewport-offset' && Math.abs(left) >= 0.5) {
    return [
      '[sx, sy] = [clientX, clientY]',
      '[sx, sy] = [clientX - viewport.x, clientY - viewport.y]',
    ];
  }
  if (mistake === 'stale-size' && !size) {
    return [
      'P = perspective(fov, aspectAtStartUp, near, far)',
      'P = perspective(fov, width / height, near, far)',
    ];
  }
  if (mistake === 'z-flipped' && swapsDepths) {
    return ['origin = unproject(px, py, farZ)', 'origin = unproject(px, py, nearZ)'];
  }
  // The tutorial's -1 is the right value for a right-handed camera.
  if (mistake === 'z-flipped') return [mended.replace('P[11]', '-P[11]'), mended];
  if (mistake === 'direction-as-point' && route !== Route.diagonal) {
    return ['d = unproject(px, py, z)', 'd = subtract(unproject(px, py, z), origin)'];
  }
  if (mistake === 'no-projection' && route !== Route.diagonal) {
    return ['worldFromClip = invert(view)', 'worldFromClip = invert(multiply(projection, view))'];
  }
  return [broken, mended];
}
