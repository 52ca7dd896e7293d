// The mistakes that the tutorial shows and the doctor names.
export const MISTAKES = [
  'no-y-flip',
  'device-pixels',
  'no-projection',
  'view-not-inverted',
  'direction-as-point',
  'not-normalised',
  'z-flipped',
  'overwrite',
  'viewport-offset',
  'stale-size',
  'stale-camera',
  'no-w-divide',
  'transposed',
  'not-orthographic',
];
