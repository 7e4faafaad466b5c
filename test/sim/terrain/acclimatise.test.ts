import { expect, test } from 'vitest';
import { LAYER_CELLS, levelOf, materialOf, pressureOf } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { airPressure } from '../../../sim/physics/equilibrium.ts';
import { Planet } from '../../../sim/planet.ts';

const { air, water, snow, ice } = MATERIAL;
/** A chunk of snowy beach with shallows, on seed 1 of earth. */
const [coastX, coastZ] = [832, 144];

function chunkAt(planet: Planet, x: number, z: number): Uint32Array {
  const words = new Uint32Array(LAYER_CELLS * planet.height);
  planet.readWords(x, 0, z, 16, planet.height, 16, words);
  return words;
}

/** The share of a chunk's water, snow and ice that is in another phase a day later. */
function changeInADay(planet: Planet, x: number, z: number): number {
  planet.focus([[x + 8, z + 8]]);
  const before = chunkAt(planet, x, z);
  planet.tick(planet.laws.dayLength);
  const after = chunkAt(planet, x, z);
  let [had, changed] = [0, 0];
  for (const [cell, word] of before.entries()) {
    if (![water, snow, ice].includes(materialOf(word))) continue;
    had += levelOf(word);
    if (materialOf(after[cell]) !== materialOf(word)) changed += levelOf(word);
  }
  return changed / had;
}

test.each([true, false])('a snowy beach starts at rest only if acclimatised: %s', (acclimatised) => {
  const planet = new Planet({ preset: 'earth', seed: 1, laws: { acclimatised } });
  expect(changeInADay(planet, coastX, coastZ) < 0.02).toBe(acclimatised);
});

test.each([{ warmth: -40 }, { warmth: -26 }, { warmth: -12 }, { warmth: -8, freezingPoint: 20 }])(
  'a pocket world starts at rest with %o',
  (laws) => {
    expect(changeInADay(new Planet({ seed: 2, size: 1, laws }), 0, 0)).toBeLessThan(0.02);
  },
);

test('leaving the open sky alone under the usual laws changes no word', () => {
  const [usual, thorough] = [0, 1e-9].map((warmth) => new Planet({ preset: 'earth', seed: 1, laws: { warmth } }));
  for (let x = 0; x < 4096; x += 512) expect(chunkAt(usual, x, 0).join()).toBe(chunkAt(thorough, x, 0).join());
});

test('air that takes the place of snow has the pressure of its own height', () => {
  const [cold, warm] = [0, 40].map((warmth) => new Planet({ preset: 'earth', seed: 1, laws: { warmth } }));
  const errors: number[] = [];
  for (let x = 0; x < 4096; x += 256) {
    const before = chunkAt(cold, x, 0);
    for (const [cell, word] of chunkAt(warm, x, 0).entries()) {
      if (materialOf(before[cell]) !== snow || materialOf(word) !== air) continue;
      errors.push(pressureOf(word) - airPressure(Math.floor(cell / LAYER_CELLS)));
    }
  }
  expect(new Set(errors)).toEqual(new Set([0]));
});
