/** Plays policies through whole episodes, and scores them. */

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { ResetResult } from '../env/core/base-env.ts';
import { makeParallel, type ParallelEnv } from '../env/multi-agent.ts';
import type { EnvOptions } from '../env/options.ts';
import { InputError } from '../sim/input/errors.ts';
import { parseSeed, type Seed } from '../sim/random.ts';
import { mean } from './means.ts';
import { optionsFor, sparseRewards, startPlayers } from './players.ts';
import type { Policy } from './policy.ts';
import { forgetful, meanByTrial } from './trials.ts';

/** With several bodies, `return` is their mean, and `success` the share of them that succeeded. */
export interface EpisodeResult {
  seed: bigint;
  steps: number;
  return: number;
  success: number;
  /** If `info` has a `trial`: for each, 1 if it paid, and otherwise 0. */
  trials?: number[];
}

/** Called after the reset, with no actions, and after each step. */
export type StepListener = (env: ParallelEnv, actions: Int32Array | undefined) => void;

export function playEpisode(env: ParallelEnv, policy: Policy, seed: bigint, onStep?: StepListener): EpisodeResult {
  let results: ResetResult[] = env.reset({ seed });
  onStep?.(env, undefined);
  const choose = startPlayers(env, policy);

  let earned = 0;
  const trials: number[] | undefined = typeof results[0].info.trial === 'number' ? [] : undefined;
  while (!env.done) {
    const actions = choose(results);
    const stepped = env.step(actions);
    for (const { reward } of stepped) earned += reward;
    if (trials) {
      // A step's reward belongs to the trial in which its action was chosen.
      const trial = results[0].info.trial as number;
      trials[trial] = Math.max(trials[trial] ?? 0, +(mean(sparseRewards(env)) > 0));
    }
    results = stepped;
    onStep?.(env, actions);
  }
  const successes = results.filter(({ info }) => info.is_success).length;
  const result = { seed, steps: results[0].info.steps, return: earned / env.bodies, success: successes / env.bodies };
  return trials ? { ...result, trials } : result;
}

const Z_95 = 1.959964;

/** Wilson's 95% interval for a rate seen over so many trials. */
export function wilsonInterval(rate: number, trials: number): [number, number] {
  const weight = Z_95 ** 2 / trials;
  const centre = (rate + weight / 2) / (1 + weight);
  const spread = Math.sqrt(weight * rate * (1 - rate) + weight ** 2 / 4) / (1 + weight);
  return [rate === 0 ? 0 : centre - spread, rate === 1 ? 1 : centre + spread];
}

export interface Evaluation {
  episodes: number;
  /** The steps of all episodes together. */
  steps: number;
  successRate: number;
  meanReturn: number;
  /** Wilson's 95% interval for `successRate`. */
  interval: [number, number];
  /** A digest of the state in which each episode ended. */
  hash: string;
  /** If `info` has a `trial`: for each, the share of the episodes that won it. */
  successByTrial?: number[];
}

export interface EvaluationPlan {
  /** Episode i has the seed `seed + i`. */
  seed: Seed;
  episodes: number;
  /** Gives each trial a new player, which remembers nothing of those before. */
  forget?: boolean;
  onStep?: StepListener;
  onEpisode?: (result: EpisodeResult, env: ParallelEnv) => void;
}

export function playEpisodes(task: string, options: EnvOptions, policy: Policy, plan: EvaluationPlan): Evaluation {
  const { episodes, forget, onStep, onEpisode } = plan;
  if (!Number.isSafeInteger(episodes) || episodes < 1) {
    throw new InputError(`episodes: expected a whole number from 1 up, not ${episodes}`);
  }
  const firstSeed = parseSeed(plan.seed);
  const env = makeParallel(task, optionsFor(policy, options));
  const digest = sha256.create();
  let steps = 0;
  let successes = 0;
  let returns = 0;
  const trials: number[][] = [];
  try {
    if (forget && !env.describe().info.some(({ name }) => name === 'trial')) {
      throw new InputError(`forget: ${env.task} has no trials to forget between; leave it out`);
    }
    for (let episode = 0; episode < episodes; episode++) {
      const result = playEpisode(env, forget ? forgetful(policy) : policy, firstSeed + BigInt(episode), onStep);
      steps += result.steps;
      successes += result.success;
      returns += result.return;
      if (result.trials) trials.push(result.trials);
      digest.update(utf8ToBytes(env.hash()));
      onEpisode?.(result, env);
    }
  } finally {
    env.close();
  }
  const successRate = successes / episodes;
  const interval = wilsonInterval(successRate, episodes);
  const hash = bytesToHex(digest.digest());
  const evaluation = { episodes, steps, successRate, meanReturn: returns / episodes, interval, hash };
  return trials.length > 0 ? { ...evaluation, successByTrial: meanByTrial(trials) } : evaluation;
}
