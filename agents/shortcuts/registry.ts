/** For each task that depends on the physics: its law, and the best ways found of trying to win without it. */
import type { Policy } from '../policy.ts';
import { artesianShortcuts } from './artesian.ts';
import { catchRainShortcuts } from './catch-rain.ts';
import { coldNightShortcuts } from './cold-night.ts';
import { crossLavaShortcuts } from './cross-lava.ts';
import { holdTheFloodShortcuts } from './hold-the-flood.ts';
import { irrigateShortcuts } from './irrigate.ts';
import { thawShortcuts } from './thaw.ts';

export interface Dependence {
  readonly law: 'flow' | 'vapour' | 'heat' | 'pressure';
  /** By what they do, in a few words. */
  readonly shortcuts: Readonly<Record<string, Policy>>;
}

// biome-ignore format: one task a line
export const PHYSICS_TASKS: Readonly<Record<string, Dependence | undefined>> = {
  'HoldTheFlood-v0': { law: 'flow', shortcuts: holdTheFloodShortcuts },
  'Irrigate-v0': { law: 'flow', shortcuts: irrigateShortcuts },
  'Artesian-v0': { law: 'pressure', shortcuts: artesianShortcuts },
  'CatchRain-v0': { law: 'vapour', shortcuts: catchRainShortcuts },
  'Thaw-v0': { law: 'heat', shortcuts: thawShortcuts },
  'ColdNight-v0': { law: 'heat', shortcuts: coldNightShortcuts },
  'CrossLava-v0': { law: 'heat', shortcuts: crossLavaShortcuts },
  'Commons-v0': { law: 'flow', shortcuts: {} },
};
