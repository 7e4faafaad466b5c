/** Scores a policy on test worlds, by the protocol of `microplanet eval`. */
import { z } from 'zod';
import { expandHome } from '../env/node/json-file.ts';
import { readOptionFiles } from '../env/node/option-files.ts';
import type { EnvOptions } from '../env/options.ts';
import { hook } from '../env/rules/check-rules.ts';
import { getTask, warnIfOutdated } from '../env/tasks/registry.ts';
import { InputError, parseInput, warnOnce } from '../sim/input/errors.ts';
import { parseSeed, type Seed } from '../sim/random.ts';
import { section } from './learners/options.ts';
import type { EpisodeResult, Evaluation } from './play.ts';
import type { Policy } from './policy.ts';
import { checkScoresFolder, fileScores, scoreEpisodes } from './scores.ts';

export const TEST_EPISODES = 100;

export interface EvaluateOptions {
  /** The default is 100. */
  episodes?: number;
  /** Episode i has the seed `seed + i`. The default is 0. */
  seed?: Seed;
  /** Env options, over the policy's own. The worlds are the `test` ones, unless these name another `split`. */
  env?: EnvOptions;
  /** A folder of its own for `scores.json`, which `microplanet report` reads. */
  out?: string;
  /** What a report calls the policy. The default is the name of the folder. */
  name?: string;
  /** On a task with trials, gives each a new player, which remembers nothing of those before. */
  forget?: boolean;
  onEpisode?: (result: EpisodeResult) => void;
}

const optionsSchema = section({
  episodes: z.int().min(1).optional(),
  seed: z.unknown().optional(),
  env: z.looseObject({}).optional(),
  out: z.string().min(1).optional(),
  name: z.string().min(1).optional(),
  forget: z.boolean().optional(),
  onEpisode: hook.optional(),
} satisfies Record<keyof EvaluateOptions, z.ZodType>);

/** Whatever reward the env gives, the policy is shown only the unshaped one. */
export async function evaluate<O>(task: string, policy: Policy<O>, options: EvaluateOptions = {}): Promise<Evaluation> {
  parseInput(optionsSchema, options, 'evaluate');
  if (typeof policy?.create !== 'function') {
    throw new InputError(
      'evaluate: expected a policy, which has create(description, seed); await loadPolicy() for a run',
    );
  }
  const { id } = getTask(task);
  warnIfOutdated(id);
  const { episodes = TEST_EPISODES, seed = 0, env = {}, name, forget, onEpisode } = options;
  const out = options.out && expandHome(options.out);
  if (name && !out) warnOnce('evaluate: name has no effect without out, a folder for the scores');
  if (out) {
    if (parseSeed(seed) !== 0n) throw new InputError('evaluate: seed: a report compares the episodes from seed 0 on');
    checkScoresFolder(out, id);
  }
  const plan = { seed, episodes, forget, onEpisode: (result: EpisodeResult) => onEpisode?.(result) };
  // Merged over the policy's options, an undefined one would clear its value.
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined));
  const { evaluation, score, played } = scoreEpisodes(id, readOptionFiles(id, given), policy as Policy, plan);
  if (out) fileScores(out, id, { name, score, played, forget });
  return evaluation;
}
