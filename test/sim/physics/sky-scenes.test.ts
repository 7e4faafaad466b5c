import { describe, expect, test } from 'vitest';
import { ALL, emptyPlanet, fill, range, runUntil } from '../../../experiments/figures/scenes/scene.ts';
import { dayAndNight, SPRING, waterCycle, winter } from '../../../experiments/figures/scenes/sky.ts';
import { weatherOver } from '../../reference/weather.ts';
import { Cell, World } from '../../reference/world.ts';
import { expectTemperate, summariseWeather, watchWeather } from './climate.ts';
import { blocksIn, mean, SEEDS, spreadOf, sum, tally, vapourIn, waterIn } from './measure.ts';

test('twenty days bring spells of rain that a falling barometer foretells, and keep the lakes', () => {
  expectTemperate(SEEDS.map((seed) => summariseWeather(watchWeather(seed))));
});

test('vapour drifts 8 blocks toward low pressure in 200 ticks', () => {
  for (const seed of range([1, 12])) {
    const planet = emptyPlanet({ seed, size: 4, liveRadius: 2 });
    const y = planet.shape.cloudTop;
    // Ridges and troughs are 16 blocks apart, so the puff starts just east and south of a ridge, where it has room to go.
    const windAt = (place: number) => weatherOver(new World(planet, BigInt(seed)), new Cell(place, y, place)).wind;
    const [x0, z0] = (['x', 'z'] as const).map(
      (axis) => 3 + (range([1, 32]).find((place) => windAt(place)[axis] > windAt(place - 1)[axis]) as number),
    );
    fill(planet, [x0, x0 + 1], y, [z0, z0 + 1], { material: 'air', amount: 8 });
    let [dx, dz] = [0, 0];
    while (Math.hypot(dx, dz) < 8 && planet.time < 200) {
      planet.tick(8);
      const units = range([-32, 31]).flatMap((south) =>
        range([-32, 31]).flatMap((east) => new Array(planet.amountAt(x0 + east, y, z0 + south)).fill([east, south])),
      );
      [dx, dz] = [0, 1].map((axis) => mean(units.map((unit) => unit[axis])) - 0.5);
    }
    expect(Math.hypot(dx, dz)).toBeGreaterThanOrEqual(8);
    const pressureAt = (x: number, z: number) => planet.get(Math.round(x), y, Math.round(z)).pressure;
    expect(pressureAt(x0 + dx, z0 + dz)).toBeLessThan(pressureAt(x0, z0));
  }
});

test.each([true, false])('only shelter keeps the wind out of a sealed cave: %s', (shelter) => {
  const [calm, windy] = [0, 1.5].map((wind) => {
    const planet = emptyPlanet({ seed: 3, height: 32 }, { shelter, wind });
    fill(planet, ALL, 6, ALL, 'stone');
    fill(planet, ALL, [2, 5], ALL, { material: 'air', amount: 4 });
    planet.tick(200);
    return blocksIn(planet, ALL, [1, 5], ALL).map(({ amount }) => amount);
  });
  expect(calm.join() === windy.join()).toBe(shelter);
});

describe.each(SEEDS)('with seed %i', (seed) => {
  test('a lake evaporates into cloud, and its rain runs off rock and soaks into soil', () => {
    const planet = waterCycle.build({ seed });
    const lake = waterIn(planet);
    const signs = {
      evaporates: () => waterIn(planet) < lake - 50,
      rises: () => vapourIn(planet, ALL, planet.shape.cloudTop) > 500,
      clouds: () => tally(planet, 'cloud').cells > 0,
      rains: () => waterIn(planet, ALL, [8, 31]) > 0,
      soaks: () => tally(planet, 'dirt').amount + tally(planet, 'grass_block').amount > 30,
      wetsRock: () => waterIn(planet, [24, 30], [4, 7]) > 0,
    };
    for (const [name, shows] of Object.entries(signs)) {
      while (!shows() && planet.time < 12_000) planet.tick(16);
      expect(shows(), name).toBe(true);
    }
    planet.setLaws({ vapour: false });
    planet.tick(100);
    expect(waterIn(planet, [24, 30], [4, 31])).toBe(0);
  });

  test('sunlit ground swings 10 C and warms its air; shade is cooler; caves and deep water keep still', () => {
    const planet = dayAndNight.build({ seed });
    const day = range([1, 48]).map(() => {
      planet.tick(50);
      const at = (x: number, y: number) => mean(blocksIn(planet, x, y, [15, 17]).map(({ celsius }) => celsius));
      return { ground: at(4, 8), air: at(4, 9), sky: at(4, 30), shade: at(12, 8), cave: at(18, 3), deep: at(26, 3) };
    });
    const swing = (place: keyof (typeof day)[0]) => spreadOf(day.map((moment) => moment[place]));
    const middays = [...day.slice(3, 9), ...day.slice(27, 33)];
    expect(swing('ground')).toBeGreaterThanOrEqual(10);
    expect(mean(middays.map(({ air, sky }) => air - sky))).toBeGreaterThanOrEqual(1);
    expect(mean(middays.map(({ ground, shade }) => ground - shade))).toBeGreaterThanOrEqual(6);
    expect(swing('cave')).toBeLessThanOrEqual(2);
    expect(swing('deep')).toBeLessThanOrEqual(2);
  });

  test('in winter snow piles up and the lake freezes from the top; spring melts both', () => {
    const planet = winter.build({ seed });
    const top = planet.shape.seaLevel - 1;
    const lake = waterIn(planet);
    const { water } = planet.totals();
    while (tally(planet, 'ice').cells < 20 && planet.time < SPRING) planet.tick(50);
    expect(tally(planet, 'ice', ALL, top).cells).toBeGreaterThanOrEqual(20);
    expect(tally(planet, 'ice', ALL, [0, top - 1]).cells).toBe(0);
    runUntil(winter, planet, 1000);
    const falling = range([1, 100]).map(() => {
      planet.tick(40);
      return { rain: waterIn(planet, ALL, [36, 44]), snow: tally(planet, 'snow', ALL, [36, 44]).levels };
    });
    expect(sum(falling.map(({ rain }) => rain))).toBe(0);
    expect(sum(falling.map(({ snow }) => snow))).toBeGreaterThan(0);
    runUntil(winter, planet, SPRING);
    const snow = tally(planet, 'snow');
    expect(snow.levels).toBeGreaterThan(1000);
    expect(snow.levels).toBeGreaterThan(2 * snow.cells);
    expect(tally(planet, 'ice', ALL, top).cells).toBeGreaterThan(4 * tally(planet, 'water', ALL, top).cells);
    runUntil(winter, planet, 2 * SPRING);
    expect(tally(planet, 'snow').cells + tally(planet, 'ice').cells).toBe(0);
    expect(Math.abs(waterIn(planet) / lake - 1)).toBeLessThan(0.2);
    expect(planet.totals().water).toBe(water);
  });
});
