/** Bodies are drawn flat, over the picture of the blocks. */
import type { Body } from '../rules/body.ts';
import type { Canvas } from './canvas.ts';

// biome-ignore format: drawings
const BACK = [
  '  #####  ',
  ' #wwwww# ',
  ' #wwwww# ',
  ' #wwwww# ',
  ' ####### ',
  '#ss###ss#',
  '#ss#w#ss#',
  '#w#####w#',
  ' #sssss# ',
  ' #ss#ss# ',
  ' ####### ',
];
// biome-ignore format: drawings
const SIDE = [
  '  #####  ',
  ' #wwwww# ',
  ' #wwvvv# ',
  ' #wwvvv# ',
  ' ####### ',
  '#w#ssss# ',
  '#w#sssww#',
  '###ssss# ',
  '  #sss#  ',
  '  #ssss# ',
  '  ###### ',
];
// biome-ignore format: drawings
const FRONT = [
  '  #####  ',
  ' #wwwww# ',
  ' #wvvvw# ',
  ' #wvvvw# ',
  ' ####### ',
  '#sssssss#',
  '#sssssss#',
  '#wsssssw#',
  ' #sssss# ',
  ' #ss#ss# ',
  ' ####### ',
];
/** By the way a body faces, in quarter turns to the right of the way the camera does. */
const POSES = [BACK, SIDE, FRONT, SIDE.map((row) => [...row].reverse().join(''))];
const SPRITE_ROWS = FRONT.length;

const INKS: Record<string, number> = { '#': 0x1a1420, w: 0xffffff, v: 0x1d4f91 };
export const SUITS = [0xf2552c, 0xffd21f, 0xe040b0, 0x8a4bf0, 0x19d3c5, 0xb6f03c, 0xff9d9d, 0x9aa3ad];

export interface Placing {
  /** The pixel under the middle of its feet. */
  readonly x: number;
  readonly y: number;
  /** The figure's height in pixels. */
  readonly height: number;
  readonly cameraFacing: number;
  /** How much of it shows at a pixel, given as an index. */
  readonly opacityAt?: (pixel: number) => number;
}

export function drawBody(canvas: Canvas, body: Body, { x, y, height, cameraFacing, opacityAt }: Placing): void {
  const pose = POSES[(body.facing - cameraFacing) & 3];
  const dot = height / SPRITE_ROWS;
  const width = dot * pose[0].length;
  const left = Math.round(x - width / 2);
  const top = Math.round(y - height);
  for (let row = Math.max(0, top); row < Math.min(canvas.height, top + height); row++) {
    for (let column = Math.max(0, left); column < Math.min(canvas.width, left + width); column++) {
      const ink = pose[Math.floor((row - top) / dot)]?.[Math.floor((column - left) / dot)] ?? ' ';
      if (ink === ' ') continue;
      const colour = INKS[ink] ?? SUITS[body.index % SUITS.length];
      canvas.fill(column, row, 1, 1, colour, opacityAt?.(row * canvas.width + column));
    }
  }
}

/** The height of a body in a view from outside: whole dots, and larger than life, so that it is found at once. */
export const heightAtScale = (pixelsPerBlock: number): number =>
  SPRITE_ROWS * Math.round(0.85 + pixelsPerBlock / SPRITE_ROWS);
