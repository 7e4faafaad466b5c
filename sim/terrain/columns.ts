import { LAYER_CELLS } from '../blocks/word.ts';

/** What is known of a chunk before it has blocks. Each array is indexed z * 16 + x. */
export class Columns {
  /** The y of the top block, before overhangs and caves. */
  readonly ground = new Uint8Array(LAYER_CELLS);
  /** Whatever is open at or under this y is flooded. */
  readonly fluidTop = new Uint8Array(LAYER_CELLS);
  /** Steps along x and z to the nearest flooded column, up to `FAR_INLAND`. */
  readonly shore = new Uint8Array(LAYER_CELLS);
  /** The mean temperature step at sea level. */
  readonly climate = new Uint8Array(LAYER_CELLS);
  /** The water that soil holds far from any shore, 0 to 15. Its fraction only shapes biomes. */
  readonly humidity = new Float32Array(LAYER_CELLS);
  /** Blocks by which 3D noise may move the ground up or down. */
  readonly roughness = new Float32Array(LAYER_CELLS);
  /** The highest y that a cave may take. */
  readonly caveRoof = new Uint8Array(LAYER_CELLS);
  readonly biomes = new Uint8Array(LAYER_CELLS);
}

export const FAR_INLAND = 16;

/** What a column's biome depends on, but for its shore. The units are those of `Columns`. */
export interface Glance {
  readonly ground: number;
  readonly climate: number;
  readonly humidity: number;
}

/** The lie of the land: the first stage of generation. */
export interface Relief {
  reseed(seed: bigint): void;
  /** Fills everything but the biomes. */
  survey(chunkX: number, chunkZ: number, columns: Columns): void;
  /** A chunk's northwest column as `survey` would give it, for a relief whose surveys are costly. */
  glance?(chunkX: number, chunkZ: number): Glance;
}

/** The planet that a stage works on. */
export interface Extent {
  /** The planet's size, in blocks. */
  readonly width: number;
  readonly depth: number;
  readonly height: number;
  /** The lowest y over the sea. */
  readonly seaLevel: number;
  /** Under 1 when the planet is lower than its preset: every height in the preset is multiplied by it. */
  readonly scale: number;
}
