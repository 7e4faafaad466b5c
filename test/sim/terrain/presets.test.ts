import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CELSIUS, temperatureStep } from '../../../sim/blocks/temperature.ts';
import { blockWord, IMPURITY, temperatureOf } from '../../../sim/blocks/word.ts';
import { InputError } from '../../../sim/input/errors.ts';
import { MATERIAL, MATERIALS } from '../../../sim/materials.ts';
import { airPressure } from '../../../sim/physics/equilibrium.ts';
import { createTerrain, type TerrainOptions } from '../../../sim/terrain/index.ts';
import { sized } from '../sizes.ts';
import { checkPocket } from './pocket.ts';
import { chunkOf, findChunks, Region, world } from './region.ts';
import { findUnrest } from './unrest.ts';

describe('pocket', () => {
  test('has a lake, walkable hills and a trail of moisture on every seed', () => {
    const pocket = world({}, 0);
    for (let seed = 0; seed < 20; seed++) checkPocket(pocket, seed);
  });

  test('is at rest, across the seam too', () => {
    for (let seed = 0; seed < sized(1, 3); seed++) expect(findUnrest(new Region(world({}, seed), 0, 0, 3))).toEqual({});
  });

  test('differs from seed to seed in most columns, also for seeds that round to one number', () => {
    const heights = (seed: bigint): number[] => {
      const region = new Region(world({}, seed), 0, 0, 2);
      return region.columns().map(([x, z]) => region.top(x, z));
    };
    for (const seed of [0n, 1n << 32n, 1n << 53n, 1n << 127n]) {
      const next = heights(seed + 1n);
      expect(heights(seed).filter((y, column) => y !== next[column]).length).toBeGreaterThan(512);
    }
  });
});

test('void is bedrock under dry air at 20 C', () => {
  const words = chunkOf(world({ preset: 'void' }, 5), 1, 0);
  const step = temperatureStep(20);
  const expected = words.map((_, cell) =>
    cell < 256
      ? blockWord(MATERIAL.bedrock, 0, IMPURITY.none, 0, 0, step)
      : blockWord(MATERIAL.air, 0, IMPURITY.vapour, 0, airPressure(cell >> 8), step),
  );
  expect(words).toHaveLength(64 * 256);
  expect(words).toEqual(expected);
});

test('the nether is hot netherrack with quartz, seas of lava and no water, at rest', () => {
  const nether = world({ preset: 'nether' }, 3);
  const [[chunkX, chunkZ]] = findChunks(nether, 1, ({ shore, biome }) => shore === 1 && biome === 'nether_wastes');
  const region = new Region(nether, chunkX, chunkZ, 2);
  const names = new Set<string>();
  for (const [x, z] of region.columns()) {
    for (let y = region.top(x, z); y >= 0; y--) names.add(region.name(x, y, z));
    expect(CELSIUS[temperatureOf(region.word(x, 32, z))]).toBeGreaterThanOrEqual(36);
  }
  expect([...names]).toEqual(expect.arrayContaining(['netherrack', 'lava', 'nether_quartz_ore', 'bedrock']));
  expect([...names].filter((name) => ['water', 'stone', 'snow'].includes(name))).toEqual([]);
  expect(findUnrest(region, true)).toEqual({});
});

test('any size and height gives a world at rest', () => {
  const side = fc.integer({ min: 1, max: 32 });
  const shapes = fc.record({
    preset: fc.constantFrom('earth', 'pocket', 'nether', 'void'),
    size: fc.tuple(side, side),
    height: fc.integer({ min: 1, max: 16 }).map((sections) => sections * 16),
  });
  const isAtRest = (options: TerrainOptions, seed: number): void => {
    const terrain = world(options, seed);
    const { chunksX, chunksZ, height } = terrain.shape;
    expect({ size: [chunksX, chunksZ], height }).toEqual({ size: options.size, height: options.height });
    const isDry = options.preset === 'nether' || options.preset === 'void';
    expect(findUnrest(new Region(terrain, chunksX - 1, chunksZ - 1, 2), isDry)).toEqual({});
  };
  fc.assert(fc.property(shapes, fc.nat(), isAtRest), { seed: 1, numRuns: sized(2, 30) });
});

test.each([
  [{ preset: 'mars' }, 'preset: must be one of earth, pocket, nether, void'],
  [{ size: 0 }, 'size: must be a whole number of chunks'],
  [{ size: [2, 1.5] }, 'size'],
  [{ size: 33 }, 'the pocket preset has at most 32 chunks a side'],
  [{ preset: 'earth', size: [4, 257] }, 'at most 256'],
  [{ height: 40 }, 'height: must be a multiple of 16 from 16 to 256'],
  [{ height: 272 }, 'height'],
  [{ noises: {} }, 'give the rule too'],
  [{ surfaceRule: null }, 'surfaceRule'],
  [{ ores: 'ores.json' }, 'ores: expected the parsed JSON of a file'],
  [{ biomes: [] }, 'biomes'],
])('refuses %j', (options, message) => {
  const create = () => createTerrain(options as TerrainOptions);
  expect(create).toThrow(InputError);
  expect(create).toThrow(message);
});

test('every built-in material fits the 128 bits in which the kernel looks up properties', () => {
  expect(MATERIALS.length).toBeLessThanOrEqual(128);
});
