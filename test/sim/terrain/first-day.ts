/** Runs a new world for a day, with every law on, and checks that it stays as it was made. */
import { expect } from 'vitest';
import { levelOf, materialOf } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { Planet } from '../../../sim/planet.ts';

const { air, water, snow, lava, ice } = MATERIAL;
/** Levels of new water in one cell: a drink. Less is rain on its way to the soil. */
const PUDDLE = 16;
/** Levels that a surface may lose in a day. A pond in the desert evaporates about 6. */
const EVAPORATION = 10;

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

  /** The levels of these materials at first, and how many of them have left their cells. */
  const change = (...materials: number[]): { had: number; lost: number } => {
    const levels = (word: number): number => (materials.includes(materialOf(word)) ? levelOf(word) : 0);
    let [had, lost] = [0, 0];
    for (let cell = 0; cell < before.length; cell++) {
      if (levelOf(before[cell]) === 0) continue;
      had += levels(before[cell]);
      lost += Math.max(0, levels(before[cell]) - levels(after[cell]));
    }
    return { had, lost };
  };
  const kept = (material: number): number => {
    const { had, lost } = change(material);
    return had === 0 ? 1 : 1 - lost / had;
  };
  const surface = before.filter(
    (word, cell) => [water, ice].includes(materialOf(word)) && materialOf(before[cell + side * side]) === air,
  ).length;
  const isPuddle = (word: number, cell: number): boolean =>
    materialOf(word) === water && levelOf(word) >= PUDDLE && materialOf(before[cell]) === air;

  const where = `${preset}, seed ${seed}, chunk ${chunkX} ${chunkZ}`;
  expect(
    after.some((word, cell) => word !== before[cell]),
    `any change in ${where}`,
  ).toBe(true);
  expect(change(water, ice).lost, `seas of ${where}`).toBeLessThanOrEqual(EVAPORATION * surface);
  expect(kept(ice), `ice of ${where}`).toBeGreaterThan(0.9);
  expect(kept(snow), `snow of ${where}`).toBeGreaterThan(0.9);
  expect(kept(lava), `lava of ${where}`).toBe(1);
  expect(after.filter(isPuddle).length, `flooded cells of ${where}`).toBeLessThan((side * side) / 100);
}
