/** The first two stages, relief and biomes: all that is known of a world without making its blocks. */

import { wrap } from '../blocks/focus.ts';
import { CHUNK_SIDE } from '../blocks/word.ts';
import { type Biome, BiomeTable } from './biomes.ts';
import { Columns, type Extent, type Relief } from './columns.ts';
import type { Preset } from './presets/preset.ts';
import { Basins } from './relief/basins.ts';
import { Continents } from './relief/continents.ts';
import { flatRelief } from './relief/flat.ts';
import type { Ground } from './terrain.ts';

/** Ores ask for the biomes at a chunk's corners, so its neighbours' surveys are soon wanted again. */
const KEPT_SURVEYS = 64;
/** Surveys by chunk position, modulo a square. All planets of a thread share them. */
const kept = Array.from({ length: KEPT_SURVEYS }, () => ({ world: 0, chunkX: 0, chunkZ: 0, columns: new Columns() }));
const KEPT_SIDE = Math.sqrt(KEPT_SURVEYS);
let worlds = 0;

function createRelief(data: Preset['relief'], extent: Extent): Relief {
  switch (data.kind) {
    case 'basins':
      return new Basins(data, extent);
    case 'continents':
      return new Continents(data, extent);
    case 'flat':
      return flatRelief(data);
  }
}

export class Surveyor {
  readonly #extent: Extent;
  readonly #relief: Relief;
  readonly #biomes: readonly Biome[];
  readonly #table: BiomeTable;
  #world = 0;

  constructor({ relief, biomes }: Preset, extent: Extent) {
    this.#extent = extent;
    this.#relief = createRelief(relief, extent);
    this.#biomes = biomes;
    this.#table = new BiomeTable(biomes, extent);
  }

  reseed(seed: bigint): void {
    this.#world = ++worlds;
    this.#relief.reseed(seed);
  }

  /** The result is good until the next survey by any planet. */
  chunk(chunkX: number, chunkZ: number): Columns {
    const survey = kept[(chunkZ % KEPT_SIDE) * KEPT_SIDE + (chunkX % KEPT_SIDE)];
    if (survey.world !== this.#world || survey.chunkX !== chunkX || survey.chunkZ !== chunkZ) {
      this.#relief.survey(chunkX, chunkZ, survey.columns);
      this.#table.choose(survey.columns);
      survey.world = this.#world;
      survey.chunkX = chunkX;
      survey.chunkZ = chunkZ;
    }
    return survey.columns;
  }

  /** False if a chunk's northwest column has none of these biomes. It makes no survey. */
  mayBe(biomes: readonly string[], chunkX: number, chunkZ: number): boolean {
    const glance = this.#relief.glance?.(chunkX, chunkZ);
    return glance === undefined || this.#table.mayBe(biomes, glance);
  }

  column(anyX: number, anyZ: number): Ground {
    const x = wrap(anyX, this.#extent.width);
    const z = wrap(anyZ, this.#extent.depth);
    const { ground, shore, biomes } = this.chunk(Math.floor(x / CHUNK_SIDE), Math.floor(z / CHUNK_SIDE));
    const column = (z % CHUNK_SIDE) * CHUNK_SIDE + (x % CHUNK_SIDE);
    return { y: ground[column], shore: shore[column], biome: this.#biomes[biomes[column]].id };
  }
}
