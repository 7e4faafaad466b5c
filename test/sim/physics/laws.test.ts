import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SCENES } from '../../../experiments/figures/scenes/index.ts';
import { ALL, emptyPlanet, fill, range } from '../../../experiments/figures/scenes/scene.ts';
import { digUTube } from '../../../experiments/figures/scenes/water.ts';
import type { BlockInput } from '../../../sim/blocks/readable.ts';
import { temperatureOf, waterOf } from '../../../sim/blocks/word.ts';
import type { Laws } from '../../../sim/laws.ts';
import { Planet } from '../../../sim/planet.ts';
import { digestOf, spreadOf, tally, vapourIn, waterIn, wordsOf } from './measure.ts';
import { anyScene, buildScene } from './random-scenes.ts';

const sumOver = (planet: Planet, of: (word: number) => number) =>
  wordsOf(planet).reduce((sum, word) => sum + of(word), 0);

describe('conservation', () => {
  test('a pocket world keeps its water over 100,000 ticks', () => {
    const planet = new Planet({ seed: 5 });
    const before = planet.totals();
    for (let i = 0; i < 20; i++) {
      planet.tick(5000);
      expect(planet.totals()).toEqual(before);
    }
    expect(sumOver(planet, waterOf)).toBe(before.water);
  });

  test('with no sun and equal heat capacities, the temperatures of the blocks themselves keep their sum', () => {
    const planet = new Planet({ seed: 5, laws: { sun: false, weather: false, heatCapacity: false } });
    fill(planet, [4, 9], [38, 40], [4, 9], { material: 'water', celsius: 70 });
    const before = sumOver(planet, temperatureOf);
    planet.tick(10_000);
    expect(sumOver(planet, temperatureOf)).toBe(before);
    expect(planet.totals().heat).toBe(before);
  });

  test('the totals are read from the blocks', () => {
    const planet = emptyPlanet();
    planet.set(1, 1, 1, { material: 'water', level: 10, amount: 3 });
    planet.set(2, 1, 1, { material: 'dirt', amount: 5 });
    expect(planet.totals().water).toBe(10 * 4 + 3 + 5 * 4);
  });

  test('random scenes keep their totals, and no field overflows', () => {
    fc.assert(
      fc.property(anyScene, (scene) => {
        const planet = buildScene(scene, { size: [1, 2] });
        const before = planet.totals();
        planet.tick(1500);
        expect(planet.totals()).toEqual(before);
        const cells = planet.width * planet.height * planet.depth;
        const fields = new Uint8Array(6 * cells);
        planet.readFields(0, 0, 0, planet.width, planet.height, planet.depth, fields);
        for (const [field, limit] of [254, 64, 15, 15, 63, 63].entries()) {
          expect(fields.subarray(field * cells, (field + 1) * cells).every((value) => value <= limit)).toBe(true);
        }
      }),
      { seed: 2, numRuns: 25, unbiased: true },
    );
  });

  test.each(SCENES.map((scene) => [scene.name, scene] as const))('%s keeps its totals', (_name, scene) => {
    const planet = scene.build();
    for (const end of scene.moments) {
      while (planet.time < Math.min(end, 1500)) {
        scene.intervene?.(planet);
        const before = planet.totals();
        planet.tick(8 * Math.ceil(planet.time / 32) || 8);
        expect(planet.totals()).toEqual(before);
      }
    }
  });
});

// Air that holds little heat takes far longer to even out the blocks round it, and changes until it has.
test.each([
  [true, 24],
  [false, 50],
])('a settled, sealed scene with sun and vapour off changes no word, with heatCapacity %s', (heatCapacity, celsius) => {
  const planet = emptyPlanet({}, { sun: false, vapour: false, heatCapacity });
  fill(planet, ALL, planet.height - 1, ALL, 'stone');
  digUTube(planet, 10, 4);
  fill(planet, ALL, 1, [10, 31], { material: 'dirt', amount: 3 });
  fill(planet, [12, 19], [6, 9], [16, 23], { material: 'water', celsius });
  fill(planet, 3, [8, 9], 20, 'sand');
  planet.tick(20_000);
  const settled = Buffer.from(wordsOf(planet).buffer);
  for (let i = 0; i < 10; i++) {
    planet.tick(100);
    expect(settled.equals(Buffer.from(wordsOf(planet).buffer))).toBe(true);
  }
});

/** A world with a corner for every process. The air is dry but for two patches, so no rain upsets the others. */
function workshop(laws: Partial<Laws>): Planet {
  const planet = emptyPlanet({ seed: 1, laws });
  const cup = (x: number, z: number, block: BlockInput, wall = 'glass') => {
    fill(planet, [x - 1, x + 1], [1, 2], [z - 1, z + 1], { material: wall, celsius: block.celsius ?? 20 });
    fill(planet, x, 2, z, block);
  };
  fill(planet, 2, 9, 2, 'sand');
  fill(planet, 6, 1, 2, 'water');
  cup(14, 2, { material: 'water', celsius: 20 }, 'coarse_dirt');
  cup(18, 2, { material: 'water', celsius: 1200 });
  // Shade from above the clouds keeps the sky from cooling it before it has boiled.
  fill(planet, 18, 50, 2, 'stone');
  for (const [z, celsius] of [
    [2, -16],
    [7, 8],
  ]) {
    cup(22, z, { material: 'water', celsius });
    fill(planet, [21, 23], [3, 4], [z - 1, z + 1], { material: 'oak_planks', celsius });
  }
  cup(26, 2, { material: 'ice', celsius: 80 });
  cup(30, 2, { material: 'lava', celsius: 600 });
  fill(planet, [1, 3], [1, 4], [8, 10], 'stone');
  fill(planet, 2, 2, 9, 'lava');
  fill(planet, 2, 3, 9, 'water');
  fill(planet, [8, 10], [1, 3], [8, 10], 'stone');
  fill(planet, 9, 1, 9, { material: 'stone', celsius: 80 });
  digUTube(planet, 14, 14);
  fill(planet, [1, 12], 1, [19, 25], 'stone');
  fill(planet, [2, 11], 2, [20, 24], { material: 'coarse_dirt', amount: 12, celsius: 20 });
  fill(planet, [2, 11], 3, [20, 21], 'wheat_seedling');
  fill(planet, [20, 22], 10, 20, { material: 'air', amount: 8 });
  fill(planet, [27, 29], [1, 6], [19, 21], 'stone');
  fill(planet, 28, [2, 5], 20, { material: 'air', amount: 15 });
  fill(planet, ALL, 1, [28, 29], { material: 'stone', celsius: 20 });
  planet.tick(300);
  return planet;
}

describe('each switch turns off its own processes and no other', () => {
  /** The switches that docs/physics.md names for each process, and the sign that it ran. */
  const PROCESSES: Record<string, [(keyof Laws)[], (planet: Planet) => boolean]> = {
    falling: [['flow'], (planet) => planet.get(2, 1, 2).material === 'sand'],
    spreading: [['flow'], (planet) => waterIn(planet, [7, 9], 1, [0, 4]) > 0],
    seepage: [['flow'], (planet) => planet.get(14, 1, 2).amount > 0],
    levelling: [['flow', 'pressure'], (planet) => waterIn(planet, 24, [4, 15], 14) > 0],
    pressure: [['pressure'], (planet) => planet.get(9, 1, 9).pressure === 2],
    evaporation: [['vapour'], (planet) => tally(planet, 'coarse_dirt', [2, 11], 2, [20, 24]).amount < 50 * 12],
    boiling: [['vapour'], (planet) => waterIn(planet, 18, 2, 2) < 48],
    rising: [['vapour'], (planet) => vapourIn(planet, ALL, [20, 63]) > 0],
    rain: [['vapour'], (planet) => waterIn(planet, 28, [2, 5], 20) > 0],
    conduction: [['heat'], (planet) => planet.get(9, 1, 9).celsius < 80],
    freezing: [['heat'], (planet) => planet.get(22, 2, 2).material === 'ice'],
    melting: [['heat'], (planet) => planet.get(26, 2, 2).material !== 'ice'],
    sources: [['heat'], (planet) => planet.get(30, 2, 2).celsius > 600],
    quenching: [['heat'], (planet) => planet.get(2, 2, 9).material === 'obsidian'],
    sunshine: [['sun'], (planet) => planet.get(5, 1, 28).celsius > 24],
    growth: [['sun'], (planet) => tally(planet, 'wheat').cells > 0],
    weather: [['weather'], (planet) => range(ALL).some((x) => planet.weatherAt(x, x, planet.time) !== 0)],
    barometer: [['weather', 'pressure'], (planet) => spreadOf(range(ALL).map((x) => planet.pressureAt(x, 30, x))) > 0],
  };

  test.each(['none', 'flow', 'vapour', 'heat', 'pressure', 'sun', 'weather'])('with %s off', (name) => {
    const planet = workshop(name === 'none' ? {} : { [name]: false });
    const processes = Object.entries(PROCESSES);
    expect(processes.filter(([, [, ran]]) => !ran(planet)).map(([process]) => process)).toEqual(
      processes.filter(([, [needs]]) => needs.includes(name as keyof Laws)).map(([process]) => process),
    );
  });

  test('without pressure, water spreads but does not rise in a U-tube', () => {
    const planet = emptyPlanet({}, { pressure: false, vapour: false });
    digUTube(planet, 10, 16);
    fill(planet, 2, 1, 2, 'water');
    planet.tick(400);
    expect(waterIn(planet, 20, [2, 15], 16)).toBe(2 * 64);
    expect(tally(planet, 'water', [0, 8]).cells).toBeGreaterThan(9);
  });

  test('a law that is turned on wakes what was waiting for it', () => {
    const planet = emptyPlanet({}, { flow: false });
    fill(planet, 2, 9, 2, 'sand');
    planet.tick(50);
    planet.setLaws({ flow: true });
    planet.tick(8);
    expect(planet.get(2, 1, 2).material).toBe('sand');
  });
});

test.each([
  ['dayLength', 64, 1_000_000],
  ['sunStrength', 0, 4],
  ['flowRate', 0.1, 4],
  ['seepage', 0, 2],
  ['conductivity', 0, 2],
  ['evaporation', 0, 8],
  ['wind', 0, 1.5],
  ['growth', 0, 8],
  ['freezingPoint', -20, 20],
  ['boilingPoint', 50, 200],
  ['warmth', -40, 40],
])('%s matters from %d to %d, and is refused outside', (name, min, max) => {
  const [least, standard, most] = [{ [name]: min }, {}, { [name]: max }].map((laws) => digestOf(workshop(laws)));
  expect(new Set([least, standard, most]).size).toBe(3);
  for (const value of [min - 1, max + 1, Number.NaN, '1']) {
    expect(() => new Planet({ laws: { [name]: value } })).toThrow(
      `laws.${name}: must be a ${name === 'dayLength' ? 'whole ' : ''}number from ${min} to ${max}`,
    );
  }
});
