/** Trees, cacti and food plants. A tree stands wholly inside its chunk. */
import { CHUNK_SIDE, LAYER_CELLS } from '../blocks/word.ts';
import { MATERIAL } from '../materials.ts';
import { mix32 } from '../random.ts';

interface Species {
  readonly soils: readonly number[];
  readonly stem: number;
  /** The least and greatest number of stem blocks. */
  readonly heights: readonly [number, number];
  readonly leaves?: number;
  /** The radius of each layer of leaves, downwards from the one over the stem. */
  readonly crown?: readonly number[];
}

const { air, cactus, coarse_dirt, grass_block, podzol, red_sand, sand } = MATERIAL;
const SOILS = [grass_block, podzol, coarse_dirt];
const CROWN_RADIUS = 2;

const SPECIES = {
  oak: { soils: SOILS, stem: MATERIAL.oak_log, heights: [5, 6], leaves: MATERIAL.oak_leaves, crown: [1, 2, 2] },
  spruce: {
    soils: SOILS,
    stem: MATERIAL.spruce_log,
    heights: [6, 8],
    leaves: MATERIAL.spruce_leaves,
    crown: [0, 1, 1, 2],
  },
  cactus: { soils: [sand, red_sand], stem: cactus, heights: [1, 3] },
  wheat: { soils: SOILS, stem: MATERIAL.wheat, heights: [1, 1] },
  berries: { soils: SOILS, stem: MATERIAL.sweet_berry_bush, heights: [1, 1] },
} satisfies Record<string, Species>;

/** Tries for each chunk. One that lands in another biome, or on the wrong soil, is lost. */
export type Flora = Partial<Record<keyof typeof SPECIES, number>>;

/** Layers over the ground that the tallest plant needs. */
export const PLANT_LAYERS = 1 + Math.max(...Object.values(SPECIES).map(({ heights }) => heights[1]));

function growCrown(blocks: Uint8Array, peak: number, leaves: number, crown: readonly number[]): void {
  for (const [layer, radius] of crown.entries()) {
    for (let z = -radius; z <= radius; z++) {
      for (let x = -radius; x <= radius; x++) {
        const cell = peak - layer * LAYER_CELLS + z * CHUNK_SIDE + x;
        if (x * x + z * z <= radius * radius + radius / 2 && blocks[cell] === air) blocks[cell] = leaves;
      }
    }
  }
}

/** Returns the number of layers, from the floor, that the plant reaches: 0 if it does not grow. */
function grow(blocks: Uint8Array, column: number, species: Species, draw: number): number {
  let root = blocks.length - LAYER_CELLS + column;
  while (root >= LAYER_CELLS && blocks[root] === air) root -= LAYER_CELLS;
  const { soils, stem, heights, leaves, crown } = species;
  const peak = root + (heights[0] + (draw % (heights[1] - heights[0] + 1)) + 1) * LAYER_CELLS;
  if (peak >= blocks.length || !soils.includes(blocks[root])) return 0;
  for (let cell = root + LAYER_CELLS; cell < peak; cell += LAYER_CELLS) blocks[cell] = stem;
  if (leaves && crown) growCrown(blocks, peak, leaves, crown);
  return Math.floor(peak / LAYER_CELLS) + 1;
}

export class Planter {
  readonly #tries: readonly { biome: number; species: Species; count: number }[];

  /** `floras` says what grows in each biome, by its number. */
  constructor(floras: readonly (Flora | undefined)[]) {
    this.#tries = floras.flatMap((flora = {}, biome) =>
      Object.entries(flora).map(([name, count]) => ({ biome, species: SPECIES[name as keyof Flora], count })),
    );
  }

  /** `key` belongs to the chunk. Returns the number of layers that the plants reach. */
  plant(key: number, blocks: Uint8Array, biomes: Uint8Array): number {
    let layers = 0;
    let draw = key;
    for (const { biome, species, count } of this.#tries) {
      const margin = species.crown ? CROWN_RADIUS : 0;
      const side = CHUNK_SIDE - 2 * margin;
      // A fraction of a try is the chance of one more.
      draw = mix32(draw + 1);
      for (let left = count - draw / 0x1_0000_0000; left > 0; left--) {
        draw = mix32(draw + 1);
        const column =
          (margin + (((draw & 255) * side) >> 8)) * CHUNK_SIDE + margin + ((((draw >> 8) & 255) * side) >> 8);
        if (biomes[column] === biome) layers = Math.max(layers, grow(blocks, column, species, draw >>> 16));
      }
    }
    return layers;
  }
}
