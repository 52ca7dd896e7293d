/** A diagnosis in English. */
import { offsetParts, point, short, worstLength, type Findings, type Phrases } from './phrases.ts';
import type { Fitted } from './types.ts';

const WAYS = { right: 'further right', left: 'further left', down: 'lower', up: 'higher' };

function offset({ offset: by = [0, 0] }: Fitted): string {
  const parts = offsetParts(by, (amount, way) => `${amount} px ${WAYS[way]}`).join(' and ');
  const aside =
    Math.max(...by.map(Math.abs)) < 1.1
      ? ' That is no fault if you mean to aim at the middle of a pixel.'
      : '';
  return `Your viewport starts ${parts} than your picker thinks.${aside}`;
}

function staleCamera({ position, direction, turn = 0 }: Fitted): string {
  const parts = [
    position && `stood at ${point(position)}`,
    direction && `looked along ${point(direction)}, turned ${short(turn)}° from this one`,
  ];
  return `The rays are right for a camera that ${parts.filter(Boolean).join(' and ')}.`;
}

export const ENGLISH: Phrases = {
  right: 'The rays are right, to the digits given.',
  mistakes: {
    'no-y-flip': () => 'Your rays are mirrored from top to bottom: y is not flipped.',
    'device-pixels': ({ pixelRatio: ratio = 1 }) =>
      ratio > 1
        ? `There is a pixel ratio of ${short(ratio)} in the size that you divide by, but not in the pixel.`
        : `There is a pixel ratio of ${short(1 / ratio)} in the pixel, but not in the size that you divide by.`,
    'no-projection': () =>
      'The centred pixel goes into the world without the projection being undone.',
    'view-not-inverted': () => 'Your rays go through the view matrix, and need its inverse.',
    'direction-as-point': () =>
      'The direction is moved like a point, so the camera’s position is added to it.',
    'not-normalised': (_, findings) =>
      `The direction is not normalised: one has a length of ${worstLength(findings)}.`,
    'z-flipped': () => 'Your rays point backwards along the camera’s z axis.',
    overwrite: () => 'A vector’s new x is stored before its y and z have been worked out.',
    'viewport-offset': offset,
    'stale-size': ({ size, aspect = 1 }) =>
      size
        ? `Your picker takes the viewport to be ${short(size.width)} × ${short(size.height)}.`
        : `Your picker’s projection has an aspect of ${short(aspect)}, which is not the viewport’s.`,
    'stale-camera': staleCamera,
    'no-w-divide': () => 'The unprojected point is not divided by its w.',
    transposed: () => 'A matrix is read by rows where it is stored by columns, or the reverse.',
    'not-orthographic': () =>
      'Your rays fan out from the eye, but an orthographic camera’s are parallel.',
  },
  unknown: ({ angle, distance }) =>
    `The rays are up to ${short(angle)}° off` +
    (distance > 0.001 ? ` and start up to ${short(distance)} units out of place` : '') +
    ', and no known mistake or pair of mistakes explains them.',
  clues: {
    mirrored: () =>
      'They are mirrored from left to right. Check the camera’s handedness, and the sign of x.',
    reversed: () => 'They point exactly backwards. Check the order of a subtraction.',
    swapped: () => 'They would be right with x and y swapped.',
    uncentred: () => 'They would be right if the window ran from 0 to 1. It runs from −1 to 1.',
    'field-of-view': ({ spread: [across, up] = [1, 1] }) =>
      `The centre is right, and they spread ${short(across)} times as far as they should` +
      (short(across) === short(up) ? '' : ` across and ${short(up)} times up`) +
      '. Check the field of view: degrees or radians, whole or half, vertical or horizontal.',
    'late-start': () =>
      'They lie on the right lines, but do not start between the eye and the near plane. Check the near plane, the depth range, and the z that you unproject.',
    drift: () =>
      'One vector is added to every direction. That happens when a point is unprojected with old matrices, and the camera’s new position is subtracted from it.',
  },
  pixel: (x, y) => `Add the ray at pixel ${point([x, y], 4)}.`,
  next: {
    origin: 'Give each ray’s origin too.',
    digits: 'Print more digits: four decimals are enough.',
    move: 'Move the camera to a place where none of its coordinates is 0, and try again.',
    turn: 'Turn the camera sideways and up or down, and try again.',
    resize:
      'Start your program afresh and click before any resize. If the error goes, the size was stale.',
    read: 'They give the same rays at every pixel, so look for each in your code.',
  },
};

/** The sentences of a verdict that is not ambiguous. */
export function sentencesOf(findings: Findings, phrases: Phrases): string[] {
  const { verdict, mistakes, fitted, clue, error } = findings;
  if (verdict === 'right') return [phrases.right];
  if (verdict === 'mistaken')
    return mistakes.map((name) => phrases.mistakes[name](fitted, findings));
  return [phrases.unknown(error), ...(clue ? [phrases.clues[clue](fitted)] : [])];
}

export function messageOf(findings: Findings): string {
  const { alternatives, next, untested } = findings;
  if (next) {
    const names = alternatives.map((list) => list.join(' with ') || 'a right picker');
    return `The samples leave it open. They fit ${names.join(', or ')}. ${next.text}`;
  }
  const hidden = untested.length > 0 ? [`This camera would hide ${untested.join(', ')}.`] : [];
  return [...sentencesOf(findings, ENGLISH), ...hidden].join(' ');
}
