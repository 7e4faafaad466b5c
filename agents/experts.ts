/** The scripted solvers, in the form in which a server and its threads load them. */

import type { Experts } from '../env/vector/advice.ts';
import { InputError } from '../sim/input/errors.ts';
import { advise } from './scripted/adviser.ts';
import { findScript, scriptedPolicy } from './scripted/registry.ts';

const experts: Experts = (env, body, name) => {
  if (!findScript(env.task)) throw new InputError(`${env.task} has no expert`);
  return advise(scriptedPolicy(env.task, name), env, body);
};

export default experts;
