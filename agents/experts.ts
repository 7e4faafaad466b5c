/** The scripted solvers, in the form in which a server and its threads load them. */

import type { Experts } from '../env/vector/advice.ts';
import { InputError } from '../sim/input/errors.ts';
import { advise } from './scripted/adviser.ts';
import { findScript, scriptedPolicy } from './scripted/registry.ts';

const experts: Experts = (env, body, name) => {
  if (!findScript(env.task)) throw new InputError(`${env.task} has no expert`);
  const policy = scriptedPolicy(env.task, name);
  return 'advise' in policy ? policy.advise(env) : advise(policy, env, body);
};

export default experts;
