import fc from 'fast-check';
import { beforeEach, describe, expect, it } from 'vitest';
import { spillToFile } from '../../../env/node/spill-file.ts';
import { blockWord, IMPURITY, LAYER_CELLS, temperatureOf, waterOf } from '../../../sim/blocks/word.ts';
import { InputError } from '../../../sim/input/errors.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { Palette } from '../../../sim/palette.ts';
import { hash3 } from '../../../sim/random.ts';
import { ChunkStore, type StoreOptions, type StoreState } from '../../../sim/store/chunk-store.ts';
import { parseChunks } from '../../../sim/store/store-format.ts';
import type { Terrain } from '../../../sim/terrain/terrain.ts';
import { sized } from '../sizes.ts';

const SIDE = 3;
const CELLS = 16 * LAYER_CELLS;
const CHUNK_BYTES = CELLS * 4;
const GLASS = blockWord(MATERIAL.glass, 0, 0, 0, 0, 63);

const water = (bits: number): number =>
  blockWord(MATERIAL.water, 1 + (bits & 63), IMPURITY.vapour, (bits >> 6) & 15, (bits >> 10) & 63, bits >>> 26);

/** Three layers of noise under uniform air. */
function noisyTerrain(): Terrain & { generated: number } {
  return {
    generated: 0,
    shape: { chunksX: SIDE, chunksZ: SIDE, height: 16, seaLevel: 4, cloudTop: 12 },
    palette: new Palette(),
    reseed: () => {},
    climate: () => {},
    biome: () => 'plains',
    generate(chunkX, chunkZ, words) {
      this.generated++;
      words.fill(blockWord(MATERIAL.air, 0, IMPURITY.vapour, 2, 50, 20));
      for (let i = 0; i < 3 * LAYER_CELLS; i++) words[i] = water(hash3(1, chunkX, chunkZ, i));
    },
  };
}

function editedStore(options: StoreOptions = {}): ChunkStore {
  const store = new ChunkStore(noisyTerrain(), options);
  for (let key = 0; key < SIDE * SIDE; key++) store.edit(key % SIDE, Math.floor(key / SIDE))[key] = GLASS;
  return store;
}

const same = (a: Uint32Array | Uint8Array, b: Uint32Array | Uint8Array): boolean =>
  a.length === b.length && a.every((value, i) => value === b[i]);

let bytesOnDisk = 0;
beforeEach(() => {
  bytesOnDisk = 0;
  ChunkStore.spill = (bytes) => {
    const spilled = spillToFile(bytes);
    bytesOnDisk += bytes.length;
    return {
      byteLength: bytes.length,
      read: () => spilled.read(),
      free() {
        bytesOnDisk -= bytes.length;
        spilled.free();
      },
    };
  };
});

describe('any history', () => {
  const step = fc.record({
    action: fc.constantFrom('read', 'edit', 'edit', 'live', 'live', 'take', 'save', 'restore', 'snapshot', 'sums'),
    key: fc.nat(SIDE * SIDE - 1),
    cell: fc.nat(CELLS - 1),
  });
  const options = fc.record({
    cacheChunks: fc.constantFrom(0, 1, 3, 100),
    memoryBudget: fc.constantFrom(0, 2.5 * CHUNK_BYTES, 6 * CHUNK_BYTES, 1e9),
  });

  it('agrees with a plain map of chunks, at any cache size and budget', () => {
    const property = fc.property(options, fc.array(step, { minLength: 40, maxLength: 60 }), (sizes, steps) => {
      const terrain = noisyTerrain();
      const store = new ChunkStore(terrain, sizes);
      let model = new Map<number, Uint32Array>();
      const saves: [StoreState, typeof model][] = [[store.save(), new Map()]];
      const out = new Uint32Array(CELLS);
      for (const { action, key, cell } of steps) {
        const [x, z] = [key % SIDE, Math.floor(key / SIDE)];
        const expected = model.get(key)?.slice() ?? new Uint32Array(CELLS);
        if (!model.has(key)) terrain.generate(x, z, expected);
        if (action === 'read') expect(same(store.read(x, z), expected)).toBe(true);
        if (action === 'take' || action === 'live') {
          store.take(x, z, out);
          expect(same(out, expected)).toBe(true);
          model.delete(key);
        }
        if (action === 'edit' || action === 'live') {
          expected[cell] = water(hash3(2, key, cell, 0));
          model.set(key, expected);
          if (action === 'edit') store.edit(x, z)[cell] = expected[cell];
          else store.put(x, z, out.fill(expected[cell], cell, cell + 1));
        }
        if (action === 'save') saves.push([store.save(), new Map(model)]);
        if (action === 'restore') {
          const [state, then] = saves[cell % saves.length];
          store.restore(state);
          model = new Map(then);
        }
        if (action === 'snapshot') store.restore(parseChunks(store.encode(), store.terrain));
        if (action === 'sums') store.sums();
      }

      const direct = new ChunkStore(terrain);
      const sums = { water: 0, heat: 0 };
      for (const [key, words] of [...model].reverse()) {
        direct.put(key % SIDE, Math.floor(key / SIDE), words);
        for (const word of words) {
          sums.water += waterOf(word);
          sums.heat += temperatureOf(word);
        }
      }
      expect(store.sums()).toEqual(sums);
      expect(store.digest()).toEqual(direct.digest());
      expect(same(store.encode(), direct.encode())).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: sized(8, 100) });
  });
});

describe('the cache', () => {
  it('drops the chunk least recently read, and leaves no mark on the state', () => {
    const terrain = noisyTerrain();
    const store = new ChunkStore(terrain, { cacheChunks: 2 });
    for (const x of [0, 1, 0, 2, 0]) store.read(x, 0);
    expect(terrain.generated).toBe(3);
    store.read(1, 0);
    expect(terrain.generated).toBe(4);
    expect([...store.digest()]).toEqual([0, 0, 0, 0]);
    expect(store.save()).toEqual([]);
  });

  it('is emptied by clear', () => {
    const terrain = noisyTerrain();
    const store = new ChunkStore(terrain);
    store.read(0, 0);
    store.clear();
    store.read(0, 0);
    expect(terrain.generated).toBe(2);
  });
});

describe('the budget', () => {
  it('bounds the memory of kept chunks, and only the excess goes to disk', () => {
    editedStore();
    expect(bytesOnDisk).toBe(0);
    const memoryBudget = 2 * CHUNK_BYTES;
    const held = editedStore({ memoryBudget }).save();
    expect(bytesOnDisk).toBeGreaterThan(0);
    const inMemory = held.reduce((sum, chunk) => sum + chunk.bytesInMemory, 0);
    expect(inMemory).toBeLessThanOrEqual(memoryBudget);
    expect(inMemory).toBeGreaterThan(1.5 * CHUNK_BYTES);
  });

  it('gives the disk back on clear', () => {
    editedStore({ memoryBudget: 0 }).clear();
    expect(bytesOnDisk).toBe(0);
  });

  it('loses nothing where there is no disk', () => {
    ChunkStore.spill = undefined;
    expect(editedStore({ memoryBudget: 0 }).digest()).toEqual(editedStore().digest());
    expect(editedStore({ memoryBudget: 0 }).read(0, 0)[0]).toBe(GLASS);
  });
});

it('has a digest that tells every bit, cell and position apart', () => {
  const digests = new Set<string>();
  const add = (x: number, cell: number, flip: number): void => {
    const store = new ChunkStore(noisyTerrain());
    store.put(x, 0, new Uint32Array(CELLS).fill(flip, cell, cell + 1));
    digests.add(store.digest().join());
  };
  for (let bit = 0; bit < 32; bit++)
    for (const cell of [0, 1, 2, CELLS - 1]) for (const x of [0, 1]) add(x, cell, 1 << bit);
  expect(digests.size).toBe(32 * 4 * 2);
});

describe('parse', () => {
  const bytes = editedStore().encode();
  const withNumber = (offset: number, value: number): Uint8Array => {
    const copy = bytes.slice();
    new DataView(copy.buffer).setUint32(offset, value, true);
    return copy;
  };
  const holding = (word: number): Uint8Array => {
    const store = new ChunkStore(noisyTerrain());
    store.edit(0, 0)[9] = word;
    return store.encode();
  };
  const taller = new ChunkStore({ ...noisyTerrain(), shape: { ...noisyTerrain().shape, height: 32 } });
  taller.edit(0, 0);

  it.each([
    ['nothing', new Uint8Array(0), /end early/],
    ['a cut file', bytes.subarray(0, -1), /end early/],
    ['a longer file', Uint8Array.from([...bytes, 0]), /bytes follow/],
    ['another format', withNumber(0, 2), /format 2/],
    ['a huge count', withNumber(4, 0xffffffff), /end early/],
    ['a chunk off the planet', withNumber(8, SIDE * SIDE), /out of place/],
    ['a chunk given twice', withNumber(8, 1), /out of place/],
    ['a broken stream', withNumber(16, 0xffffffff), /does not decompress/],
    ['another height', taller.encode(), /does not decompress/],
    ['an unused material', holding(200), /unknown block/],
    ['a free type', holding(512), /unknown block/],
    ['water with no level', holding(MATERIAL.water), /unknown block/],
  ])('refuses %s and changes nothing', (_, bad, message) => {
    const store = editedStore();
    const before = store.digest();
    expect(() => parseChunks(bad, store.terrain)).toThrow(InputError);
    expect(() => parseChunks(bad, store.terrain)).toThrow(message);
    expect(store.digest()).toEqual(before);
  });

  it("keeps no hold on the caller's buffer", () => {
    const buffer = Buffer.from(bytes);
    const store = new ChunkStore(noisyTerrain());
    store.restore(parseChunks(buffer, store.terrain));
    buffer.fill(0);
    expect(store.read(0, 0)[0]).toBe(GLASS);
  });
});
