/** The chunk store on the whole `earth`, and the ore stage on its own. */
import { spillToFile } from '../../env/node/spill-file.ts';
import { blockWord, LAYER_CELLS } from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { Palette } from '../../sim/palette.ts';
import { mix32 } from '../../sim/random.ts';
import { ChunkStore } from '../../sim/store/chunk-store.ts';
import { createTerrain } from '../../sim/terrain/index.ts';
import { OrePlacer } from '../../sim/terrain/ores/placer.ts';
import { ORE_TABLES } from '../../sim/terrain/ores/presets.ts';
import { BIOME_IDS } from '../../sim/terrain/presets/index.ts';
import type { Benchmark, Figure } from './measure.ts';

const EARTH_SIDE = 256;
const EDITED_CHUNKS = 20_000;

function earthStore(): ChunkStore {
  ChunkStore.spill = spillToFile;
  return new ChunkStore(createTerrain({ preset: 'earth' }));
}

/** The most that the whole process ever held, Node included. */
function peakMemory(key: string, label: string): Figure {
  return { key, label, value: (process.resourceUsage().maxRSS * 1024) / 1e6, unit: 'MB', atMost: 512 };
}

export const streamEarth: Benchmark = () => () => {
  const store = earthStore();
  for (let z = 0; z < EARTH_SIDE; z++) for (let x = 0; x < EARTH_SIDE; x++) store.read(x, z);
  return [peakMemory('store-stream', 'Peak memory, reading all 65,536 chunks of `earth`')];
};

export const editEarth: Benchmark = () => () => {
  const store = earthStore();
  const edits = Array.from({ length: EDITED_CHUNKS }, (_, i) => ({
    x: i % EARTH_SIDE,
    z: 3 * Math.floor(i / EARTH_SIDE),
    cell: mix32(i) & 0xffff,
    word: blockWord(MATERIAL.glass, 0, 0, 0, i & 63, (i >> 6) & 63),
  }));
  for (const { x, z, cell, word } of edits) store.edit(x, z)[cell] = word;
  const lost = edits.filter(({ x, z, cell, word }) => store.read(x, z)[cell] !== word).length;
  return [
    peakMemory('store-edits', 'Peak memory, changing a block in each of 20,000 chunks'),
    { key: 'store-lost', label: 'Of those changes, not read back', value: lost, unit: 'blocks', atMost: 0 },
  ];
};

/** Places ore in every chunk of a planet of solid stone, for a new seed each time, and counts `units`. */
function mining(preset: keyof typeof ORE_TABLES, side: number, height: number, units: number): () => number {
  const shape = { chunksX: side, chunksZ: side, height, seaLevel: 0, cloudTop: 0 };
  const world = { shape, palette: new Palette(), biomes: BIOME_IDS, biomeAt: () => 'plains' };
  const placer = new OrePlacer(ORE_TABLES[preset], world);
  const blocks = new Uint8Array(height * LAYER_CELLS);
  const traces = new Uint8Array(blocks.length);
  let seed = 0n;
  return () => {
    for (let repeat = 0; repeat < 32; repeat++) {
      placer.reseed(seed++);
      for (let z = 0; z < side; z++)
        for (let x = 0; x < side; x++) placer.place(x, z, blocks.fill(MATERIAL.stone), traces);
    }
    return 32 * units;
  };
}

export const ores: Benchmark = () => {
  const earth = mining('earth', 4, 72, 16);
  const pocket = mining('pocket', 2, 32, 1);
  return (stopwatch) => [
    { key: 'ores-earth', label: 'Ores of an `earth` chunk', value: 1e6 / stopwatch.rate(earth), unit: 'µs' },
    { key: 'ores-pocket', label: 'Ores of a `pocket` world', value: 1e6 / stopwatch.rate(pocket), unit: 'µs' },
  ];
};
