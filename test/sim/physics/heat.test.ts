/** The law `heatCapacity`: what moving water does with its heat, and how fast films, lakes and air trade theirs. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ALL, emptyPlanet, fill } from '../../../experiments/figures/scenes/scene.ts';
import { levelOf, materialOf, temperatureOf } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import type { Planet } from '../../../sim/planet.ts';
import { Random } from '../../../sim/random.ts';
import { blocksIn, mean, wordsOf } from './measure.ts';
import { anyScene, buildScene } from './random-scenes.ts';

/** Flow is then the only rule that can change a temperature. */
const ONLY_FLOW = { flow: true, pressure: true, heat: false, sun: false, vapour: false, heatCapacity: true };

const isWet = (word: number) => materialOf(word) === MATERIAL.water || materialOf(word) === MATERIAL.snow;
const isLava = (word: number) => materialOf(word) === MATERIAL.lava;
const withTemperature = (word: number, step: number) => ((word & 0x3ffffff) | (step << 26)) >>> 0;

/** Sums level times temperature step over all water and snow. */
const heatInWater = (planet: Planet) =>
  wordsOf(planet).reduce((heat, word) => heat + (isWet(word) ? levelOf(word) * temperatureOf(word) : 0), 0);

describe('flow', () => {
  test('keeps water, and lava, within the range of their own temperatures, whatever is around them', () => {
    const anyRange = fc.record({ least: fc.integer({ min: 0, max: 55 }), span: fc.integer({ min: 0, max: 8 }) });
    fc.assert(
      fc.property(anyScene, anyRange, anyRange, (scene, ofWater, ofLava) => {
        const planet = buildScene({ ...scene, laws: { ...scene.laws, ...ONLY_FLOW } }, { size: 1 });
        const random = new Random(BigInt(scene.seed), 'temperatures');
        const rangeOf = (word: number) => (isWet(word) ? ofWater : isLava(word) ? ofLava : undefined);
        for (const [cell, word] of wordsOf(planet).entries()) {
          const range = rangeOf(word);
          if (!range) continue;
          const step = range.least + random.int(range.span + 1);
          planet.setWord(cell & 15, cell >> 8, (cell >> 4) & 15, withTemperature(word, step));
        }
        for (let tick = 0; tick < 48; tick++) {
          planet.tick();
          const strays = wordsOf(planet).filter((word) => {
            const range = rangeOf(word);
            return range && (temperatureOf(word) < range.least || temperatureOf(word) > range.least + range.span);
          });
          expect(strays).toHaveLength(0);
        }
      }),
      { seed: 3, numRuns: 30, unbiased: true },
    );
  });

  test('mixes by amount, so that hot and cold water keep their heat on average', () => {
    const planet = emptyPlanet({ height: 16 }, ONLY_FLOW);
    fill(planet, [4, 11], [1, 6], [4, 11], { material: 'water', celsius: 80 });
    fill(planet, [18, 29], [3, 4], [16, 27], { material: 'water', level: 20, celsius: 4 });
    const before = heatInWater(planet);
    planet.tick(400);
    expect(Math.abs(heatInWater(planet) / before - 1)).toBeLessThan(0.003);
  });

  test('warms the soil that hot water soaks into, by its share', () => {
    const planet = emptyPlanet({ height: 16 }, ONLY_FLOW);
    fill(planet, ALL, 1, ALL, { material: 'dirt', temperature: 20 });
    fill(planet, ALL, 2, ALL, { material: 'water', level: 1, temperature: 40 });
    planet.tick(400);
    const steps = blocksIn(planet, ALL, 1, ALL).map(({ temperature }) => temperature);
    expect(mean(steps)).toBeCloseTo(20 + 20 / 65, 1);
  });
});

describe('conduction', () => {
  /** The mean temperature steps of the top of a sheet of water and of its bed, some ticks after it was laid at step 34. */
  function cool(levels: number, ticks: number, bed: string, airStep: number) {
    const planet = emptyPlanet({ height: 16 }, { sun: false, vapour: false, flow: false });
    const top = 4 + Math.ceil(levels / 64);
    fill(planet, ALL, [0, 15], ALL, { material: 'air', temperature: airStep });
    fill(planet, ALL, [0, 4], ALL, { material: bed, temperature: bed === 'air' ? airStep : 18 });
    fill(planet, ALL, [5, top], ALL, { material: 'water', level: Math.min(64, levels), temperature: 34 });
    const { heat } = planet.totals();
    planet.tick(ticks);
    expect(planet.totals().heat).toBe(heat);
    const [water, ground] = [top, 4].map((y) => blocksIn(planet, ALL, y, ALL).map(({ temperature }) => temperature));
    return { water: mean(water), ground: mean(ground) };
  }

  test('gives a film the temperature of its ground within 100 ticks, and hardly warms that ground', () => {
    const { water, ground } = cool(2, 100, 'stone', 18);
    expect(water).toBeLessThan(19.5);
    expect(ground).toBeLessThan(18.6);
  });

  test('leaves the top of a lake within a step of its own', () => {
    expect(cool(3 * 64, 100, 'stone', 18).water).toBeGreaterThan(33);
  });

  test.each([2, 64])('lets air at -32 C take under 1 step of 32 from %i levels of water', (levels) => {
    expect(cool(levels, 100, 'air', 2).water).toBeGreaterThan(33);
  });
});
