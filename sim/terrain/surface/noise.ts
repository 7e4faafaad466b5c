/** Minecraft's "normal noise", with its octaves and its spread, on a planet that wraps. */
import { CHUNK_SIDE } from '../../blocks/word.ts';
import { COLUMNS, LOOSE_NOISE } from './addresses.ts';
import { floats, kernel } from './kernel.ts';

export interface NoiseParameters {
  /** The first octave has a lattice point every 2^-firstOctave blocks; each further one is twice as fine. */
  readonly firstOctave: number;
  readonly amplitudes: readonly number[];
}

interface Octave {
  readonly amplitude: number;
  /** Lattice cells per block in y, which does not wrap. */
  readonly frequency: number;
  readonly cellsX: number;
  readonly cellsZ: number;
}

/** The noise is the sum of two stacks of octaves, the second slightly finer. */
const STACK_FREQUENCIES = [1, 1.0181268882175227];
/** Lattice cells per block. Any finer octave is as good as white noise, and so is this one. */
const MAX_FREQUENCY = 0.6;
/** With one cell round the planet, all its corners would share a gradient, which would change the spread. */
const MIN_CELLS = 2;

function powerOfTwo(exponent: number): number {
  let power = 1;
  for (let i = 0; i < Math.abs(exponent); i++) power *= 2;
  return exponent < 0 ? 1 / power : power;
}

/** Each octave is stretched so that a whole number of lattice cells goes round the planet. Holds no seed. */
export class TorusNoise {
  readonly #octaves: Octave[] = [];
  readonly #width: number;
  readonly #depth: number;

  /** `width` and `depth` are the planet's, in blocks. */
  constructor({ firstOctave, amplitudes }: NoiseParameters, width: number, depth: number) {
    this.#width = width;
    this.#depth = depth;
    const spread = amplitudes.findLastIndex(Boolean) - amplitudes.findIndex(Boolean);
    const scale = ((5 / 3) * (spread + 1)) / (spread + 2) / (1 - powerOfTwo(-amplitudes.length));
    for (const [index, amplitude] of amplitudes.entries()) {
      if (amplitude === 0) continue;
      for (const stackFrequency of STACK_FREQUENCIES) {
        const frequency = Math.min(powerOfTwo(firstOctave + index) * stackFrequency, MAX_FREQUENCY);
        this.#octaves.push({
          amplitude: amplitude * scale * powerOfTwo(-index - 1),
          frequency,
          cellsX: Math.max(Math.round(width * frequency), MIN_CELLS),
          cellsZ: Math.max(Math.round(depth * frequency), MIN_CELLS),
        });
      }
    }
  }

  /** Writes a chunk's 256 values at height `y`, indexed z * 16 + x. Chunk coordinates are already wrapped. */
  fill(key: number, chunkX: number, chunkZ: number, out: Float32Array, y = 0): void {
    this.fillPlane(key, chunkX, chunkZ, LOOSE_NOISE, y);
    out.set(floats.subarray(LOOSE_NOISE / 4, LOOSE_NOISE / 4 + COLUMNS));
  }

  /** The same, into the kernel's memory. */
  fillPlane(key: number, chunkX: number, chunkZ: number, plane: number, y: number): void {
    floats.fill(0, plane / 4, plane / 4 + COLUMNS);
    for (let index = 0; index < this.#octaves.length; index++) {
      const { amplitude, frequency, cellsX, cellsZ } = this.#octaves[index];
      kernel.addOctave(
        plane,
        key,
        index,
        amplitude,
        cellsX,
        cellsZ,
        cellsX / this.#width,
        cellsZ / this.#depth,
        chunkX * CHUNK_SIDE,
        chunkZ * CHUNK_SIDE,
        y * frequency,
      );
    }
  }
}
