/** Puts a policy in charge of an env's bodies. */
import type { ResetResult } from '../env/core/base-env.ts';
import { mergeOptions } from '../env/core/merge-options.ts';
import { sceneOf } from '../env/internal.ts';
import type { ParallelEnv } from '../env/multi-agent.ts';
import type { EnvOptions } from '../env/options.ts';
import { InputError } from '../sim/input/errors.ts';
import { Random } from '../sim/random.ts';
import type { Policy } from './policy.ts';

/** The caller's options over the policy's own, of which only the kind of observation cannot be changed. */
export function optionsFor(policy: Policy, options: EnvOptions): EnvOptions {
  const needed = policy.options?.observation;
  if (needed !== undefined && (options.observation ?? needed) !== needed) {
    throw new InputError(`options: observation: this agent reads "${needed}", not "${options.observation}"`);
  }
  return { ...mergeOptions(policy.options ?? {}, options), observation: needed ?? options.observation };
}

/** Call after a reset. Given the latest results, the function returned gives every body's action, in an array that it reuses. */
export function startPlayers(env: ParallelEnv, policy: Policy): (results: readonly ResetResult[]) => Int32Array {
  const { bodies } = sceneOf(env);
  const actions = new Int32Array(bodies.length);
  const description = env.describe();
  const agents = bodies.map(({ index }) =>
    policy.create({ description, env, body: index, random: new Random(env.episodeSeed, `agent ${index}`) }),
  );
  return (results) => {
    for (const [index, { observation, info }] of results.entries()) {
      if (!bodies[index].finished) actions[index] = agents[index].act(observation, info.action_mask);
    }
    return actions;
  };
}
