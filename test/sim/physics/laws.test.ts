import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SCENES } from '../../../experiments/scenes/index.ts';
import { ALL, emptyPlanet, fill, range } from '../../../experiments/scenes/scene.ts';
import { digUTube } from '../../../experiments/scenes/water.ts';
import { temperatureOf, waterOf } from '../../../sim/block.ts';
import { type Laws, resolveLaws } from '../../../sim/laws.ts';
import { Planet } from '../../../sim/planet.ts';
import { blocksIn, spreadOf, tally, vapourIn, waterIn, wordsOf } from './measure.ts';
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

  test('with no sun, the temperatures of the blocks themselves keep their sum', () => {
    const planet = new Planet({ seed: 5, laws: { sun: false, weather: false } });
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

test('a settled, sealed scene with sun and vapour off changes no word in 1,000 ticks', () => {
  const planet = emptyPlanet({}, { sun: false, vapour: false });
  fill(planet, ALL, planet.height - 1, ALL, 'stone');
  digUTube(planet, 10, 4);
  fill(planet, ALL, 1, [10, 31], { material: 'dirt', amount: 3 });
  fill(planet, [12, 19], [6, 9], [16, 23], { material: 'water', celsius: 50 });
  fill(planet, 3, [8, 9], 20, 'sand');
  planet.tick(20_000);
  const settled = Buffer.from(wordsOf(planet).buffer);
  for (let i = 0; i < 10; i++) {
    planet.tick(100);
    expect(settled.equals(Buffer.from(wordsOf(planet).buffer))).toBe(true);
  }
});

describe('each switch turns off its own process and no other', () => {
  function watch(laws: Partial<Laws>): Record<string, boolean> {
    const planet = emptyPlanet({ seed: 1, laws });
    fill(planet, 2, 9, 2, 'sand');
    fill(planet, [8, 10], [1, 3], [8, 10], 'stone');
    fill(planet, 9, 1, 9, { material: 'stone', celsius: 80 });
    fill(planet, [20, 22], 10, 20, { material: 'air', amount: 8 });
    fill(planet, [20, 22], [1, 5], [4, 6], 'stone');
    fill(planet, 21, [1, 4], 5, 'water');
    fill(planet, ALL, 1, [28, 29], { material: 'stone', celsius: 20 });
    planet.tick(300);
    const pressures = blocksIn(planet, ALL, 30, ALL).map(({ pressure }) => pressure);
    return {
      flow: planet.get(2, 1, 2).material === 'sand',
      vapour: vapourIn(planet, ALL, [11, 63]) > 0,
      heat: planet.get(9, 1, 9).celsius < 80,
      pressure: planet.get(21, 1, 5).pressure === 4,
      sun: planet.get(5, 1, 28).celsius > 24,
      weather: spreadOf(laws.pressure === false ? range(ALL).map((x) => planet.weatherAt(x, x, 300)) : pressures) > 0,
    };
  }
  const ON = { flow: true, vapour: true, heat: true, pressure: true, sun: true, weather: true };

  test('all on', () => expect(watch({})).toEqual(ON));
  test.each(Object.keys(ON))('%s off', (name) => expect(watch({ [name]: false })).toEqual({ ...ON, [name]: false }));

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
])('%s is refused outside %d to %d', (name, min, max) => {
  for (const value of [min, max]) expect(resolveLaws({ [name]: value })).toMatchObject({ [name]: value });
  for (const value of [min - 1, max + 1, Number.NaN, '1']) {
    expect(() => new Planet({ laws: { [name]: value } })).toThrow(
      `laws.${name}: must be a number from ${min} to ${max}`,
    );
  }
});
