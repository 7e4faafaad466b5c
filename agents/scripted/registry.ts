import { getTask } from '../../env/tasks/registry.ts';
import { InputError } from '../../sim/errors.ts';
import type { Policy } from '../agent.ts';
import { findWater } from './find-water.ts';
import { holdTheFlood } from './hold-the-flood.ts';
import { map } from './map.ts';

/** By task id. */
export const SCRIPTED: Readonly<Record<string, Policy>> = {
  'FindWater-v0': findWater,
  'Map-v0': map,
  'HoldTheFlood-v0': holdTheFlood,
};

export function scriptedPolicy(task: string): Policy {
  const { id } = getTask(task);
  if (!Object.hasOwn(SCRIPTED, id)) throw new InputError(`${id} has no scripted agent; try "random" or "noop"`);
  return SCRIPTED[id];
}
