import { beforeAll, describe, expect, test, vi } from 'vitest';
import { MATERIAL } from '../../../../sim/materials.ts';
import {
  buildChunk,
  COLUMNS,
  hasSamples,
  painterFor,
  range,
  readSample,
  sampleRuleFiles,
  vanillaNoises,
} from './fixtures.ts';

if (!hasSamples) console.warn('Skipping the real surface rule files: ../shared/samples/surface-rules is absent.');

const MODDED = 'clifftree/surface_rule/clifftree.json';
const land = buildChunk(() => [['stone', 90]]);
const coast = buildChunk((column) => [
  ['stone', 30 + (column >> 2)],
  ['water', 33 - (column >> 2)],
]);

describe.skipIf(!hasSamples)('real files', () => {
  beforeAll(() => {
    vi.spyOn(console, 'warn').mockImplementation(() => {});
  });

  test.each(sampleRuleFiles().filter((path) => path !== MODDED))('%s paints the rock and only the rock', (path) => {
    const { blocks } = painterFor(readSample(path), { biomes: ['plains', 'desert', 'badlands'] })(coast);
    const changed = coast.filter((material, cell) => blocks[cell] !== material);
    expect(new Set(changed)).toEqual(new Set([MATERIAL.stone]));
  });

  test("a file with a mod's types is refused by name", () => {
    expect(() => painterFor(readSample(MODDED))).toThrow(/\.type: unknown \w+ type "lithostitched:\w+"/);
  });

  describe.each(['vanilla-1.18.2', 'vanilla-1.21.1', 'retroterrain'])('the overworld of %s', (folder) => {
    const paint = (biomes: string[], chunk: Uint8Array) => {
      const painter = painterFor(readSample(`${folder}/noise_settings/overworld.json`), {
        biomes,
        noises: vanillaNoises(),
      });
      return range(0, 9).map((i) => painter(chunk, i * 20, i * 7));
    };
    const materialsIn = (biome: string, heights: number[]) =>
      new Set(paint([biome], land).flatMap(({ at }) => heights.flatMap((y) => COLUMNS.map((column) => at(column, y)))));

    test('has grass on plains, sand in deserts and bedrock below', () => {
      expect(materialsIn('plains', [89])).toEqual(new Set(['grass_block']));
      expect(materialsIn('desert', [89])).toEqual(new Set(['sand']));
      expect(materialsIn('desert', range(84, 88))).toContain('sandstone');
      expect(materialsIn('plains', [0])).toEqual(new Set(['bedrock']));
    });

    test('has bands in badlands', () => {
      const slope = buildChunk((column) => [['stone', 80 + (column >> 2)]]);
      const tops = paint(['badlands'], slope).flatMap(({ at }) =>
        COLUMNS.map((column) => at(column, 78 + (column >> 2))),
      );
      expect(new Set(tops.filter((name) => name.endsWith('terracotta'))).size).toBeGreaterThanOrEqual(5);
    });

    test('has no grass under the sea', () => {
      const grass = paint(['plains', 'ocean', 'forest'], coast).flatMap(({ heightsOf }) =>
        COLUMNS.flatMap((column) => heightsOf('grass_block', column)),
      );
      expect(Math.min(...grass)).toBe(62);
    });
  });
});
