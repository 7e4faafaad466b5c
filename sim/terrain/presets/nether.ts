import { MATERIAL } from '../../materials.ts';
import { ORE_TABLES } from '../ores/presets.ts';
import { compileSurfaceRule } from '../surface/rule.ts';
import rule from './nether.rule.json' with { type: 'json' };
import type { Preset } from './preset.ts';

// biome-ignore format: one noise a row
export const NETHER: Preset = {
  size: 256,
  maxSize: 256,
  height: 256,
  seaLevel: 32,
  cloudTop: 124,
  rock: MATERIAL.netherrack,
  fluid: MATERIAL.lava,
  relief: {
    kind: 'continents',
    noises: {
      land: [[410, 1], [140, 0.45], [44, 0.12]],
      ranges: [[410, 0.7], [110, 0.15]],
      peaks: [[70, 0.8], [26, 0.25]],
      hills: [[70, 8], [24, 3]],
      rivers: [[680, 1], [130, 0.2]],
      warmth: [[340, 3]],
      humidity: [[260, 6], [40, 1]],
    },
    profile: [[-0.7, -14], [-0.3, -4], [-0.2, 2], [0.2, 16], [1, 34]],
    rangeHeight: 40,
    roughness: 12,
    celsius: [44, 56],
    // There is no water: this only lays out the biomes.
    humidity: 5,
  },
  caves: { tunnels: [[52, 1]], bore: 0.1, caverns: [[90, 0.4]] },
  biomes: [
    { id: 'soul_sand_valley', humidity: [0, 2.8] },
    { id: 'basalt_deltas', humidity: [7.4, 10] },
    { id: 'nether_wastes' },
  ],
  surfaceRule: compileSurfaceRule(rule),
  ores: ORE_TABLES.nether,
};
