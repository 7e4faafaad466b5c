import { z } from 'zod';
import { lawsSchema } from '../laws.ts';
import type { Seed } from '../random.ts';
import { terrainOptionsSchema } from '../terrain/index.ts';
import { PRESETS } from '../terrain/presets/index.ts';

const DEFAULT_LIVE_RADIUS = 1;
const MAX_LIVE_RADIUS = 4;

export const planetOptionsSchema = terrainOptionsSchema.extend({
  seed: z.custom<Seed>().optional(),
  laws: lawsSchema.optional(),
  /** Chunks that are live each way from a point of focus. */
  liveRadius: z.int().min(1).max(MAX_LIVE_RADIUS).default(DEFAULT_LIVE_RADIUS),
  /** Chunks that were only read and stay at hand. */
  cacheChunks: z.int().min(0).optional(),
  /** Bytes of memory for chunks that were edited or live. */
  memoryBudget: z.int().min(0).optional(),
});

export type PlanetOptions = z.input<typeof planetOptionsSchema>;

/** Options that give the same planet are the same after this. It checks nothing. */
export function withPlanetDefaults(options: { preset: string; [option: string]: unknown }): Record<string, unknown> {
  const preset = PRESETS[options.preset as keyof typeof PRESETS];
  const { size = preset?.size, height = preset?.height, liveRadius = DEFAULT_LIVE_RADIUS } = options;
  return { ...options, size: typeof size === 'number' ? [size, size] : size, height, liveRadius };
}
