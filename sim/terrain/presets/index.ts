import { EARTH } from './earth.ts';
import { NETHER } from './nether.ts';
import { POCKET } from './pocket.ts';
import { VOID } from './void.ts';

export const PRESETS = { earth: EARTH, pocket: POCKET, nether: NETHER, void: VOID };
export const PRESET_NAMES = Object.keys(PRESETS) as (keyof typeof PRESETS)[];

/** The biomes of every preset. */
export const BIOME_IDS = [...new Set(Object.values(PRESETS).flatMap(({ biomes }) => biomes.map(({ id }) => id)))];
