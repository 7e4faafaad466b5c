import { MATERIAL } from '../../materials.ts';
import { ORE_TABLES } from '../ores/presets.ts';
import { compileSurfaceRule } from '../surface/rule.ts';
import rule from './pocket.rule.json' with { type: 'json' };
import type { Preset } from './preset.ts';

export const POCKET: Preset = {
  size: 2,
  // Every seed draws the whole map.
  maxSize: 32,
  height: 64,
  seaLevel: 20,
  cloudTop: 44,
  rock: MATERIAL.stone,
  fluid: MATERIAL.water,
  relief: {
    kind: 'basins',
    lakeSpacing: 32,
    lakeShare: [0.085, 0.135],
    lakeDepth: [2, 5],
    lakeReach: 6,
    shores: [[11, 3]],
    slope: [0.3, 0.7],
    hills: [[11, 4.5]],
    rise: 15,
    celsius: [18, 20],
    humidity: 4,
  },
  biomes: [
    { id: 'river', shore: [0, 0] },
    { id: 'plains', flora: { oak: 0.9, berries: 0.8, wheat: 0.8 } },
  ],
  surfaceRule: compileSurfaceRule(rule),
  ores: ORE_TABLES.pocket,
};
