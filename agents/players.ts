/** Puts a policy in charge of an env's bodies. */

import type { ResetResult } from '../env/core/base-env.ts';
import type { Description } from '../env/core/description.ts';
import { mergeOptions } from '../env/core/merge-options.ts';
import { sceneOf } from '../env/internal.ts';
import type { ParallelEnv } from '../env/multi-agent.ts';
import type { EnvOptions } from '../env/options.ts';
import { withoutOwnPuzzles } from '../env/puzzles/testing.ts';
import { getTask } from '../env/tasks/registry.ts';
import { InputError } from '../sim/input/errors.ts';
import { Random } from '../sim/random.ts';
import type { Policy } from './policy.ts';

/** The caller's options over the policy's own, of which only the kind of observation cannot be changed. */
export function optionsFor(policy: Policy, options: EnvOptions): EnvOptions {
  const needed = policy.options?.observation;
  if (needed !== undefined && (options.observation ?? needed) !== needed) {
    throw new InputError(`options: observation: this agent reads "${needed}", not "${options.observation}"`);
  }
  return {
    ...mergeOptions(withoutOwnPuzzles(policy.options ?? {}, options), options),
    observation: needed ?? options.observation,
  };
}

/** The env behind a description, and the body that its player has. */
export interface Seat {
  readonly env: ParallelEnv;
  readonly body: number;
}

const seats = new WeakMap<Description, Seat>();

/** For the few scripts that read an env's state, and so do not play from observations alone. */
export function seatOf(description: Description): Seat {
  const seat = seats.get(description);
  if (seat) return seat;
  throw new InputError(`this script reads the state of ${description.task}, so only evaluate() can play it`);
}

/** What the player of a body is made from. Under hidden laws it gets neither the seed nor the options that name them. */
export function takeSeat(env: ParallelEnv, body: number): { description: Description; seed: bigint } {
  const description = env.describe();
  seats.set(description, { env, body });
  const { hiddenLaws } = getTask(env.task);
  if (hiddenLaws) {
    const telling = new Set(hiddenLaws.cases(description.options).flatMap(Object.keys));
    const options = Object.entries(description.options).filter(([name]) => !telling.has(name));
    description.options = Object.fromEntries(options) as Description['options'];
  }
  const isEpisodes = body === 0 && !hiddenLaws;
  return { description, seed: isEpisodes ? env.episodeSeed : new Random(env.episodeSeed, `agent ${body}`).seed() };
}

/** What each body's last action earned, without shaping. */
export const sparseRewards = (env: ParallelEnv): number[] => sceneOf(env).bodies.map((body) => body.sparseReward);

/** An `Int32Array` would turn anything else into an action, most often `noop`. */
function checkAction(action: unknown): number {
  if (action === (Number(action) | 0)) return action as number;
  throw new InputError(
    action instanceof Promise
      ? "a player's act() returns its action at once, and cannot be async"
      : `a player's act() returns the number of an action, not ${typeof action === 'string' ? `"${action}"` : action}`,
  );
}

/** Gives every body's action, in an array that it reuses. The rewards are by default those of the last step. */
export type Chooser = (results: readonly ResetResult[], rewards?: readonly number[]) => Int32Array;

/** Call after a reset. */
export function startPlayers(env: ParallelEnv, policy: Policy): Chooser {
  const { bodies } = sceneOf(env);
  const actions = new Int32Array(bodies.length);
  const players = bodies.map(({ index }) => {
    const { description, seed } = takeSeat(env, index);
    const player = policy.create(description, seed);
    if (typeof player?.act === 'function') return player;
    throw new InputError("a policy's create() returns a player at once, which has act(turn)");
  });
  return (results, rewards = sparseRewards(env)) => {
    for (const [index, { observation, info }] of results.entries()) {
      if (bodies[index].finished) continue;
      // A restore clears this, and the caller may know better.
      if (info.sparse_reward !== undefined) info.sparse_reward = rewards[index];
      actions[index] = checkAction(players[index].act({ observation, info, reward: rewards[index] }));
    }
    return actions;
  };
}
