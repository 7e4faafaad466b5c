/** Gradient noise at single points, on a planet that wraps in x and z. */
import { mix32, seedKey } from '../random.ts';
import type { Extent } from './columns.ts';
import { kernel } from './kernel.ts';

/** Each is [wavelength in blocks, amplitude]. An amplitude of 1 gives a standard deviation of about 0.4. */
export type Octaves = readonly (readonly [number, number])[];

/** The kernel's gradients are whole bytes. */
const GRADIENT_UNIT = 1 / 56;
const { planeNoise, solidNoise } = kernel;

class Octave {
  readonly cellsX: number;
  readonly cellsZ: number;
  /** Lattice cells for each block. */
  readonly stepX: number;
  readonly stepY: number;
  readonly stepZ: number;
  readonly gain: number;
  key = 0;

  /** An octave longer than the planet is shortened to fit, and loses amplitude in proportion, so slopes stay. */
  constructor(wavelength: number, amplitude: number, { width, depth }: Extent) {
    this.cellsX = Math.max(1, Math.round(width / wavelength));
    this.cellsZ = Math.max(1, Math.round(depth / wavelength));
    this.stepX = this.cellsX / width;
    this.stepY = 1 / wavelength;
    this.stepZ = this.cellsZ / depth;
    this.gain = amplitude * GRADIENT_UNIT * Math.min(1, Math.min(width, depth) / wavelength);
  }
}

/** A byte of the key moves the lattice along each axis, as the noise is 0 at every lattice point. */
const shift = (key: number, axis: number): number => ((key >> (8 * axis)) & 255) / 256;

export class Noise {
  readonly #name: string;
  readonly #octaves: readonly Octave[];

  constructor(name: string, octaves: Octaves, extent: Extent) {
    this.#name = name;
    this.#octaves = octaves.map(([wavelength, amplitude]) => new Octave(wavelength, amplitude, extent));
  }

  reseed(seed: bigint): void {
    let key = seedKey(seed, this.#name);
    for (const octave of this.#octaves) {
      key = mix32(key + 1) | 0;
      octave.key = key;
    }
  }

  /** x and z are already wrapped. */
  at(x: number, z: number): number {
    let sum = 0;
    for (const { key, cellsX, cellsZ, stepX, stepZ, gain } of this.#octaves) {
      sum += gain * planeNoise(key, x * stepX + shift(key, 0), z * stepZ + shift(key, 1), cellsX, cellsZ);
    }
    return sum;
  }

  inSpace(x: number, y: number, z: number): number {
    let sum = 0;
    for (const { key, cellsX, cellsZ, stepX, stepY, stepZ, gain } of this.#octaves) {
      const placeY = y * stepY + shift(key, 2);
      sum += gain * solidNoise(key, x * stepX + shift(key, 0), placeY, z * stepZ + shift(key, 1), cellsX, cellsZ);
    }
    return sum;
  }
}
