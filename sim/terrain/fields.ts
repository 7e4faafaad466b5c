/** Smooth fields over one chunk: sampled every few blocks, on its far edges too, and interpolated between. */
import { CHUNK_SIDE, MAX_HEIGHT } from '../blocks/word.ts';
import type { Extent } from './columns.ts';
import { lerp } from './curves.ts';
import { interpolate, SAMPLE_STEP } from './grid.ts';
import type { Noise } from './noise.ts';

const SIDE = CHUNK_SIDE / SAMPLE_STEP + 1;
const LEVELS = MAX_HEIGHT / SAMPLE_STEP + 1;
const samples = new Float32Array(SIDE * SIDE);

function forEachSample(
  chunkX: number,
  chunkZ: number,
  { width, depth }: Extent,
  visit: (sample: number, x: number, z: number) => void,
): void {
  for (let row = 0; row < SIDE; row++) {
    const z = (chunkZ * CHUNK_SIDE + row * SAMPLE_STEP) % depth;
    for (let i = 0; i < SIDE; i++) visit(row * SIDE + i, (chunkX * CHUNK_SIDE + i * SAMPLE_STEP) % width, z);
  }
}

/** Fills `out` with a value for each column. */
export function fillPlane(
  chunkX: number,
  chunkZ: number,
  extent: Extent,
  out: Float32Array,
  field: (x: number, z: number) => number,
): void {
  forEachSample(chunkX, chunkZ, extent, (sample, x, z) => {
    samples[sample] = field(x, z);
  });
  interpolate(samples, CHUNK_SIDE, CHUNK_SIDE, out);
}

/** 3D noise over a chunk. Level n is the layer at y = n * `SAMPLE_STEP`. */
export class Volume {
  readonly #samples = new Float32Array(SIDE * SIDE * LEVELS);
  /** The noise at each level of the column that was last selected. */
  readonly #levels = new Float32Array(LEVELS);
  #first = 0;
  #last = 0;

  /** Covers y from `low` to `high`. `squash` makes features that many times flatter. */
  sample(noise: Noise, chunkX: number, chunkZ: number, extent: Extent, low: number, high: number, squash = 1): void {
    this.#first = Math.floor(low / SAMPLE_STEP);
    this.#last = Math.floor(high / SAMPLE_STEP) + 1;
    forEachSample(chunkX, chunkZ, extent, (sample, x, z) => {
      for (let level = this.#first; level <= this.#last; level++) {
        this.#samples[sample * LEVELS + level] = noise.inSpace(x, level * SAMPLE_STEP * squash, z);
      }
    });
  }

  select(column: number): void {
    const x = (column % CHUNK_SIDE) / SAMPLE_STEP;
    const z = ((column / CHUNK_SIDE) | 0) / SAMPLE_STEP;
    const east = x - (x | 0);
    const south = z - (z | 0);
    const values = this.#samples;
    const corner = ((z | 0) * SIDE + (x | 0)) * LEVELS;
    for (let level = this.#first; level <= this.#last; level++) {
      const near = corner + level;
      const far = near + SIDE * LEVELS;
      this.#levels[level] = lerp(
        south,
        lerp(east, values[near], values[near + LEVELS]),
        lerp(east, values[far], values[far + LEVELS]),
      );
    }
  }

  /** Whether the noise is within `limit` of 0 anywhere from a level to the next. */
  comesWithin(level: number, limit: number): boolean {
    const under = this.#levels[level];
    const over = this.#levels[level + 1];
    return (under < limit || over < limit) && (under > -limit || over > -limit);
  }

  at(y: number): number {
    const level = (y / SAMPLE_STEP) | 0;
    return lerp((y % SAMPLE_STEP) / SAMPLE_STEP, this.#levels[level], this.#levels[level + 1]);
  }
}
