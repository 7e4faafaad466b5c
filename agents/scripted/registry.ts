import { findBuiltIn, getTask } from '../../env/tasks/registry.ts';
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

/** By the name of the task: one script plays all its versions. */
const SCRIPTED: Readonly<Record<string, Policy>> = {
  FindWater: findWater,
  Map: map,
  HoldTheFlood: holdTheFlood,
  Irrigate: irrigate,
  Artesian: artesian,
  CatchRain: catchRain,
  Prospect: prospect,
  Thaw: thaw,
  ColdNight: coldNight,
  CrossLava: crossLava,
  Survive: survive,
  Commons: commons,
};

export const findScript = (task: string): Policy | undefined => SCRIPTED[findBuiltIn(task)?.name ?? ''];

export function scriptedPolicy(task: string): Policy {
  const script = findScript(task);
  if (!script) throw new InputError(`${getTask(task).id} has no scripted agent; try "random" or "noop"`);
  return script;
}
