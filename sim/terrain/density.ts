/** Decides what is solid: the ground of the relief, bent by 3D noise where it is rough. */
import { LAYER_CELLS } from '../blocks/word.ts';
import { MATERIAL } from '../materials.ts';
import { FLUID_TOP, GROUND } from './addresses.ts';
import type { Columns, Extent } from './columns.ts';
import { clamp } from './curves.ts';
import { Volume } from './fields.ts';
import { bytes, kernel } from './kernel.ts';
import { Noise, type Octaves } from './noise.ts';

const CRAGS: Octaves = [[26, 1.3]];
/** Flat features make ledges, and so overhangs. */
const CRAG_SQUASH = 2.3;
const crags = new Volume();

/** The number of layers that `Density.fill` may write other than air. */
export function groundLayers({ ground, fluidTop, roughness }: Columns): number {
  let highest = 0;
  for (let column = 0; column < LAYER_CELLS; column++) {
    highest = Math.max(highest, ground[column] + (roughness[column] | 0), fluidTop[column]);
  }
  return highest + 1;
}

function isRough({ roughness }: Columns): boolean {
  for (let column = 0; column < LAYER_CELLS; column++) if (roughness[column] >= 1) return true;
  return false;
}

export class Density {
  readonly #extent: Extent;
  readonly #rock: number;
  readonly #fluid: number;
  readonly #noise: Noise;

  constructor(extent: Extent, rock: number, fluid: number) {
    this.#extent = extent;
    this.#rock = rock;
    this.#fluid = fluid;
    this.#noise = new Noise('crags', CRAGS, extent);
  }

  reseed(seed: bigint): void {
    this.#noise.reseed(seed);
  }

  /** `blocks` are the lowest layers of the draft. */
  fill(chunkX: number, chunkZ: number, blocks: Uint8Array, columns: Columns): void {
    bytes.set(columns.ground, GROUND);
    bytes.set(columns.fluidTop, FLUID_TOP);
    kernel.fillGround(blocks.length / LAYER_CELLS, this.#rock, this.#fluid);
    if (isRough(columns)) this.#roughen(chunkX, chunkZ, blocks, columns);
  }

  #roughen(chunkX: number, chunkZ: number, blocks: Uint8Array, columns: Columns): void {
    const { ground, roughness } = columns;
    const low = ground.reduce((least, y, column) => Math.min(least, y - (roughness[column] | 0)), ground[0]);
    crags.sample(this.#noise, chunkX, chunkZ, this.#extent, low, groundLayers(columns) - 1, CRAG_SQUASH);
    for (let column = 0; column < LAYER_CELLS; column++) {
      const reach = roughness[column] | 0;
      crags.select(column);
      for (let y = ground[column] - reach + 1; y <= ground[column] + reach; y++) {
        const density = ground[column] - y + roughness[column] * clamp(crags.at(y), -1, 1);
        blocks[y * LAYER_CELLS + column] = density >= 0 ? this.#rock : MATERIAL.air;
      }
    }
  }
}
