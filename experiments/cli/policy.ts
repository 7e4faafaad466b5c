import { existsSync } from 'node:fs';
import { noop, random } from '../../agents/baselines.ts';
import { loadPolicy } from '../../agents/load.ts';
import type { Policy } from '../../agents/policy.ts';
import { scriptedPolicy } from '../../agents/scripted/registry.ts';
import { InputError } from '../../sim/input/errors.ts';

/** The policy that `--agent` names. */
export async function policyNamed(task: string, name: string): Promise<Policy> {
  if (name === 'noop') return noop;
  if (name === 'random') return random;
  if (name === 'scripted') return scriptedPolicy(task);
  if (existsSync(name)) return loadPolicy(name);
  throw new InputError(`--agent: unknown agent "${name}"; choose noop, random, scripted or the folder of a run`);
}
