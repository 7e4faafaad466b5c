/** What `run` and `eval` share: their flags, and playing the episodes behind a progress bar. */
import type { Argv, InferredOptionTypes } from 'yargs';
import type { Evaluation, EvaluationPlan } from '../../agents/play.ts';
import type { EnvOptions } from '../../env/options.ts';
import { envFlags, envOptions } from './env-flags.ts';
import { jsonFlag, loadOwnTasks, progressBar, tasksFlag } from './shared.ts';

const flags = {
  agent: { type: 'string', requiresArg: true, default: 'random', describe: 'noop, random, scripted or a run folder' },
  seed: { type: 'string', requiresArg: true, default: '0', describe: 'Of the first episode; each next one adds 1' },
  episodes: { type: 'number', requiresArg: true, describe: 'How many to play' },
  ...tasksFlag,
  ...jsonFlag,
  ...envFlags,
} as const;

export type EpisodeArguments = InferredOptionTypes<typeof flags> & { task: string };

/** `episodes` tells in the help how many are played by default. */
export const episodeFlags = (yargs: Argv, episodes = '1'): Argv<EpisodeArguments> =>
  yargs
    .options({ ...flags, episodes: { ...flags.episodes, defaultDescription: episodes } })
    .group(Object.keys(envFlags), 'Env options:')
    .positional('task', { type: 'string', demandOption: true, describe: 'An id, such as FindWater-v1' });

interface Defaults {
  env?: EnvOptions;
  /** Given all the options that are played with. */
  episodes?(task: string, options: EnvOptions): number;
}

/** `defaults` hold where the flags are silent. */
export async function playWatched(
  argv: EpisodeArguments,
  defaults: Defaults,
  plan: Pick<EvaluationPlan, 'forget' | 'onStep' | 'onEpisode'> = {},
): Promise<Evaluation> {
  const { playEpisodes } = await import('../../agents/play.ts');
  const { optionsFor } = await import('../../agents/players.ts');
  const { policyNamed } = await import('./policy.ts');
  const { getTask } = await import('../../env/tasks/registry.ts');
  await loadOwnTasks(argv);
  // The commands print the task under its own id, however it was typed.
  argv.task = getTask(argv.task).id;
  const options = await envOptions(argv.task, argv, defaults.env);
  const policy = await policyNamed(argv.task, argv.agent);
  const episodes = argv.episodes ?? defaults.episodes?.(argv.task, optionsFor(policy, options)) ?? 1;
  const bar = progressBar(episodes, 'Episodes');
  try {
    return playEpisodes(argv.task, options, policy, {
      seed: argv.seed,
      episodes,
      forget: plan.forget,
      onStep: plan.onStep,
      onEpisode(result, env) {
        bar.increment();
        plan.onEpisode?.(result, env);
      },
    });
  } finally {
    bar.stop();
  }
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export function summarise({ task, agent }: EpisodeArguments, result: Evaluation): string {
  const { episodes, steps, successRate, interval, meanReturn, successByTrial } = result;
  return [
    `${task}, agent ${agent}: ${episodes} ${episodes === 1 ? 'episode' : 'episodes'}, ${steps} steps`,
    `Success      ${percent(successRate)} (95% interval ${interval.map(percent).join(' to ')})`,
    ...(successByTrial ? [`By trial     ${successByTrial.map(percent).join(', ')}`] : []),
    `Mean return  ${meanReturn.toFixed(3)}`,
    `Digest       ${result.hash} (of each episode's last state hash)`,
  ].join('\n');
}
