import { describe, expect, test, vi } from 'vitest';
import { loadMap } from '../../../env/node/map-files.ts';
import type { Planet } from '../../../sim/planet.ts';
import { raiseMap } from '../../../sim/rpg-maker/raise.ts';
import { SHADOW_LAYER } from '../../../sim/rpg-maker/rpg-map.ts';
import { draw, SAMPLES, TILESETS } from './drawings.ts';

vi.spyOn(console, 'warn').mockImplementation(() => {});

const GROUND = 4;
const raised = (rows: string[], fields?: object, legend?: object): Planet =>
  raiseMap({ map: draw(rows, fields), tilesets: TILESETS, legend });

function wordsOf(planet: Planet): Uint32Array {
  const words = new Uint32Array(planet.width * planet.depth * planet.height);
  planet.readWords(0, 0, 0, planet.width, planet.height, planet.depth, words);
  return words;
}

test.each(SAMPLES)('$file keeps its water for 1,000 ticks, or has no ground', ({ file, path }) => {
  if (file.includes('Map035')) return expect(() => raiseMap(loadMap(path))).toThrow('no ground to stand on');
  const planet = raiseMap(loadMap(path));
  planet.focus([[8, 8]]);
  const [{ water }, hash] = [planet.totals(), planet.hash()];
  planet.tick(1000);
  expect(planet.hash()).not.toBe(hash);
  expect(planet.totals().water).toBe(water);
});

test.each(['courtyard', 'sluice'])('%s is raised at rest', (map) => {
  const planet = raiseMap({ map }, { laws: { sun: false, vapour: false, weather: false } });
  const words = wordsOf(planet);
  planet.tick(200);
  expect(wordsOf(planet).filter((word, cell) => word !== words[cell])).toHaveLength(0);
});

test("the options of a preset's terrain are refused", () => {
  expect(() => raiseMap({ map: 'sluice' }, { preset: 'earth' } as object)).toThrow('"preset"');
});

describe('edges', () => {
  test.each([
    [0, 16, 16],
    [1, 16, 48],
    [2, 80, 16],
    [3, 80, 48],
  ])('scrollType %i makes 5 x 3 tiles a planet of %i x %i', (scrollType, width, depth) => {
    const planet = raised(['~....', '.....', '.....'], { scrollType });
    expect([planet.width, planet.depth]).toEqual([width, depth]);
    expect(planet.get(-5, GROUND, 0).material).toBe(scrollType >= 2 ? 'water' : 'bedrock');
    expect(planet.get(0, GROUND, -3).material).toBe(scrollType % 2 === 1 ? 'water' : 'bedrock');
  });

  test('a side that fills its chunks still gets a wall, up to the ceiling', () => {
    const planet = raised(['.'.repeat(16)]);
    expect([planet.width, planet.get(16, planet.height - 1, 0).material]).toEqual([32, 'barrier']);
  });

  test('the longest repeat fits', () => {
    const planet = raised([`~${'.'.repeat(254)}`], { scrollType: 2 });
    expect([planet.width, planet.get(15 * 255, GROUND, 0).material]).toEqual([4080, 'water']);
  });
});

describe('the physics takes hold', () => {
  test('water drawn above its banks runs off', () => {
    const planet = raised(['~...'], {}, { classes: { water: { height: 2 }, ground: { material: 'stone' } } });
    planet.tick(40);
    expect(planet.get(3, GROUND + 1, 0).material).toBe('water');
  });

  test('a damage floor heats the air on it', () => {
    const planet = raised(new Array(3).fill('!!!.....'));
    planet.tick(200);
    expect(planet.get(1, GROUND + 1, 1).celsius).toBeGreaterThan(planet.get(7, GROUND + 1, 1).celsius + 10);
  });

  test('shaded ground is cooler at noon', () => {
    const map = draw(new Array(6).fill('......'));
    (map.data as number[]).fill(15, SHADOW_LAYER * 36, SHADOW_LAYER * 36 + 18);
    const planet = raiseMap({ map }, { laws: { weather: false } });
    planet.tick(300);
    expect(planet.get(2, GROUND, 0).celsius).toBeLessThan(planet.get(2, GROUND, 5).celsius);
  });

  test("a region's temperature lasts", () => {
    const planet = raised(new Array(5).fill('11111.....'), {}, { regions: { 1: { celsius: -10 } } });
    planet.tick(1200);
    expect([planet.get(2, GROUND, 2).celsius < 0, planet.get(9, GROUND, 2).celsius > 10]).toEqual([true, true]);
  });
});
