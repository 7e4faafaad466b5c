import { MAX_HEIGHT } from '../../blocks/word.ts';
import { MATERIAL } from '../../materials.ts';
import { compileSurfaceRule } from '../surface/rule.ts';
import type { Preset } from './preset.ts';

export const VOID: Preset = {
  size: 2,
  maxSize: 256,
  height: 64,
  // At the ceiling, so that the air is equally warm at every height.
  seaLevel: MAX_HEIGHT,
  cloudTop: 44,
  rock: MATERIAL.bedrock,
  fluid: MATERIAL.air,
  relief: { kind: 'flat', celsius: 20 },
  biomes: [{ id: 'the_void' }],
  surfaceRule: compileSurfaceRule({ type: 'minecraft:sequence', sequence: [] }),
  ores: { rows: [], materials: [] },
};
