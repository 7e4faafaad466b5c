import { z } from 'zod';
import { lawsSchema } from './laws.ts';
import type { Seed } from './random.ts';
import { terrainOptionsSchema } from './terrain/index.ts';

const MAX_LIVE_RADIUS = 4;

export const planetOptionsSchema = terrainOptionsSchema.extend({
  seed: z.custom<Seed>().optional(),
  laws: lawsSchema.optional(),
  /** Chunks that are live each way from a point of focus. */
  liveRadius: z.int().min(1).max(MAX_LIVE_RADIUS).default(1),
  /** Chunks that were only read and stay at hand. */
  cacheChunks: z.int().min(0).optional(),
  /** Bytes of memory for chunks that were edited or live. */
  memoryBudget: z.int().min(0).optional(),
});

export type PlanetOptions = z.input<typeof planetOptionsSchema>;
