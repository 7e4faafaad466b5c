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
  #positions = new Float32Array(12);
  /** A corner's four bytes as one number. */
  #colours = new Uint32Array(4);
  #corners = 0;

  /** `colour` is 0xAARRGGBB. */
  add(face: number, low: Point, high: Point, colour: number): void {
    if (this.#corners === this.#colours.length) this.#grow();
    const axis = face >> 1;
    const isForward = (face & 1) === 1;
    // Round the quad counter-clockwise, as seen from outside.
    const first = (axis + (isForward ? 1 : 2)) % 3;
    const second = 3 - axis - first;
    const shade = SHADES[face];
    const red = ((colour >> 16) & 255) * shade;
    const green = ((colour >> 8) & 255) * shade;
    const blue = (colour & 255) * shade;
    for (let corner = 0; corner < 4; corner++) {
      const at = 3 * this.#corners;
      this.#positions[at + axis] = (isForward ? high : low)[axis];
      this.#positions[at + first] = (corner === 1 || corner === 2 ? high : low)[first];
      this.#positions[at + second] = (corner >= 2 ? high : low)[second];
      this.#colours[this.#corners++] = (colour & 0xff000000) | (blue << 16) | (green << 8) | red;
    }
  }

  /** Gives the quads added since the last call. */
  take(): Surface {
    const corners = this.#corners;
    this.#corners = 0;
    const indices = new Uint32Array((corners / 4) * TRIANGLES.length);
    for (let corner = 0, at = 0; corner < corners; corner += 4) {
      for (let i = 0; i < TRIANGLES.length; i++) indices[at++] = corner + TRIANGLES[i];
    }
    const colours = new Uint8Array(this.#colours.slice(0, corners).buffer);
    return { positions: this.#positions.slice(0, 3 * corners), colours, indices };
  }

  #grow(): void {
    const positions = new Float32Array(2 * this.#positions.length);
    const colours = new Uint32Array(2 * this.#colours.length);
    positions.set(this.#positions);
    colours.set(this.#colours);
    this.#positions = positions;
    this.#colours = colours;
  }
}
