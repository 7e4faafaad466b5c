/** Puts a policy in charge of an env's bodies. */
import { createBuffers, readObservation } from '../env/buffers.ts';
import type { Engine } from '../env/engine.ts';
import { mergeOptions } from '../env/merge-options.ts';
import type { EnvOptions } from '../env/options.ts';
import { InputError } from '../sim/errors.ts';
import { Random } from '../sim/random.ts';
import type { Policy } from './agent.ts';

/** The caller's options over the policy's own, of which only the kind of observation cannot be changed. */
export function optionsFor(policy: Policy, options: EnvOptions): EnvOptions {
  const needed = policy.options?.observation;
  if (needed !== undefined && (options.observation ?? needed) !== needed) {
    throw new InputError(`options: observation: this agent reads "${needed}", not "${options.observation}"`);
  }
  return { ...mergeOptions(policy.options ?? {}, options), observation: needed ?? options.observation };
}

/** Call after a reset. The function returned gives every body's next action, in an array that it reuses. */
export function startPlayers(engine: Engine, policy: Policy): () => Int32Array {
  const { layout, bodies, seed } = engine;
  const buffers = createBuffers(layout, bodies.length);
  const actions = new Int32Array(bodies.length);
  const description = engine.describe();
  const players = bodies.map(({ index }) => ({
    agent: policy.create({ description, engine, body: index, random: new Random(seed, `agent ${index}`) }),
    observation: readObservation(layout, buffers, index, false),
    mask: buffers.mask.subarray(index * layout.actions, (index + 1) * layout.actions),
  }));
  return () => {
    engine.write(buffers);
    for (const [index, { agent, observation, mask }] of players.entries()) {
      if (bodies[index].finished) continue;
      // Arrays follow the buffers by themselves; text does not.
      const seen = typeof observation === 'string' ? readObservation(layout, buffers, index, false) : observation;
      actions[index] = agent.act(seen, mask);
    }
    return actions;
  };
}
