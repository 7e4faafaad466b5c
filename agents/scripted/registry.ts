import { getTask } from '../../env/tasks/registry.ts';
import { InputError } from '../../sim/input/errors.ts';
import type { Policy } from '../policy.ts';
import { artesian } from './artesian.ts';
import { catchRain } from './catch-rain.ts';
import { coldNight } from './cold-night.ts';
import { commons } from './commons.ts';
import { crossLava } from './cross-lava.ts';
import { findWater } from './find-water.ts';
import { holdTheFlood } from './hold-the-flood.ts';
import { irrigate } from './irrigate.ts';
import { map } from './map.ts';
import { prospect } from './prospect.ts';
import { survive } from './survive.ts';
import { thaw } from './thaw.ts';

/** By task id. */
export const SCRIPTED: Readonly<Record<string, Policy>> = {
  'FindWater-v0': findWater,
  'Map-v0': map,
  'HoldTheFlood-v0': holdTheFlood,
  'Irrigate-v0': irrigate,
  'Artesian-v0': artesian,
  'CatchRain-v0': catchRain,
  'Prospect-v0': prospect,
  'Thaw-v0': thaw,
  'ColdNight-v0': coldNight,
  'CrossLava-v0': crossLava,
  'Survive-v0': survive,
  'Commons-v0': commons,
};

export function scriptedPolicy(task: string): Policy {
  const { id } = getTask(task);
  if (!Object.hasOwn(SCRIPTED, id)) throw new InputError(`${id} has no scripted agent; try "random" or "noop"`);
  return SCRIPTED[id];
}
