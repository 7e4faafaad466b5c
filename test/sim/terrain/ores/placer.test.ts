import { describe, expect, it } from 'vitest';
import { cellIndex, IMPURITY, LAYER_CELLS } from '../../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../../sim/materials.ts';
import { Palette } from '../../../../sim/palette.ts';
import type { OreAttempt, OreChunk, OreHooks } from '../../../../sim/terrain/ores/hooks.ts';
import { OrePlacer } from '../../../../sim/terrain/ores/placer.ts';
import { ORE_TABLES } from '../../../../sim/terrain/ores/presets.ts';
import { compileOres, type OreRule, type OreTable } from '../../../../sim/terrain/ores/table.ts';

interface Setting {
  side?: number;
  height?: number;
  seed?: number;
  rock?: string;
  hooks?: OreHooks;
  biomeAt?: (x: number, z: number) => string;
  backwards?: boolean;
}

/** A planet of solid rock, after ores. */
function mine(ores: OreTable | OreRule[], setting: Setting = {}) {
  const { side = 2, height = 48, seed = 1, rock = 'stone', hooks, biomeAt = () => 'plains' } = setting;
  const table = Array.isArray(ores) ? compileOres({ ores }) : ores;
  const palette = new Palette([...table.materials, ...(hooks?.materials ?? [])]);
  const shape = { chunksX: side, chunksZ: side, height, seaLevel: 0, cloudTop: 0 };
  const placer = new OrePlacer(
    table,
    { shape, palette, biomes: ['plains', 'badlands', 'windswept_hills'], biomeAt },
    hooks,
  );
  placer.reseed(BigInt(seed));
  const cells = height * LAYER_CELLS;
  const blocks = Buffer.alloc(side * side * cells, palette.id(rock));
  const traces = Buffer.alloc(blocks.length, 0xff);
  for (let i = 0; i < side * side; i++) {
    const key = setting.backwards ? side * side - 1 - i : i;
    const part = [key * cells, (key + 1) * cells];
    placer.place(key % side, Math.floor(key / side), blocks.subarray(...part), traces.subarray(...part));
  }
  const width = side * 16;
  return {
    blocks,
    traces,
    index: (x: number, y: number, z: number): number =>
      ((((z + width) % width) >> 4) * side + (((x + width) % width) >> 4)) * cells + cellIndex(x & 15, y, z & 15),
    find(name: string) {
      const found = [];
      const id = palette.id(name);
      for (let i = blocks.indexOf(id); i >= 0; i = blocks.indexOf(id, i + 1)) {
        const key = Math.floor(i / cells);
        found.push({
          x: (key % side) * 16 + (i & 15),
          y: (i % cells) >> 8,
          z: Math.floor(key / side) * 16 + ((i >> 4) & 15),
        });
      }
      return found;
    },
  };
}

/** Every attempt of a planet, once. */
function attemptsOf(ores: OreRule[], setting: Setting = {}): OreAttempt[] {
  const seen = new Map<string, OreAttempt>();
  mine(ores, { ...setting, hooks: { veto: (attempt) => seen.set(JSON.stringify(attempt), attempt).size > 0 } });
  return [...seen.values()];
}

const uniform = (min: number, max: number) => ({ type: 'uniform', min, max }) as const;
const iron: OreRule = { block: 'iron_ore', size: 9, count: 4, height: uniform(16, 32) };

describe('heights', () => {
  const heights = (height: OreRule['height']): number[] =>
    attemptsOf([{ ...iron, count: 20, height }], { side: 16, height: height.type === 'uniform' ? 256 : 32 }).map(
      ({ y }) => y,
    );

  it.each([
    [4, 7, [4, 5, 6]],
    [7, 4, [4, 5, 6]],
    [9, 9, [9]],
    [254, 254, [254]],
    [255, 255, [254]],
  ])('uniform from %i to %i gives %j', (min, max, expected) => {
    expect([...new Set(heights(uniform(min, max)))].sort()).toEqual(expected);
  });

  it('triangular ones peak just under the centre', () => {
    const drawn = heights({ type: 'triangular', center: 10, spread: 3 });
    const ninths = [6, 7, 8, 9, 10, 11, 12].map((y) => (9 * drawn.filter((d) => d === y).length) / drawn.length);
    expect(ninths.map(Math.round)).toEqual([0, 1, 2, 3, 2, 1, 0]);
    expect([Math.min(...drawn), Math.max(...drawn)]).toEqual([7, 11]);
  });
});

describe('across borders and the seam', () => {
  it('gives the same chunks in any order, and others for another seed', () => {
    const first = mine(ORE_TABLES.earth, { side: 3 });
    const second = mine(ORE_TABLES.earth, { side: 3, backwards: true });
    expect(first.blocks.equals(second.blocks) && first.traces.equals(second.traces)).toBe(true);
    expect(first.blocks.equals(mine(ORE_TABLES.earth, { side: 3, seed: 2 }).blocks)).toBe(false);
  });

  it('gives the same blocks and traces however many layers it is handed', () => {
    const [low, high] = [20, 40].map((height) => mine(ORE_TABLES.earth, { side: 1, height }));
    expect(low.blocks.equals(high.blocks.subarray(0, low.blocks.length))).toBe(true);
    expect(low.traces.equals(high.traces.subarray(0, low.traces.length))).toBe(true);
  });

  it.each([1, 2, 3])('loses no block on a planet %i chunks wide', (side) => {
    const seeds = Array.from({ length: Math.ceil(600 / side / side) }, (_, seed) => seed);
    const veins = seeds.map((seed) =>
      mine([{ ...iron, size: 33, count: 1, height: uniform(8, 120) }], { side, seed, height: 128 }).find('iron_ore'),
    );
    expect(veins.flat().length / seeds.length / side / side / 112.19).toBeCloseTo(1, 1.5);
  });

  it('puts each vein and its whole trace where the veto was told', () => {
    const rows = [{ ...iron, count: 16, size: 17, trace: { impurity: 'iron', radius: 8 } }] satisfies OreRule[];
    const attempts = attemptsOf(rows);
    expect(attempts.length).toBe(4 * 16);
    let overSeam = 0;
    for (const kept of attempts) {
      const { find, traces } = mine(rows, {
        hooks: { veto: (a) => a.x !== kept.x || a.y !== kept.y || a.z !== kept.z },
      });
      const ore = find('iron_ore');
      const apart = (a: number, b: number): number => Math.min((a - b) & 31, (b - a) & 31);
      expect(
        ore.filter(({ x, y, z }) => apart(x, kept.x) > 3 || apart(z, kept.z) > 3 || Math.abs(y - kept.y) > 4),
      ).toEqual([]);
      // A ball of radius 8 has 2,109 blocks.
      expect(ore.length + traces.filter((trace) => trace > 0).length).toBe(2109);
      if (ore.some(({ x }) => x === 0) && ore.some(({ x }) => x === 31)) overSeam++;
    }
    expect(overSeam).toBeGreaterThan(0);
  });
});

describe('rows', () => {
  it('replace only what they name', () => {
    for (const rock of ['granite', 'diorite', 'andesite'])
      expect(mine([iron], { rock }).find('iron_ore')).not.toEqual([]);
    for (const rock of ['dirt', 'gravel', 'air', 'water', 'bedrock', 'coal_ore', 'netherrack']) {
      expect(mine([iron], { rock }).find('iron_ore')).toEqual([]);
    }
    expect(mine(ORE_TABLES.nether).find('nether_quartz_ore')).toEqual([]);
    expect(mine(ORE_TABLES.nether, { rock: 'netherrack' }).find('nether_quartz_ore')).not.toEqual([]);
  });

  it('can place and replace new blocks', () => {
    const { find } = mine([
      { ...iron, block: 'mod:slate', size: 33, count: 40 },
      { ...iron, replaces: ['mod:slate'] },
    ]);
    expect(find('iron_ore').length).toBeGreaterThan(0);
    expect(find('iron_ore').length).toBeLessThan(mine([iron]).find('iron_ore').length);
  });

  it('leave the veins of other blocks where they were', () => {
    const before = mine([iron]).find('iron_ore');
    expect(mine([{ ...iron, block: 'granite' }, iron]).find('iron_ore')).toEqual(before);
    expect(mine([iron, iron]).find('iron_ore').length).toBeGreaterThan(1.8 * before.length);
  });

  it('put high gold in badlands, and emeralds and infested stone in hills', () => {
    const biomeAt = (x: number): string => ['badlands', 'plains', 'windswept_hills', 'plains'][x >> 6];
    const { find } = mine(ORE_TABLES.earth, { side: 16, height: 96, biomeAt });
    const zones = (found: { x: number }[]): number[] => [...new Set(found.map(({ x }) => ((x + 32) & 255) >> 7))];
    expect(zones(find('gold_ore').filter(({ y }) => y > 32))).toEqual([0]);
    expect(zones(find('infested_stone'))).toEqual([1]);
    expect(zones(find('emerald_ore'))).toEqual([1]);
  });

  it('make 3 to 8 single emeralds in a chunk, from y 4 to 31', () => {
    const rows = ORE_TABLES.earth.rows.filter(({ block }) => block === 'emerald_ore');
    const found = mine({ rows, materials: [] }, { side: 16, biomeAt: () => 'windswept_hills' }).find('emerald_ore');
    const counts = new Array(256).fill(0);
    for (const { x, z } of found) counts[(z >> 4) * 16 + (x >> 4)]++;
    expect([...new Set(counts)].sort()).toEqual([3, 4, 5, 6, 7, 8]);
    expect([Math.min(...found.map(({ y }) => y)), Math.max(...found.map(({ y }) => y))]).toEqual([4, 31]);
  });
});

describe('traces', () => {
  it('lie in stone alone', () => {
    const { blocks, traces } = mine(ORE_TABLES.earth);
    const { stone, granite, diorite, andesite } = MATERIAL;
    expect(new Set(blocks.filter((_, i) => traces[i] > 0))).toEqual(new Set([stone, granite, diorite, andesite]));
    const inSoil = mine([{ ...iron, replaces: ['dirt'], trace: { radius: 4 } }], { rock: 'dirt' });
    expect(inSoil.traces.some((trace) => trace > 0)).toBe(false);
  });

  it('lead to ore from every marked block, by steps to a higher amount', () => {
    const { blocks, traces, index } = mine([{ ...iron, trace: { impurity: 'iron', radius: 5 } }]);
    const stuck = [];
    for (let cell = 0; cell < 32 * 32 * 48; cell++) {
      const [x, y, z] = [cell & 31, cell >> 10, (cell >> 5) & 31];
      const here = traces[index(x, y, z)];
      if (here === 0) continue;
      const around = [-1, 1].flatMap((d) => [index(x + d, y, z), index(x, y + d, z), index(x, y, z + d)]);
      if (!around.some((i) => blocks[i] === MATERIAL.iron_ore || traces[i] > here)) stuck.push([x, y, z]);
    }
    expect(stuck).toEqual([]);
    expect(new Set(traces.map((trace) => trace & 15))).toEqual(new Set([0, IMPURITY.iron]));
  });
});

describe('hooks', () => {
  it('run before and after the table', () => {
    const tin = { materials: ['tin_ore'], hook: (chunk: OreChunk) => chunk.place({ ...iron, block: 'tin_ore' }) };
    const flood = [{ ...iron, size: 64, count: 256, height: uniform(8, 40) }];
    expect(mine(flood, { hooks: { materials: tin.materials, before: tin.hook } }).find('tin_ore')).not.toEqual([]);
    expect(mine(flood, { hooks: { materials: tin.materials, after: tin.hook } }).find('tin_ore')).toEqual([]);
  });

  it('read and write blocks', () => {
    const after = (chunk: OreChunk): void => {
      expect([chunk.get(1, 2, 3), chunk.get(1, 200, 3)]).toEqual(['stone', 'air']);
      if (chunk.chunkX === 1 && chunk.chunkZ === 0) chunk.set(1, 2, 3, 'glass');
    };
    expect(mine([], { hooks: { after } }).find('glass')).toEqual([{ x: 17, y: 2, z: 3 }]);
  });

  it('deny veins without moving the others', () => {
    const rows = [iron, { ...iron, block: 'gold_ore', height: uniform(4, 8) }];
    const denied = mine(rows, { hooks: { veto: ({ block }) => block === 'iron_ore' } });
    expect(denied.find('iron_ore')).toEqual([]);
    expect(denied.find('gold_ore')).toEqual(mine(rows).find('gold_ore'));
  });

  it.each<[string, (chunk: OreChunk) => void, RegExp]>([
    [
      'an undeclared block',
      (chunk) => chunk.place({ ...iron, block: 'tin_ore' }),
      /row\.block: unknown material "tin_ore"/,
    ],
    ['a bad row', (chunk) => chunk.place({ ...iron, size: 0 }), /oreHooks: row: size/],
    ['a block of another chunk', (chunk) => chunk.get(16, 0, 0), /not in the chunk/],
    ['a block in the sky', (chunk) => chunk.set(0, 48, 0, 'stone'), /up to y 47/],
    ['generating from a hook', () => mine([iron]), /cannot generate chunks/],
  ])('refuse %s, and later chunks are unharmed', (_, after, message) => {
    const expected = mine([iron]).blocks;
    expect(() => mine([iron], { hooks: { after } })).toThrow(message);
    expect(mine([iron]).blocks.equals(expected)).toBe(true);
  });
});

it('names the row of an unknown biome or replaced block', () => {
  expect(() => mine([iron, { ...iron, biomes: ['mesa'] }])).toThrow(/ores\[1\]\.biomes: unknown biome "mesa"; choose/);
  expect(() => mine([{ ...iron, replaces: ['stone', 'stoen'] }])).toThrow(/ores\[0\]\.replaces\[1\]: unknown material/);
});
