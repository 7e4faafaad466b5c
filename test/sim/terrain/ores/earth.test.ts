import { expect, it } from 'vitest';
import { amountOf, IMPURITY, impurityOf, LAYER_CELLS, materialOf } from '../../../../sim/blocks/word.ts';
import { Random } from '../../../../sim/random.ts';
import { ChunkStore } from '../../../../sim/store/chunk-store.ts';
import { createTerrain } from '../../../../sim/terrain/index.ts';
import { sized, some } from '../../sizes.ts';

/** Blocks per chunk, counted over 529 chunks of forest and hills in a saved Minecraft 1.12.2 world. */
const COUNTED = { iron: 113.3, redstone: 30.0, gold: 10.4, diamond: 3.62, lapis: 4.38 } as const;
const CHUNKS = sized(60, 2000);

it('has, on land, the ore of a real world within 20%, and traces of each', () => {
  const terrain = createTerrain({ preset: 'earth' });
  const words = new Uint32Array(256 * LAYER_CELLS);
  const blocks = new Uint32Array(256);
  const strongTraces = new Set<number>();
  const random = new Random(0n, 'survey');
  for (let chunks = 0; chunks < CHUNKS; ) {
    if (chunks % 10 === 0) terrain.reseed(random.seed());
    const [x, z] = [random.int(256), random.int(256)];
    // The counted world has no badlands, with their extra gold. A chunk's veins go by the biomes at its corners.
    const corners = [x, (x + 1) % 256].flatMap((i) => [z, (z + 1) % 256].map((k) => terrain.biome(16 * i, 16 * k)));
    if (!terrain.ground?.(16 * x + 8, 16 * z + 8).shore || corners.includes('badlands')) continue;
    chunks++;
    terrain.generate(x, z, words);
    for (let i = 0; i < 128 * LAYER_CELLS; i++) {
      blocks[materialOf(words[i])]++;
      if (amountOf(words[i]) === 15) strongTraces.add(impurityOf(words[i]));
    }
  }
  // The small sample holds too few of the rare ores to judge them.
  for (const [ore, counted] of some(3, Object.entries(COUNTED))) {
    const perChunk = blocks[terrain.palette.id(`${ore}_ore`)] / CHUNKS;
    expect(Math.abs(perChunk / counted - 1), `${ore}: ${perChunk} a chunk`).toBeLessThan(0.2);
    expect(strongTraces).toContain(IMPURITY[ore as keyof typeof COUNTED]);
  }
});

it('gives the same chunks round the seam in any order and at any cache size', () => {
  const around = [254, 255, 0, 1];
  const places = around.flatMap((x) => around.map((z) => [x, z] as const));
  const reference = new ChunkStore(createTerrain({ preset: 'earth' }));
  const expected = new Map(places.map((place) => [place, Buffer.from(reference.read(...place).slice().buffer)]));
  for (const cacheChunks of [0, 3, 100]) {
    const store = new ChunkStore(createTerrain({ preset: 'earth' }), { cacheChunks });
    const visits = [...expected, ...expected];
    new Random(BigInt(cacheChunks), 'visits').shuffle(visits);
    for (const [place, bytes] of visits) expect(bytes.equals(Buffer.from(store.read(...place).buffer))).toBe(true);
  }
});
