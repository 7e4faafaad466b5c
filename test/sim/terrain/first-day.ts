/** Runs a new world for a day, with every law on, and checks that it stays as it was made. */
import { expect } from 'vitest';
import { levelOf, materialOf } from '../../../sim/block.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { Planet } from '../../../sim/planet.ts';

const { air, water, snow, lava, ice } = MATERIAL;
/** Levels of new water in one cell: a drink. Less is rain on its way to the soil. */
const PUDDLE = 16;

export function checkFirstDay(preset: 'earth' | 'pocket' | 'nether', seed: number, chunkX = 1, chunkZ = 1): void {
  const planet = new Planet({ preset, seed });
  planet.focus([[chunkX * 16 + 8, chunkZ * 16 + 8]]);
  const side = Math.min(planet.width, 48);
  const read = (): Uint32Array => {
    const words = new Uint32Array(side * side * planet.height);
    planet.readWords(chunkX * 16 - 16, 0, chunkZ * 16 - 16, side, planet.height, side, words);
    return words;
  };
  const before = read();
  planet.tick(planet.laws.dayLength);
  const after = read();

  /** The share of what lay in cells of these materials that is still in them. */
  const kept = (...materials: number[]): number => {
    const levels = (word: number): number => (materials.includes(materialOf(word)) ? levelOf(word) : 0);
    let [had, has] = [0, 0];
    for (let cell = 0; cell < before.length; cell++) {
      if (levelOf(before[cell]) === 0) continue;
      had += levels(before[cell]);
      has += Math.min(levels(before[cell]), levels(after[cell]));
    }
    return had === 0 ? 1 : has / had;
  };
  const isPuddle = (word: number, cell: number): boolean =>
    materialOf(word) === water && levelOf(word) >= PUDDLE && materialOf(before[cell]) === air;

  const where = `${preset}, seed ${seed}, chunk ${chunkX} ${chunkZ}`;
  expect(
    after.some((word, cell) => word !== before[cell]),
    `any change in ${where}`,
  ).toBe(true);
  expect(kept(water, ice), `seas of ${where}`).toBeGreaterThan(0.95);
  expect(kept(ice), `ice of ${where}`).toBeGreaterThan(0.9);
  expect(kept(snow), `snow of ${where}`).toBeGreaterThan(0.9);
  expect(kept(lava), `lava of ${where}`).toBe(1);
  expect(after.filter(isPuddle).length, `flooded cells of ${where}`).toBeLessThan((side * side) / 100);
}
