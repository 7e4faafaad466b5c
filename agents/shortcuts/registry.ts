/** For each task that depends on the physics: its law, and the best ways found of trying to win without it. */
import { findBuiltIn } from '../../env/tasks/registry.ts';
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
  /** Each shortcut, under a few words that say what it does. */
  readonly shortcuts: Readonly<Record<string, Policy>>;
}

// biome-ignore format: one task a line
const PHYSICS_TASKS: Readonly<Record<string, Dependence | undefined>> = {
  HoldTheFlood: { law: 'flow', shortcuts: holdTheFloodShortcuts },
  Irrigate: { law: 'flow', shortcuts: irrigateShortcuts },
  Artesian: { law: 'pressure', shortcuts: artesianShortcuts },
  CatchRain: { law: 'vapour', shortcuts: catchRainShortcuts },
  Thaw: { law: 'heat', shortcuts: thawShortcuts },
  ColdNight: { law: 'heat', shortcuts: coldNightShortcuts },
  CrossLava: { law: 'heat', shortcuts: crossLavaShortcuts },
  Commons: { law: 'flow', shortcuts: {} },
};

export const dependenceOf = (task: string): Dependence | undefined => PHYSICS_TASKS[findBuiltIn(task)?.name ?? ''];
