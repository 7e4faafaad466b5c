/** Gradient noise at single points, on a planet that wraps in x and z. */
import { mix32, seedKey } from '../random.ts';
import type { Extent } from './columns.ts';

/** Octaves, each as [wavelength in blocks, amplitude]. */
export type Octaves = readonly (readonly [number, number])[];

const ease = (t: number): number => t * t * (3 - 2 * t);
export const lerp = (t: number, from: number, to: number): number => from + t * (to - from);
export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
/** Rises smoothly from 0 at `from` to 1 at `to`. */
export const ramp = (value: number, from: number, to: number): number =>
  ease(clamp((value - from) / (to - from), 0, 1));

// Odd constants that spread lattice coordinates over 32 bits.
const SPREAD_X = 0x9e3779b1;
const SPREAD_Y = 0x85ebca77;
const SPREAD_Z = 0xc2b2ae3d;
/** Scales gradients so that an octave of amplitude 1 has a standard deviation of about 0.4. */
const GRADIENT_UNIT = 1 / 56;

/** The gradient at a lattice point is three signed bytes of its hash. */
function corner(point: number, x: number, y: number, z: number): number {
  const bits = mix32(point) | 0;
  return (bits >> 24) * x + ((bits << 8) >> 24) * y + ((bits << 16) >> 24) * z;
}

export class Noise {
  readonly #name: string;
  readonly #octaves: { cellsX: number; cellsZ: number; stepX: number; stepY: number; stepZ: number; gain: number }[];
  #key = 0;

  /** An octave longer than the planet is shortened to fit, and loses amplitude in proportion, so slopes stay. */
  constructor(name: string, octaves: Octaves, { width, depth }: Extent) {
    this.#name = name;
    this.#octaves = octaves.map(([wavelength, amplitude]) => {
      const cellsX = Math.max(1, Math.round(width / wavelength));
      const cellsZ = Math.max(1, Math.round(depth / wavelength));
      const gain = amplitude * GRADIENT_UNIT * Math.min(1, Math.min(width, depth) / wavelength);
      return { cellsX, cellsZ, stepX: cellsX / width, stepY: 1 / wavelength, stepZ: cellsZ / depth, gain };
    });
  }

  reseed(seed: bigint): void {
    this.#key = seedKey(seed, this.#name);
  }

  /** x and z are already wrapped. Without a y, the noise is 2D and takes half the time. */
  at(x: number, z: number, y?: number): number {
    let sum = 0;
    let key = this.#key;
    for (const { cellsX, cellsZ, stepX, stepY, stepZ, gain } of this.#octaves) {
      key = mix32(key + 1) | 0;
      // The key also moves the lattice, as the noise is 0 at every lattice point.
      const placeX = x * stepX + (key & 255) / 256;
      const placeZ = z * stepZ + ((key >> 8) & 255) / 256;
      const cellX = placeX | 0;
      const cellZ = placeZ | 0;
      const west = Math.imul(cellX < cellsX ? cellX : 0, SPREAD_X);
      const east = Math.imul(cellX + 1 < cellsX ? cellX + 1 : (cellX + 1) % cellsX, SPREAD_X);
      const north = Math.imul(cellZ < cellsZ ? cellZ : 0, SPREAD_Z) ^ key;
      const south = Math.imul(cellZ + 1 < cellsZ ? cellZ + 1 : (cellZ + 1) % cellsZ, SPREAD_Z) ^ key;
      const u = placeX - cellX;
      const w = placeZ - cellZ;
      const placeY = y === undefined ? 0 : y * stepY + ((key >> 16) & 255) / 256;
      const cellY = placeY | 0;
      for (let side = y === undefined ? 0 : 1; side >= 0; side--) {
        const layer = Math.imul(cellY + side, SPREAD_Y);
        const v = placeY - cellY - side;
        const near = lerp(ease(u), corner(west + north + layer, u, v, w), corner(east + north + layer, u - 1, v, w));
        const far = lerp(
          ease(u),
          corner(west + south + layer, u, v, w - 1),
          corner(east + south + layer, u - 1, v, w - 1),
        );
        sum += gain * ease(1 - Math.abs(v)) * lerp(ease(w), near, far);
      }
    }
    return sum;
  }
}
