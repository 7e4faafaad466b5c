import { MATERIAL } from '../../materials.ts';
import { ORE_TABLES } from '../ores/presets.ts';
import { compileSurfaceRule } from '../surface/rule.ts';
import rule from './earth.rule.json' with { type: 'json' };
import type { Preset } from './preset.ts';

const UP = Number.POSITIVE_INFINITY;
const FLOODED = [0, 0] as const;
const COAST = { shore: [1, 5], elevation: [-UP, 1] } as const;
/** Snow outlasts the noon sun. */
const FROZEN = [-UP, -6] as const;
const HOT = [20, UP] as const;

// biome-ignore format: one noise, and one biome, a row
export const EARTH: Preset = {
  size: 256,
  maxSize: 256,
  height: 256,
  seaLevel: 63,
  cloudTop: 124,
  rock: MATERIAL.stone,
  fluid: MATERIAL.water,
  relief: {
    kind: 'continents',
    noises: {
      land: [[1365, 1], [512, 0.5], [190, 0.2], [64, 0.05]],
      ranges: [[1365, 0.85], [340, 0.2], [110, 0.06]],
      peaks: [[130, 0.8], [44, 0.22]],
      hills: [[120, 6], [42, 2.6], [15, 0.7]],
      rivers: [[820, 1], [200, 0.24], [56, 0.04]],
      warmth: [[680, 4], [150, 1.2], [30, 0.35]],
      humidity: [[680, 6], [170, 2], [32, 0.6]],
    },
    profile: [[-0.7, -24], [-0.3, -17], [-0.14, -5], [-0.06, 0], [0, 2.5], [0.35, 8], [1, 18]],
    rangeHeight: 54,
    roughness: 11,
    celsius: [-12, 36],
    humidity: 4.5,
    lakes: { spacing: 170, radius: [9, 24], depth: 5, shores: [[44, 14]] },
  },
  caves: {
    tunnels: [[50, 1]],
    bore: 0.115,
    caverns: [[110, 0.22]],
    aquiferTop: 28,
    chambers: { spacing: 132, radius: [4, 8], top: 10 },
  },
  biomes: [
    { id: 'frozen_ocean', shore: FLOODED, celsius: FROZEN },
    { id: 'deep_ocean', shore: FLOODED, elevation: [-UP, -16] },
    { id: 'ocean', shore: FLOODED, elevation: [-UP, -1] },
    { id: 'river', shore: FLOODED },
    { id: 'snowy_beach', ...COAST, celsius: FROZEN },
    { id: 'beach', ...COAST },
    { id: 'jagged_peaks', elevation: [50, UP], celsius: FROZEN },
    { id: 'stony_peaks', elevation: [54, UP] },
    { id: 'snowy_taiga', celsius: FROZEN, humidity: [5, UP], flora: { spruce: 3, berries: 1 } },
    { id: 'snowy_plains', celsius: FROZEN, flora: { spruce: 0.2 } },
    // Rare, as a chunk of it has several times the usual gold.
    { id: 'badlands', elevation: [9, 24], celsius: HOT, humidity: [0, 1.2], flora: { cactus: 0.5 } },
    { id: 'windswept_hills', elevation: [24, UP], flora: { spruce: 0.5, berries: 0.5 } },
    { id: 'desert', celsius: HOT, humidity: [0, 4.4], flora: { cactus: 1.5 } },
    { id: 'savanna', celsius: [24, UP], humidity: [0, 6], flora: { oak: 0.6, wheat: 2 } },
    { id: 'jungle', celsius: [24, UP], flora: { oak: 7, berries: 2 } },
    { id: 'taiga', celsius: [-UP, 6], humidity: [3.5, UP], flora: { spruce: 4, berries: 2 } },
    { id: 'forest', humidity: [5, UP], flora: { oak: 4.5, berries: 1.5 } },
    { id: 'plains', flora: { oak: 0.5, wheat: 2, berries: 0.5 } },
  ],
  surfaceRule: compileSurfaceRule(rule),
  ores: ORE_TABLES.earth,
};
