import { encode } from 'modern-gif';
import type { Canvas } from '../../env/render/canvas.ts';

export interface Frame {
  readonly canvas: Canvas;
  readonly milliseconds: number;
}

function withAlpha({ data, width, height }: Canvas): Uint8ClampedArray<ArrayBuffer> {
  const rgba = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let from = 0, to = 0; from < data.length; from += 3, to += 4) {
    rgba[to] = data[from];
    rgba[to + 1] = data[from + 1];
    rgba[to + 2] = data[from + 2];
  }
  return rgba;
}

/** A GIF that loops. The frames are all of one size. */
export async function encodeGif(frames: readonly Frame[]): Promise<Uint8Array> {
  const { width, height } = frames[0].canvas;
  const images = frames.map(({ canvas, milliseconds }) => ({ data: withAlpha(canvas), delay: milliseconds }));
  return new Uint8Array(await encode({ width, height, frames: images }));
}

const COMMENT_EXTENSION = [0x21, 0xfe];

/** Adds a comment of up to 255 ASCII characters, before the byte that ends the file. */
export function withComment(gif: Uint8Array, comment: string): Uint8Array {
  const block = Uint8Array.of(...COMMENT_EXTENSION, comment.length, ...Buffer.from(comment), 0);
  return Buffer.concat([gif.subarray(0, -1), block, gif.subarray(-1)]);
}
