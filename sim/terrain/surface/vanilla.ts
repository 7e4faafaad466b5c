/** What rules take for granted about the game. Ids are without the `minecraft:` namespace. */
import type { NoiseParameters } from './noise.ts';

const NAMESPACE = 'minecraft:';

/** Only the game's own namespace is dropped: `lithostitched:bandlands` is not `bandlands`. */
export const plainId = (id: string): string => (id.startsWith(NAMESPACE) ? id.slice(NAMESPACE.length) : id);

/** Blocks that are one of our materials under another name. */
export const BLOCK_ALIASES: ReadonlyMap<string, string> = new Map([
  ['cave_air', 'air'],
  ['void_air', 'air'],
  ['snow_block', 'snow'],
  ['powder_snow', 'snow'],
  ['packed_ice', 'ice'],
  ['blue_ice', 'ice'],
  ['frosted_ice', 'ice'],
]);

export const DEFAULT_NOISE: NoiseParameters = { firstOctave: -6, amplitudes: [1, 1, 1] };

/** The noises that rules use without naming them. A compiled rule's list of noises begins with these. */
export const IMPLIED_NOISES: ReadonlyMap<string, NoiseParameters> = new Map([
  ['surface', DEFAULT_NOISE],
  ['surface_secondary', { firstOctave: -6, amplitudes: [1, 1, 0, 1] }],
  ['clay_bands_offset', { firstOctave: -8, amplitudes: [1] }],
  // The game has these two in code, as simplex noise.
  ['snow_line', { firstOctave: -3, amplitudes: [1.5] }],
  ['thawed_patches', { firstOctave: -5, amplitudes: [1, 1] }],
]);
export const NOISE = { surface: 0, secondary: 1, bandOffset: 2, snowLine: 3, thawedPatches: 4 } as const;

/** In the game's units. Every other biome is too warm to freeze at any height that a planet has. */
export const BIOME_TEMPERATURES: ReadonlyMap<string, number> = new Map([
  ['frozen_peaks', -0.7],
  ['jagged_peaks', -0.7],
  ['snowy_taiga', -0.5],
  ['snowy_slopes', -0.3],
  ['grove', -0.2],
  ['frozen_ocean', 0],
  ['frozen_river', 0],
  ['ice_spikes', 0],
  ['snowy_plains', 0],
  ['snowy_beach', 0.05],
  ['stony_shore', 0.2],
  ['windswept_forest', 0.2],
  ['windswept_gravelly_hills', 0.2],
  ['windswept_hills', 0.2],
  ['old_growth_spruce_taiga', 0.25],
  ['taiga', 0.25],
  ['old_growth_pine_taiga', 0.3],
]);

const DEEP_OCEANS = ['deep_frozen_ocean', 'deep_cold_ocean', 'deep_ocean', 'deep_lukewarm_ocean'];

export const BIOME_TAGS: ReadonlyMap<string, readonly string[]> = new Map([
  ['#is_badlands', ['badlands', 'eroded_badlands', 'wooded_badlands']],
  ['#is_beach', ['beach', 'snowy_beach']],
  ['#is_deep_ocean', DEEP_OCEANS],
  [
    '#is_forest',
    ['forest', 'flower_forest', 'birch_forest', 'old_growth_birch_forest', 'dark_forest', 'pale_garden', 'grove'],
  ],
  ['#is_hill', ['windswept_hills', 'windswept_forest', 'windswept_gravelly_hills']],
  ['#is_jungle', ['bamboo_jungle', 'jungle', 'sparse_jungle']],
  ['#is_mountain', ['meadow', 'frozen_peaks', 'jagged_peaks', 'stony_peaks', 'snowy_slopes', 'cherry_grove']],
  ['#is_nether', ['nether_wastes', 'soul_sand_valley', 'crimson_forest', 'warped_forest', 'basalt_deltas']],
  ['#is_ocean', [...DEEP_OCEANS, 'frozen_ocean', 'ocean', 'cold_ocean', 'lukewarm_ocean', 'warm_ocean']],
  ['#is_river', ['river', 'frozen_river']],
  ['#is_savanna', ['savanna', 'savanna_plateau', 'windswept_savanna']],
  ['#is_taiga', ['taiga', 'snowy_taiga', 'old_growth_pine_taiga', 'old_growth_spruce_taiga']],
]);
