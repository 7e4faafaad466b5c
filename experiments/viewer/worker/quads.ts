/** Collects the faces of boxes into the arrays that the GPU draws. */
import type { Point, Surface } from '../messages.ts';

/** A face is numbered twice its axis, plus one if it looks along the axis: west, east, down, up, north, south. */
export const FACES = 6;
export const DOWN = 2;
export const UP = 3;

/** Light by face, which makes shapes readable without lamps or normals. */
const SHADES = [0.7, 0.7, 0.6, 1, 0.84, 0.84];
const TRIANGLES = [0, 1, 2, 0, 2, 3];

export class Quads {
  readonly #positions: number[] = [];
  readonly #colours: number[] = [];

  /** `colour` is 0xAARRGGBB. */
  add(face: number, low: Point, high: Point, colour: number): void {
    const axis = face >> 1;
    const isForward = (face & 1) === 1;
    // Round the quad counter-clockwise, as seen from outside.
    const first = (axis + (isForward ? 1 : 2)) % 3;
    const shade = SHADES[face];
    for (let corner = 0; corner < 4; corner++) {
      for (let along = 0; along < 3; along++) {
        const isHigh = along === axis ? isForward : along === first ? corner === 1 || corner === 2 : corner >= 2;
        this.#positions.push(isHigh ? high[along] : low[along]);
      }
      this.#colours.push(((colour >> 16) & 255) * shade, ((colour >> 8) & 255) * shade, (colour & 255) * shade);
      this.#colours.push(colour >>> 24);
    }
  }

  surface(): Surface {
    const indices = new Uint32Array((this.#colours.length / 16) * TRIANGLES.length);
    for (let i = 0; i < indices.length; i++) indices[i] = 4 * Math.floor(i / 6) + TRIANGLES[i % 6];
    return { positions: new Float32Array(this.#positions), colours: new Uint8Array(this.#colours), indices };
  }
}
