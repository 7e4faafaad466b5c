import { describe, expect, test } from 'vitest';
import { hotSpring, POUR, quench } from '../../../experiments/figures/scenes/lava.ts';
import { ALL, emptyPlanet, fill, runUntil } from '../../../experiments/figures/scenes/scene.ts';
import { blocksIn, mean, SEEDS, tally, vapourIn, waterIn } from './measure.ts';

describe.each(SEEDS)('with seed %i', (seed) => {
  test('lava under snow makes a bare patch and a warm, steaming pool in 600 ticks', () => {
    const planet = hotSpring.build({ seed });
    planet.tick(600);
    const pool = blocksIn(planet, [15, 17], 4, [15, 17]);
    expect(pool.map(({ material }) => material)).toEqual(new Array(9).fill('water'));
    expect(mean(pool.map(({ celsius }) => celsius))).toBeGreaterThan(20);
    expect(32 * 32 - 9 - tally(planet, 'snow', ALL, 5).cells).toBeGreaterThanOrEqual(12);
    expect(vapourIn(planet, ALL, [5, 63])).toBeGreaterThan(20);
    for (const far of [4, 28]) expect(tally(planet, 'snow', far, 5).levels).toBeGreaterThanOrEqual(32 * 16);
  });

  test('lava creeps, and water on it leaves rock and vapour', () => {
    const planet = quench.build({ seed });
    runUntil(quench, planet, 40);
    expect(tally(planet, 'lava', 19).cells).toBeGreaterThan(0);
    expect(tally(planet, 'lava', 23).cells).toBe(0);
    runUntil(quench, planet, POUR + 1);
    const [lava, poured] = [tally(planet, 'lava').cells, waterIn(planet)];
    runUntil(quench, planet, POUR + 200);
    expect(tally(planet, 'lava').cells).toBeLessThan(lava / 2);
    expect(tally(planet, 'obsidian').cells + tally(planet, 'basalt').cells).toBeGreaterThan(49);
    expect(waterIn(planet)).toBeLessThan(0.8 * poured);
    expect(vapourIn(planet)).toBeGreaterThan(0.2 * 4 * poured);
  });

  test('water in a hollow over lava boils away to the last level, and leaves obsidian', () => {
    const planet = emptyPlanet({ seed });
    fill(planet, [10, 20], [1, 5], [10, 20], 'stone');
    fill(planet, [11, 19], [1, 2], [11, 19], 'lava');
    fill(planet, 15, [4, 5], 15, 'air');
    fill(planet, 15, 3, 15, { material: 'water', level: 16, celsius: 20 });
    planet.tick(300);
    expect([waterIn(planet), vapourIn(planet), planet.get(15, 2, 15).material]).toEqual([0, 4 * 16, 'obsidian']);
  });
});
