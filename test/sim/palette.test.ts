import { expect, test, vi } from 'vitest';
import { Memory } from '../../agents/scripted/memory.ts';
import { make } from '../../env/env.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { Planet } from '../../sim/planet.ts';

// Each planet here warns of every material that it adds.
vi.spyOn(console, 'warn').mockImplementation(() => {});

/** The most materials that the first release let a planet add. */
const ROOM = 185;

/** A planet that adds so many materials. Its land is all of the first, which has the lowest number. */
function adding(count: number, first = 'added') {
  const names = [first, ...Array.from({ length: count - 1 }, (_, i) => `spare_${i}`)];
  const sequence = names.map((Name) => ({ type: 'block', result_state: { Name } }));
  return { preset: 'pocket', surfaceRule: { type: 'sequence', sequence } } as const;
}

test('added materials may take the numbers of the marked ones and of `unknown`, and no more', () => {
  expect(new Planet(adding(ROOM)).palette.id('added')).toBe(MATERIAL.unknown);
  expect(() => new Planet(adding(ROOM + 1))).toThrow(`room for ${ROOM} new ones`);
  const planet = new Planet(adding(ROOM - 1));
  planet.set(0, 1, 0, { material: 'added' });
  expect(planet.get(0, 1, 0)).toMatchObject({ material: 'added', impurity: 'none' });
});

test.each(['flat', 'text'] as const)('%s shows a material alike whatever number it takes', (observation) => {
  const seen = (count: number) => make('FindWater-v0', { planet: adding(count), observation }).reset({ seed: 0 });
  expect(seen(ROOM).observation).toEqual(seen(1).observation);
});

test('what needs a material that gave way is refused', () => {
  expect(() => make('FindWater-v0', { planet: adding(ROOM), occlusion: true })).toThrow('add one material fewer');
  const crowded = new Planet(adding(ROOM - 6));
  crowded.setMaterialLaws({ loose: ['marked_green'] });
  expect(() => crowded.setMaterialLaws({ loose: ['marked_pink'] })).toThrow('the number of marked_pink');
  expect(crowded.materialLaws).toEqual({ loose: ['marked_green'] });
  const renamed = new Planet(adding(1, 'marked_pink'));
  expect(() => renamed.setMaterialLaws({ loose: ['marked_pink'] })).toThrow('the name or the number of marked_pink');
});

test.each([1, ROOM])("a scripted agent's map numbers %i added materials as the planet does", (count) => {
  const env = make('FindWater-v0', { planet: adding(count) });
  expect(new Memory(env.describe()).palette.materials).toEqual(env.planet.palette.materials);
});
