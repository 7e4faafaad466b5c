/** Twenty days of weather over one plot of a pocket world. */
import { expect } from 'vitest';
import { ALL, fill } from '../../../experiments/figures/scenes/scene.ts';
import { weather } from '../../../experiments/figures/scenes/sky.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { mean, median, tally, waterIn } from './measure.ts';

const INTERVAL = 50;
const DECK = 34;
const PLOT = [4, 8] as const;

export function watchWeather(seed: number) {
  const planet = weather.build({ seed });
  // A walled deck of rock with a pit in the middle, which is emptied after every interval.
  fill(planet, [3, 9], [DECK - 1, DECK + 1], [3, 9], 'stone');
  fill(planet, PLOT, DECK + 1, PLOT, 'air');
  const lake = () => waterIn(planet, ALL, [0, planet.shape.seaLevel]);
  const firstLake = lake();
  const layer = new Uint8Array(6 * 49);
  const intervals = [];
  for (let interval = 0; interval < (20 * planet.laws.dayLength) / INTERVAL; interval++) {
    fill(planet, 6, DECK, 6, 'air');
    let rains = false;
    for (let tick = 0; tick < INTERVAL; tick++) {
      planet.tick();
      planet.readFields(3, DECK + 3, 3, 7, 1, 7, layer);
      for (let i = 0; i < 49; i++) {
        if (layer[i] !== MATERIAL.water) continue;
        const [x, z] = [3 + (i % 7), 3 + Math.floor(i / 7)];
        // Rain bound for the wall would add to the pit's catch, so it is moved off the deck.
        if (x % 6 !== 3 && z % 6 !== 3) rains = true;
        else {
          const [drop, beside] = [planet.word(x, DECK + 3, z), planet.word(x + 7, DECK + 3, z)];
          planet.setWord(x + 7, DECK + 3, z, drop);
          planet.setWord(x, DECK + 3, z, beside);
        }
      }
    }
    intervals.push({
      rains,
      caught: waterIn(planet, 6, DECK, 6),
      isClear: tally(planet, 'cloud', PLOT, [DECK, 63], PLOT).cells === 0,
      pressure: planet.get(6, DECK + 4, 6).pressure,
      lake: interval % 8 === 0 ? lake() / firstLake : 1,
    });
    // The catch goes back into the cycle.
    if (waterIn(planet, 6, DECK, 6) > 0) planet.setWord(20, DECK, 20, planet.word(6, DECK, 6));
  }
  return intervals;
}

type Intervals = ReturnType<typeof watchWeather>;

export function summariseWeather(intervals: Intervals) {
  const spells: { length: number; caught: number }[] = [];
  for (const [i, { rains, caught }] of intervals.entries()) {
    if (rains && !intervals[i - 1]?.rains) spells.push({ length: 0, caught: 0 });
    const spell = spells.at(-1);
    if (spell) Object.assign(spell, { length: spell.length + Number(rains), caught: spell.caught + caught });
  }
  /** Of the dry intervals after the pressure moved this way over 100 ticks, the share with rain in the next 150. */
  const rainAfter = (sign: number) =>
    mean(
      intervals.flatMap(({ rains, pressure }, i) =>
        i >= 2 && !rains && Math.sign(pressure - intervals[i - 2].pressure) === sign
          ? [Number(intervals.slice(i + 1, i + 4).some((next) => next.rains))]
          : [],
      ),
    );
  return {
    rainShare: mean(intervals.map(({ rains }) => Number(rains))),
    clearShare: mean(intervals.map(({ isClear }) => Number(isClear))),
    spellLength: mean(spells.map(({ length }) => length)),
    catches: spells.map(({ caught }) => caught),
    rainAfterFall: rainAfter(-1),
    rainAfterRise: rainAfter(1),
    lakeChange: Math.max(...intervals.map(({ lake }) => Math.abs(lake - 1))),
  };
}

export function expectTemperate(worlds: ReturnType<typeof summariseWeather>[]) {
  for (const world of worlds) {
    expect(world.rainShare).toBeGreaterThanOrEqual(0.05);
    expect(world.rainShare).toBeLessThanOrEqual(0.3);
    expect(world.clearShare).toBeGreaterThan(0.25);
    expect(world.spellLength).toBeGreaterThan(2);
    expect(world.rainAfterFall).toBeGreaterThan(2 * world.rainAfterRise);
    expect(world.lakeChange).toBeLessThanOrEqual(0.2);
  }
  expect(median(worlds.flatMap(({ catches }) => catches))).toBeGreaterThanOrEqual(16);
}
