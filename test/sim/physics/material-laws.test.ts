import fc from 'fast-check';
import { expect, test } from 'vitest';
import { make } from '../../../env/env.ts';
import { puzzleId } from '../../../env/puzzles/id.ts';
import type { Puzzle } from '../../../env/puzzles/puzzle.ts';
import { resolveLaws } from '../../../sim/laws.ts';
import type { MaterialLaws } from '../../../sim/material-laws.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { Palette } from '../../../sim/palette.ts';
import { Planet } from '../../../sim/planet.ts';
import { anyScene, compareWithReference } from './random-scenes.ts';

const MARK = 'marked_orange';

test('the kernels give the words of the reference under laws of materials', () => {
  const materialLaws = {
    porous: ['marked_orange', 'marked_purple'],
    loose: ['marked_purple', 'marked_white', 'marked_pink'],
    insulates: ['marked_black', 'marked_pink'],
    melts: ['marked_green', 'marked_pink'],
  };
  fc.assert(
    fc.property(anyScene, fc.boolean(), (scene, isUsual) =>
      compareWithReference({ ...scene, laws: isUsual ? resolveLaws() : scene.laws, materialLaws }, { size: 1 }, 48),
    ),
    { seed: 3, numRuns: 4, unbiased: true, endOnFailure: true },
  );
});

/** A marked block over a hole, with hot water on it. The laws are set last, so they must reach blocks that are live. */
function after(ticks: number, materialLaws: MaterialLaws): Planet {
  const planet = new Planet({ preset: 'void', size: 1, height: 16, laws: { vapour: false, sun: false } });
  for (let cell = 0; cell < 36; cell++)
    planet.set(cell % 3, 1 + Math.floor(cell / 9), Math.floor(cell / 3) % 3, { material: 'glass' });
  planet.set(1, 2, 1, { material: 'air' });
  planet.set(1, 3, 1, { material: MARK, celsius: 24 });
  planet.set(1, 4, 1, { material: 'water', celsius: 90 });
  planet.tick(1);
  const [word, { water }] = [planet.word(1, 3, 1), planet.totals()];
  planet.setMaterialLaws(materialLaws);
  expect(planet.word(1, 3, 1)).toBe(word);
  planet.tick(ticks);
  expect(planet.totals().water).toBe(water);
  return planet;
}

test('each trait does what it says, and keeps the water', () => {
  const plain = after(96, {}).get(1, 3, 1);
  expect(plain).toMatchObject({ material: MARK, amount: 0 });
  expect(after(96, { porous: [MARK] }).get(1, 3, 1).amount).toBeGreaterThan(7);
  expect(after(2, { loose: [MARK] }).get(1, 2, 1).material).toBe(MARK);
  expect(after(96, { insulates: [MARK] }).get(1, 3, 1).celsius).toBeLessThan(plain.celsius);
  expect(after(96, { melts: [MARK] }).get(1, 2, 1).material).toBe('water');
});

test('the laws have one form, and those that make no sense are refused', () => {
  const planet = after(0, { melts: [], loose: ['marked_pink', MARK, MARK] });
  expect(planet.materialLaws).toEqual({ loose: [MARK, 'marked_pink'] });
  expect(() => planet.setMaterialLaws({ loose: ['stone'] })).toThrow(/loose\[0\]: expected a list of marked materials/);
  expect(() => planet.setMaterialLaws({ porous: [MARK], melts: [MARK] })).toThrow(/cannot be porous and melt/);
  expect(() => planet.setMaterialLaws({ sinks: [MARK] } as MaterialLaws)).toThrow(/sinks/);
  expect(planet.materialLaws).toEqual({ loose: [MARK, 'marked_pink'] });
});

test('a data file that names a marked material gets a rock of its own, as it did before there were any', () => {
  const palette = new Palette([MARK]);
  expect(palette.id(MARK)).not.toBe(MATERIAL[MARK]);
  expect(palette.get(palette.id(MARK)).kind).toBe('rock');
});

/** A marked block hangs over a pit. */
const PIT: Puzzle = {
  version: 1,
  columns: { '.': { top: 8 }, o: { top: 5 } },
  rows: ['.o'],
  blocks: [{ from: [1, 9, 0], to: [1, 9, 0], material: MARK }],
  regions: { pit: { from: [1, 6, 0], to: [1, 6, 0] } },
  start: { at: [0, 9, 0], facing: 'north' },
  goal: { region: 'pit', measure: 'count', material: MARK, atLeast: 1 },
  maxSteps: 5,
};
const LOOSE = { loose: [MARK] };

test('an episode and a puzzle may each have them, and states carry them', () => {
  const [env, other] = [make('Puzzle-v0', { puzzle: PIT }), make('Puzzle-v0', { puzzle: PIT })];
  const waitingWins = (options: object): boolean => {
    env.reset({ seed: 0, options: { ...options } });
    env.step(0);
    const outcomes = [env.snapshot(), env.save()].map((state) => {
      other.reset({ seed: 1 });
      other.restore(state);
      expect(other.hash()).toBe(env.hash());
      other.step(0);
      return other.step(0).info.is_success;
    });
    expect(outcomes[0]).toBe(outcomes[1]);
    return outcomes[0];
  };
  expect(waitingWins({ materialLaws: LOOSE })).toBe(true);
  expect(waitingWins({})).toBe(false);
  expect(waitingWins({ puzzle: { ...PIT, materialLaws: LOOSE } })).toBe(true);
  expect(waitingWins({ puzzle: { ...PIT, materialLaws: {} }, materialLaws: LOOSE })).toBe(false);
});

test("they count in a puzzle's id, unless there are none", () => {
  const ids = [undefined, {}, LOOSE, { porous: [MARK] }, { loose: ['marked_pink'] }].map((materialLaws) =>
    puzzleId({ ...PIT, materialLaws }),
  );
  expect(ids[1]).toBe(ids[0]);
  expect(new Set(ids).size).toBe(4);
});
