/** Turns a theme's CSS colours into numbers. */
import type { ColorName, Theme } from './types.ts';

export type Rgb = readonly [r: number, g: number, b: number];
export type Palette = Record<ColorName, Rgb>;

/** Light, then dark. */
const DEFAULTS: Record<ColorName, readonly [number, number]> = {
  background: [0xeef1f6, 0x11151d],
  ink: [0x1a2130, 0xe9edf4],
  cube: [0x8fabe0, 0x6483bd],
  spinner: [0x2f5fe8, 0x4fc3ff],
  ship: [0xe8543f, 0xf0604a],
  pixel: [0x7a3cd0, 0xc3a1ff],
  centred: [0x00747a, 0x4fd3d3],
  view: [0x1f5fd6, 0x7db1ff],
  ray: [0xb84800, 0xff9a52],
  hit: [0xffbe1f, 0xffc933],
  normal: [0x17772f, 0x66d983],
  wrong: [0xc7202f, 0xff8088],
};

export function paletteOf({ dark, colors = {} }: Theme): Palette {
  const entries = Object.entries(DEFAULTS).map(([name, hex]) => {
    const fallback = [16, 8, 0].map((shift) => (hex[dark ? 1 : 0] >> shift) & 255);
    const css = colors[name as ColorName];
    return [name, (css ? parse(css, fallback) : fallback).map((byte) => byte / 255)];
  });
  return Object.fromEntries(entries) as Palette;
}

let painter: CanvasRenderingContext2D | null | undefined;

/** Red, green, blue and opacity, from 0 to 255, or undefined for what is no colour. */
export function bytesOf(css: string): number[] | undefined {
  const context = (painter ??= document
    .createElement('canvas')
    .getContext('2d', { willReadFrequently: true }));
  if (!context || !CSS.supports('color', css)) return undefined;
  // A canvas ignores what it cannot read, such as `inherit`, and writes most of the rest in hex.
  const [written, again] = ['#000', '#fff'].map((before) => {
    context.fillStyle = before;
    context.fillStyle = css;
    return context.fillStyle;
  });
  if (written !== again) return undefined;
  if (written.startsWith('#'))
    return [1, 3, 5].map((at) => parseInt(written.slice(at, at + 2), 16)).concat(255);
  context.clearRect(0, 0, 1, 1);
  context.fillRect(0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data];
}

function parse(css: string, fallback: number[]): number[] {
  // Most colours compute to one of these forms. A canvas is slow to make, and privacy settings may
  // scramble what it gives back.
  const plain = /^(?:rgb\(|(color\(srgb ))([\d.]+),? ([\d.]+),? ([\d.]+)\)$/.exec(css);
  if (plain)
    return plain.slice(2).map((part) => Math.min(Math.round(+part * (plain[1] ? 255 : 1)), 255));

  // A colour that is unreadable or translucent leaves the fallback showing.
  const bytes = bytesOf(css) ?? [0, 0, 0, 0];
  return fallback.map((under, i) => under + ((bytes[i] - under) * bytes[3]) / 255);
}
