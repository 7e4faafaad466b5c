import type { Description } from '../env/core/description.ts';
import type { Info, Observation } from '../env/core/results.ts';
import type { EnvOptions } from '../env/options.ts';
import { parseSeed, Random, type Seed } from '../sim/random.ts';

/** What a player is shown before it acts. */
export interface Turn<O = Observation> {
  readonly observation: O;
  readonly info: Info;
  /** What the last action earned, without shaping. Before the first action it is 0. */
  readonly reward: number;
}

/** Plays one body for one episode. */
export interface Player<O = Observation> {
  act(turn: Turn<O>): number;
}

export interface Policy<O = Observation> {
  /** The options that it needs, such as its kind of observation. */
  readonly options?: EnvOptions;
  /**
   * `seed` is for the player's own draws. The first body gets the episode's, unless the task has hidden laws, and the
   * others get one each of their own.
   */
  create(description: Description, seed: Seed): Player<O>;
}

export interface TrainedPlayer extends Player {
  /** What the model gave at the last `act`: a logit for each action, or DQN's advantage, and then the value. */
  readonly outputs: Float32Array;
}

export interface TrainedPolicy extends Policy {
  /** The task of its training, or the list of them. */
  readonly task: string | readonly string[];
  /** The steps for which it was trained. */
  readonly steps: number;
  /** The env options of its training, less those that choose the worlds. */
  readonly options: EnvOptions;
  create(description: Description, seed: Seed): TrainedPlayer;
}

/** The draws of a built-in player. Stored runs play as they did only under this name. */
export const playerStream = (seed: Seed): Random => new Random(parseSeed(seed), 'agent 0');
