import { describe, expect, test } from 'vitest';
import { ALL, emptyPlanet, fill, range, runUntil } from '../../../experiments/figures/scenes/scene.ts';
import {
  artesianWell,
  channel,
  damBreak,
  depth,
  digUTube,
  soil,
  waterfall,
} from '../../../experiments/figures/scenes/water.ts';
import { blocksIn, mean, SEEDS, spreadOf, tally, waterIn } from './measure.ts';

describe.each(SEEDS)('with seed %i', (seed) => {
  test('free water falls a block a tick', () => {
    const planet = waterfall.build({ seed });
    while (waterIn(planet, 14, [1, 17], 16) === 0 && planet.time < 4) planet.tick();
    for (let y = 15; y >= 1; y--) {
      expect(waterIn(planet, 14, [1, y], 16)).toBeGreaterThan(0);
      planet.tick();
    }
  });

  test('a broken dam is 8 levels deep 8 blocks out in 40 ticks, and comes to rest level', () => {
    const planet = damBreak.build({ seed });
    planet.tick(40);
    const middle = [12, 19] as const;
    for (const out of [4, 27]) {
      for (const { level } of [...blocksIn(planet, out, 1, middle), ...blocksIn(planet, middle, 1, out)]) {
        expect(level).toBeGreaterThanOrEqual(8);
      }
    }
    planet.setLaws({ vapour: false });
    planet.tick(200);
    const levels = () => blocksIn(planet, ALL, 1, ALL).map(({ level }) => level);
    const settled = levels();
    expect(spreadOf(settled)).toBeLessThanOrEqual(1);
    planet.tick(100);
    expect(levels()).toEqual(settled);
  });

  test('a channel 20 long is a quarter full at its end in 100 ticks', () => {
    const planet = channel.build({ seed });
    planet.tick(100);
    expect(waterIn(planet, 29, 3, 16)).toBeGreaterThanOrEqual(16);
  });

  test('water at 60 C led 8 blocks through rock at 20 C arrives above 35 C', () => {
    const planet = channel.build({ seed, laws: { warmth: 0 } });
    fill(planet, 17, 3, 17, 'stone');
    const cells = range([1, 24]).map(() => {
      planet.tick();
      return planet.get(17, 3, 16);
    });
    // One cell's temperature jumps as water passes through, so it is averaged over a round.
    const arrivals = cells.filter(({ level }) => level >= 16).slice(0, 8);
    expect(mean(arrivals.map(({ celsius }) => celsius))).toBeGreaterThan(35);
  });

  test('through rock at 0 C it still peaks above 35 C and melts ice, which cold water does not', () => {
    const planet = channel.build({ seed });
    const arrivals = range([1, 24]).map(() => {
      planet.tick();
      return planet.get(17, 3, 16);
    });
    expect(Math.max(...arrivals.filter(({ level }) => level >= 16).map(({ celsius }) => celsius))).toBeGreaterThan(35);
    runUntil(channel, planet, 300);
    expect(planet.get(17, 3, 17).material).toBe('water');

    const cold = channel.build({ seed, laws: { sunStrength: 0 } });
    fill(cold, [2, 9], [2, 3], [12, 19], { material: 'water', celsius: 0 });
    cold.tick(300);
    expect(cold.get(17, 3, 17).material).toBe('ice');
  });

  test.each([
    ['in one chunk', 2],
    ['across a chunk border', 10],
    ['across the seam', 27],
  ])('a U-tube %s levels in 200 ticks', (_where, x) => {
    const planet = emptyPlanet({ seed });
    digUTube(planet, x, 16);
    const gap = () => Math.abs(waterIn(planet, x, [2, 15], 16) - waterIn(planet, x + 10, [2, 15], 16));
    expect(gap()).toBe(640);
    planet.tick(200);
    expect(gap()).toBeLessThanOrEqual(16);
  });

  test('a shaft into a confined aquifer fills to the level of its source', () => {
    const planet = artesianWell.build({ seed });
    runUntil(artesianWell, planet, 216);
    const well = 4 * 64 + waterIn(planet, 25, [4, 13], 16);
    expect(well).toBeGreaterThan(11 * 64);
    expect(Math.abs(well - (10 * 64 + waterIn(planet, 8, [10, 12], 8)))).toBeLessThanOrEqual(2);
  });

  test('soil takes up water and passes it on, and only seedlings on moist soil ripen', () => {
    const planet = soil.build({ seed });
    const pond = waterIn(planet);
    planet.tick(2400);
    const moisture = (x: number) => mean(blocksIn(planet, x, 3, [8, 24]).map(({ amount }) => amount));
    expect(waterIn(planet)).toBeLessThan(pond - 500);
    expect(moisture(7)).toBeGreaterThan(12);
    expect(moisture(11)).toBeGreaterThan(4);
    expect(moisture(11)).toBeLessThan(moisture(8));
    expect(tally(planet, 'wheat', 8).cells).toBeGreaterThan(8);
    expect(tally(planet, 'wheat', 24).cells).toBe(0);
  });
});

test('a broken dam favours no direction', () => {
  const reach = { east: 0, west: 0, south: 0, north: 0 };
  for (const seed of range([1, 40])) {
    const planet = damBreak.build({ seed });
    planet.tick(12);
    reach.east += waterIn(planet, [22, 31], 1);
    reach.west += waterIn(planet, [0, 9], 1);
    reach.south += waterIn(planet, ALL, 1, [22, 31]);
    reach.north += waterIn(planet, ALL, 1, [0, 9]);
  }
  expect(spreadOf(Object.values(reach))).toBeLessThan(0.05 * reach.east);
});

test('pressure rises a step a block in water and rock, falls with height in air, and is not left behind', () => {
  const planet = depth.build();
  runUntil(depth, planet, 16);
  const column = (x: number) => blocksIn(planet, x, [2, 25], 16).map(({ pressure }) => pressure);
  expect(column(15)).toEqual(range([1, 24]).reverse());
  expect(column(10)).toEqual(range([0, 23]).reverse());
  const air = column(2);
  expect(air).toEqual(air.toSorted((a, b) => b - a));
  expect(air[0] - air[23]).toBeGreaterThanOrEqual(4);
  runUntil(depth, planet, 1000);
  // The weather differs from place to place, but not with height.
  const fromTop = (pressures: number[]) => pressures.slice(1).map((pressure) => pressure - pressures[23]);
  expect(fromTop(column(15))).toEqual(fromTop(air));
  expect(Math.abs(column(15)[23] - planet.get(15, 26, 16).pressure)).toBeLessThanOrEqual(1);
});

test('water pressure saturates at 63', () => {
  const planet = emptyPlanet({ height: 96 }, { vapour: false });
  fill(planet, [4, 6], [1, 80], [4, 6], 'stone');
  fill(planet, 5, [1, 80], 5, 'water');
  planet.tick(8);
  expect(blocksIn(planet, 5, [1, 80], 5).map(({ pressure }) => pressure)).toEqual(
    range([1, 80]).map((y) => Math.min(63, 81 - y)),
  );
});

test('soil dries in the sun, and not under a roof', () => {
  const planet = emptyPlanet();
  for (const x of [2, 18]) fill(planet, [x, x + 7], 1, [2, 9], { material: 'coarse_dirt', amount: 12 });
  fill(planet, [16, 27], 4, [0, 11], 'stone');
  planet.tick(2400);
  expect(tally(planet, 'coarse_dirt', [2, 9]).amount).toBeLessThan(64 * 9);
  expect(tally(planet, 'coarse_dirt', [18, 25]).amount).toBe(64 * 12);
});

test.each([
  [-24, false],
  [0, true],
  [30, false],
])('with warmth %i, whether seedlings on moist soil ripen is %s', (warmth, ripens) => {
  const planet = emptyPlanet({}, { warmth, vapour: false });
  fill(planet, [2, 9], 1, [2, 9], { material: 'dirt', amount: 12 });
  fill(planet, [2, 9], 2, [2, 9], 'wheat_seedling');
  planet.tick(600);
  expect(tally(planet, 'wheat').cells > 0).toBe(ripens);
});

test('sand and gravel fall', () => {
  const planet = soil.build();
  planet.tick(4);
  expect(blocksIn(planet, 28, [4, 6], 16).map(({ material }) => material)).toEqual(['sand', 'sand', 'air']);
  expect(planet.get(30, 4, 16).material).toBe('gravel');
});

test('a film on flat rock runs to a pit 4 blocks off, and no further', () => {
  const planet = emptyPlanet({}, { vapour: false });
  fill(planet, ALL, 1, ALL, 'stone');
  fill(planet, 8, 1, 8, 'air');
  for (const x of [10, 5]) fill(planet, x, 2, 10, { material: 'water', level: 1 });
  planet.tick(32);
  expect([waterIn(planet, 8, 1, 8), waterIn(planet, 10, 2, 10), waterIn(planet, 5, 2, 10)]).toEqual([1, 0, 1]);
});
