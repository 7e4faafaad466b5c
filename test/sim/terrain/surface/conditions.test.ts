import { describe, expect, test } from 'vitest';
import { sized } from '../../sizes.ts';
import {
  block,
  buildChunk,
  COLUMNS,
  EARTH,
  gradient,
  not,
  painterFor,
  type Runs,
  range,
  type Setting,
  stoneDepth,
  water,
  when,
  yAbove,
} from './fixtures.ts';

const LAND: Runs = [['stone', 70]];
const SEA: Runs = [
  ['stone', 60],
  ['water', 3],
];
const cave = (filling: 'air' | 'water'): Runs => [
  ['stone', 10],
  [filling, 5],
  ['stone', 10],
];
const marker = (condition: object, setting?: Setting) => painterFor(when(condition, block('dirt')), setting);

/** The heights at which a condition passes in one column. */
function passing(condition: object, runs: Runs, setting?: Setting): number[] {
  return marker(condition, setting)(buildChunk(() => runs, setting?.shape?.height)).heightsOf('dirt');
}

/** How many blocks pass in each column of a few chunks that lie far apart. */
function counts(condition: object, runs: Runs, setting?: Setting): number[] {
  const paint = marker(condition, setting);
  const chunk = buildChunk(
    () => runs,
    runs.reduce((sum, [, count]) => sum + count, 0),
  );
  return range(1, 6).flatMap((i) => {
    const { heightsOf } = paint(chunk, i * 37, i * 11);
    return COLUMNS.map((column) => heightsOf('dirt', column).length);
  });
}

/** Passes 5 blocks more than the surface depth: a margin that keeps depths under 0 visible. */
const DEPTH_PROBE = stoneDepth(4, { add_surface_depth: true });
const surfaceDepths = (setting?: Setting) => counts(DEPTH_PROBE, [['stone', 16]], setting).map((count) => count - 5);
const share = (values: number[], wanted: number) => values.filter((value) => value === wanted).length / values.length;
const silent = { firstOctave: -4, amplitudes: [0] };

describe('stone_depth', () => {
  test('offset 0 is one block, and a negative offset none', () => {
    expect(passing(stoneDepth(0), LAND)).toEqual([69]);
    expect(passing(stoneDepth(2), LAND)).toEqual([67, 68, 69]);
    expect(passing(stoneDepth(-1), LAND)).toEqual([]);
  });
  test('counts through a column that fills the world', () => {
    expect(passing(stoneDepth(254), [['stone', 256]])).toEqual(range(1, 255));
    expect(passing(stoneDepth(2 ** 31 - 1), [['stone', 256]])).toEqual(range(0, 255));
  });
  test('a dry cave floor is a fresh surface, and a flooded one is not', () => {
    expect(passing(stoneDepth(0), cave('air'))).toEqual([9, 24]);
    expect(passing(stoneDepth(10), cave('water'))).toEqual([9, ...range(15, 24)]);
  });
  test('air, fluid and the bottom of the world all make a ceiling', () => {
    for (const filling of ['air', 'water'] as const) {
      expect(passing(stoneDepth(1, { surface_type: 'ceiling' }), cave(filling))).toEqual([0, 1, 15, 16]);
    }
  });
  test('other solids count but stay', () => {
    expect(
      passing(stoneDepth(2), [
        ['stone', 5],
        ['granite', 2],
      ]),
    ).toEqual([4]);
  });
  test('the secondary term is half the range where its noise is 0, cut toward zero', () => {
    const noises = { 'minecraft:surface_secondary': silent };
    expect(passing(stoneDepth(0, { secondary_depth_range: 7 }), LAND, { noises })).toEqual(range(66, 69));
    expect(passing(stoneDepth(4, { secondary_depth_range: -7 }), LAND, { noises })).toEqual([68, 69]);
  });
});

describe('surface depth', () => {
  test("takes each value as often as the game's", () => {
    // Neighbouring columns are alike, so take one from each of many chunks and seeds.
    const chunk = buildChunk(() => [['stone', 16]], 16);
    const depths = range(1, sized(16, 64)).flatMap((seed) => {
      const paint = marker(DEPTH_PROBE, { seed: BigInt(seed) });
      return COLUMNS.map((i) => paint(chunk, (i % 16) * 15, (i >> 4) * 15).heightsOf('dirt', i).length - 5);
    });
    for (const [depth, expected] of [0.005, 0.091, 0.35, 0.4, 0.14, 0.013].entries()) {
      expect(Math.abs(share(depths, depth) - expected)).toBeLessThan(Math.min(0.02, expected / 2));
    }
  });
  test('hole passes where it is 0 or less', () => {
    const setting = { noises: { surface: { firstOctave: -3, amplitudes: [4] } } };
    const depths = surfaceDepths(setting);
    expect(depths).toEqual(expect.arrayContaining([-1, 0, 1]));
    expect(counts({ type: 'hole' }, [['stone', 4]], setting)).toEqual(depths.map((depth) => (depth <= 0 ? 4 : 0)));
  });
  test('multiplies into y_above and water, and raises the preliminary surface', () => {
    const depths = surfaceDepths();
    const expected = (count: (depth: number) => number) => depths.map(count);
    expect(counts(yAbove({ absolute: 40 }, { surface_depth_multiplier: 2 }), LAND)).toEqual(
      expected((d) => 30 - 2 * d),
    );
    expect(counts(water(-6, { surface_depth_multiplier: -1 }), SEA)).toEqual(expected((d) => 3 + d));
    expect(counts({ type: 'above_preliminary_surface' }, LAND)).toEqual(expected((d) => 9 - d));
  });
});

describe('y_above', () => {
  test('is inclusive, from each of the three anchors', () => {
    const shape = { ...EARTH, height: 64 };
    expect(passing(yAbove({ absolute: 68 }), LAND)).toEqual([68, 69]);
    expect(passing(yAbove({ above_bottom: 68 }), LAND)).toEqual([68, 69]);
    expect(passing(yAbove({ below_top: 1 }), [['stone', 64]], { shape })).toEqual([62, 63]);
  });
  test('with add_stone_depth, tests the top of the stone', () => {
    expect(passing(yAbove({ absolute: 70 }, { add_stone_depth: true }), LAND)).toEqual(range(0, 69));
    expect(passing(yAbove({ absolute: 71 }, { add_stone_depth: true }), LAND)).toEqual([]);
  });
  test('takes anchors far outside the world', () => {
    expect(passing(yAbove({ absolute: -65536 + 30 }), LAND)).toEqual(range(0, 69));
    expect(passing(yAbove({ absolute: 65536 }), LAND)).toEqual([]);
  });
});

describe('water', () => {
  test('passes everywhere in a dry column', () => {
    expect(passing(water(100), LAND)).toEqual(range(0, 69));
  });
  test.each(['water', 'lava'] as const)('the bed under one block of %s is 2 below the water height', (fluid) => {
    const puddle: Runs = [
      ['stone', 60],
      [fluid, 1],
    ];
    expect(passing(water(-2), puddle)).toEqual([59]);
    expect(passing(water(-1), puddle)).toEqual([]);
  });
  test('with add_stone_depth, tests the depth of the bed', () => {
    expect(passing(water(-3, { add_stone_depth: true }), SEA)).toEqual(range(0, 59));
    expect(passing(water(-2, { add_stone_depth: true }), SEA)).toEqual([]);
  });
  test('the water height lasts until the next air', () => {
    expect(passing(water(0), [...cave('air'), ['water', 2]])).toEqual(range(0, 9));
    expect(passing(water(-18), [...cave('water'), ['water', 2]])).toEqual([9, ...range(15, 24)]);
  });
});

describe('vertical_gradient', () => {
  const chunk = buildChunk(() => LAND, 70);
  test('from 54 to 60 falls by a sixth at each height', () => {
    const paint = marker(gradient(54, 60));
    const painted = range(0, 199).map((chunkX) => paint(chunk, chunkX));
    const shareAt = (y: number) =>
      painted.reduce((sum, { at }) => sum + COLUMNS.filter((column) => at(column, y) === 'dirt').length, 0) / 51200;
    expect([53, 54, 60, 61].map(shareAt)).toEqual([1, 1, 0, 0]);
    for (const y of range(55, 59)) expect(Math.abs(shareAt(y) - (60 - y) / 6)).toBeLessThan(0.01);
  });
  test('cuts hard at the lower anchor when the anchors are equal or swapped', () => {
    expect(passing(gradient(30, 30), LAND)).toEqual(range(0, 30));
    expect(passing(gradient(30, 10), LAND)).toEqual(range(0, 30));
  });
  test('draws one number for each name and block', () => {
    const disagreements = (name: string) =>
      painterFor(when(gradient(0, 70, 'minecraft:a'), when(not(gradient(0, 70, name)), block('dirt'))))(chunk).blocks;
    expect(disagreements('a')).toEqual(chunk);
    expect(disagreements('b')).not.toEqual(chunk);
  });
});

describe('noise_threshold', () => {
  const threshold = (min: number, max: number, fields = {}) => ({
    type: 'noise_threshold',
    noise: 'minecraft:n',
    min_threshold: min,
    max_threshold: max,
    ...fields,
  });
  const noises = { n: { firstOctave: -3, amplitudes: [1] } };
  test.each([
    [0, 0, 70],
    [0, Number.MAX_VALUE, 70],
    [1e-6, 1, 0],
    [-1, -1e-6, 0],
    [1, -1, 0],
  ])('from %d to %d passes %d blocks where the noise is 0', (min, max, count) => {
    expect(passing(threshold(min, max), LAND, { noises: { n: silent } })).toHaveLength(count);
  });
  test('holds for whole columns, unless is_3d', () => {
    expect(new Set(counts(threshold(0, 9), LAND, { noises }))).toEqual(new Set([0, 70]));
    const mixed = counts(threshold(0, 9, { is_3d: true }), LAND, { noises });
    expect(mixed.filter((count) => count === 0 || count === 70)).toEqual([]);
  });
  test('gives the same answer after a hundred other noises', () => {
    const others = range(1, 100).map((i) => `n${i}`);
    const setting = { noises: { ...noises, ...Object.fromEntries(others.map((id) => [id, noises.n])) } };
    const last = when(threshold(0, 9), block('dirt'));
    const inner = others.reduce<object>((rule, noise) => when(threshold(-9, 9, { noise }), rule), last);
    const chunk = buildChunk(() => [['stone', 1]], 1);
    expect(painterFor(when(threshold(-9, 9), inner), setting)(chunk).blocks).toEqual(
      painterFor(last, setting)(chunk).blocks,
    );
  });
});

describe('steep', () => {
  const steepColumns = (runsAt: (x: number, z: number) => Runs) => {
    const { at } = marker({ type: 'steep' })(buildChunk((column) => runsAt(column % 16, column >> 4)));
    return COLUMNS.filter((column) => at(column, 0) === 'dirt');
  };
  const cliff = (isHigh: boolean, rise: number): Runs => [['stone', isHigh ? 20 + rise : 20]];
  test('needs a rise of 4, facing north or east', () => {
    expect(steepColumns((_, z) => cliff(z >= 8, 4))).toEqual(range(7 * 16, 9 * 16 - 1));
    expect(steepColumns((x) => cliff(x < 8, 4))).toEqual(COLUMNS.filter((column) => [7, 8].includes(column % 16)));
    expect(steepColumns((_, z) => cliff(z >= 8, 3))).toEqual([]);
    expect(steepColumns((x) => cliff(x < 8, 3))).toEqual([]);
    expect(steepColumns((_, z) => cliff(z < 8, 9))).toEqual([]);
    expect(steepColumns((x) => cliff(x >= 8, 9))).toEqual([]);
  });
  test('stops at the edge of the chunk', () => {
    expect(steepColumns((_, z) => [['stone', 10 + 2 * z]])).toEqual(range(16, 239));
  });
  test('counts water as height', () => {
    expect(
      steepColumns((_, z) =>
        z >= 8
          ? [['stone', 30]]
          : [
              ['stone', 20],
              ['water', 10],
            ],
      ),
    ).toEqual([]);
  });
});

describe('temperature', () => {
  const cold = { type: 'temperature' };
  const mountain: Runs = [['stone', 256]];
  test('always passes in a snowy biome, and never in a warm one', () => {
    expect(passing(cold, mountain, { biomes: ['snowy_beach'] })).toHaveLength(256);
    expect(passing(cold, mountain, { biomes: ['plains'] })).toEqual([]);
  });
  test.each([
    ['windswept_hills', 120],
    ['taiga', 160],
  ])('%s freeze above y = %d, give or take a wave', (biome, y) => {
    const lines = counts(cold, mountain, { biomes: [biome] }).map((count) => 256 - count);
    expect(Math.abs(lines.reduce((sum, line) => sum + line) / lines.length - (y + 0.5))).toBeLessThan(1);
    expect(new Set(lines).size).toBeGreaterThan(5);
  });
  test('a frozen ocean has thawed patches', () => {
    expect(new Set(counts(cold, SEA, { biomes: ['frozen_ocean'] }))).toEqual(new Set([0, 60]));
  });
});

test.each([
  [
    ['minecraft:desert', 'ocean'],
    [1, 2],
  ],
  [[], []],
  ['minecraft:plains', [0]],
  ['#minecraft:is_ocean', [2, 3]],
  [['mod:desert'], []],
])('biome_is %j', (list, expected) => {
  const biomes = ['plains', 'desert', 'ocean', 'frozen_ocean'];
  const { at } = marker({ type: 'biome', biome_is: list }, { biomes })(buildChunk(() => LAND));
  expect(range(0, 3).filter((column) => at(column, 5) === 'dirt')).toEqual(expected);
});

test('not inverts, within the rock alone', () => {
  expect(passing(not(stoneDepth(0)), cave('air'))).toEqual([...range(0, 8), ...range(15, 23)]);
  expect(passing(not(not(stoneDepth(0))), cave('air'))).toEqual([9, 24]);
});
