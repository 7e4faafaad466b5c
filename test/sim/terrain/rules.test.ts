/** Surface rules on whole generated planets. */

import { describe, expect, test } from 'vitest';
import { MATERIAL } from '../../../sim/materials.ts';
import { createTerrain } from '../../../sim/terrain/index.ts';
import { sized } from '../sizes.ts';
import { findChunks, Region, type World, world } from './region.ts';
import {
  block,
  gradient,
  hasSamples,
  readSample,
  sequence,
  stoneDepth,
  vanillaNoises,
  when,
} from './surface/fixtures.ts';

const ores = { version: 1, ores: [] };
const quiet = (): void => {};

test('a rule of turf over soil gives every column of a pocket world one grass block over two of dirt', () => {
  const surfaceRule = sequence(when(stoneDepth(0), block('grass_block')), when(stoneDepth(2), block('dirt')));
  const pocket = world({ surfaceRule, ores }, 4);
  const region = new Region(pocket, 0, 0, 2);
  for (const [x, z] of region.columns()) {
    const layers = [0, 1, 2, 3].map((depth) => region.name(x, pocket.ground(x, z).y - depth, z));
    expect(layers.join()).toBe('grass_block,dirt,dirt,stone');
  }
});

test('a gradient from 54 to 60 takes its share of the rock at each height of earth', () => {
  const earth = world({ preset: 'earth', surfaceRule: when(gradient(54, 60), block('deepslate')), ores }, 4);
  const regions = findChunks(earth, 24, ({ y }) => y > 66).map(([x, z]) => new Region(earth, x, z, 1));
  for (let y = 53; y <= 61; y++) {
    const layer = regions.flatMap((region) => region.columns().map(([x, z]) => region.material(x, y, z)));
    const count = (wanted: number): number => layer.filter((material) => material === wanted).length;
    const share = count(MATERIAL.deepslate) / (count(MATERIAL.deepslate) + count(MATERIAL.stone));
    if (y <= 54 || y >= 60) expect(share).toBe(Number(y <= 54));
    else expect(Math.abs(share - (60 - y) / 6)).toBeLessThan(0.025);
  }
});

test('blocks that a rule adds join the palette, with one warning', () => {
  const warnings: string[] = [];
  const surfaceRule = when(stoneDepth(0), block('moss_block'));
  const pocket = world({ surfaceRule, onWarning: (message) => warnings.push(message) }, 4);
  expect(new Region(pocket, 0, 0, 1).name(3, pocket.ground(3, 3).y, 3)).toBe('moss_block');
  expect(warnings).toEqual([expect.stringContaining('moss_block')]);
});

test('a misspelt ore is warned of, and the ores of the presets are not', () => {
  const warnings: string[] = [];
  const onWarning = (message: string) => warnings.push(message);
  for (const preset of ['earth', 'pocket', 'nether'] as const) world({ preset, onWarning }, 0);
  const row = { block: 'iron_oer', size: 9, count: 1, height: { type: 'uniform', min: 0, max: 9 } };
  world({ ores: { ores: [row] }, onWarning }, 0);
  expect(warnings).toEqual(['ores: unknown blocks become new solid materials: iron_oer']);
});

describe.skipIf(!hasSamples)("the game's overworld rule on earth", () => {
  const overworld = (): World => {
    const surfaceRule = readSample('vanilla-1.21.1/noise_settings/overworld.json');
    return world({ preset: 'earth', surfaceRule, noises: vanillaNoises(), onWarning: quiet, ores }, 1);
  };

  /** For each column of a biome, the names of its top `depth` blocks. */
  function tops(earth: World, id: string, depth: number): string[][] {
    return findChunks(earth, sized(2, 6), ({ biome }) => biome === id).flatMap(([chunkX, chunkZ]) => {
      const region = new Region(earth, chunkX, chunkZ, 1);
      return region.columns().flatMap(([x, z]) => {
        const { y, biome } = earth.ground(chunkX * 16 + x, chunkZ * 16 + z);
        return biome === id ? [Array.from({ length: depth }, (_, down) => region.name(x, y - down, z))] : [];
      });
    });
  }

  test('gives sand in deserts', () => {
    const names = tops(overworld(), 'desert', 1).flat();
    expect(names.filter((name) => name === 'sand').length / names.length).toBeGreaterThan(0.95);
  });

  test('gives bands in badlands', () => {
    const names = new Set(tops(overworld(), 'badlands', 6).flat());
    expect([...names].filter((name) => name.endsWith('terracotta')).length).toBeGreaterThanOrEqual(4);
  });

  test('gives grass on plains and none under the sea', () => {
    const earth = overworld();
    expect(tops(earth, 'plains', 1).flat()).toContain('grass_block');
    for (const id of ['ocean', 'deep_ocean', 'frozen_ocean', 'river']) {
      const beds = tops(earth, id, 4).flat();
      expect(beds.length).toBeGreaterThan(sized(333, 1000));
      expect(beds).not.toContain('grass_block');
    }
  });
});

test('a block called `unknown` is a new rock, as it was before `occlusion` took the name', () => {
  const surfaceRule = sequence(block('unknown'), block('tuff'));
  const { palette } = createTerrain({ surfaceRule, onWarning: quiet });
  expect(['tuff', 'unknown'].map((name) => palette.id(name))).toEqual([253, 254]);
});
