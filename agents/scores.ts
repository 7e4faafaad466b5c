/** An agent's results on the test worlds, as `sweep` stores them and `report` reads them. */

import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import type { ParallelEnv } from '../env/multi-agent.ts';
import { readJsonFile } from '../env/node/json-file.ts';
import { checkWritableFolder, writeFiles } from '../env/node/write-file.ts';
import type { EnvOptions } from '../env/options.ts';
import { InputError, parseInput } from '../sim/input/errors.ts';
import { type EvaluationPlan, evaluate } from './evaluate.ts';
import { meanByName } from './means.ts';
import type { Policy } from './policy.ts';
import { taskLabel } from './training/config.ts';
import { FILES, isRun, jsonFile, readConfig, stampOf, stampShape } from './training/run-folder.ts';

const scoreSchema = z.object({
  /** These have an entry for each episode, in the order of their seeds from 0. */
  successes: z.array(z.number()).min(1),
  returns: z.array(z.number()).min(1),
  /** The share of episodes that earned each. */
  achievements: z.record(z.string(), z.number()),
  hash: z.string(),
});
export type Score = z.output<typeof scoreSchema>;

const scoresSchema = z.object({
  ...stampShape('scores'),
  group: z.string(),
  task: z.string(),
  agent: z.string(),
  /** What was asked for, to tell whether a sweep has changed since. */
  plan: z.unknown().optional(),
  /** For a learner. */
  trained: z.object({ seed: z.string(), steps: z.int(), backend: z.string(), weightsHash: z.string() }).optional(),
  tests: z.record(z.string(), scoreSchema),
});
export type Scores = Omit<z.output<typeof scoresSchema>, 'format' | 'version'>;

function achievementsOf(env: ParallelEnv): Record<string, number> {
  const { achievements = {} } = env.observe()[0].info;
  return Object.fromEntries(Object.entries(achievements).map(([name, earned]) => [name, Number(earned)]));
}

/** Plays the same episodes as `microplanet eval`. */
export function scoreEpisodes(task: string, options: EnvOptions, policy: Policy, plan: EvaluationPlan) {
  const [successes, returns]: number[][] = [[], []];
  const earned: Record<string, number>[] = [];
  const evaluation = evaluate(task, { split: 'test', ...options }, policy, {
    ...plan,
    onEpisode(result, env) {
      successes.push(result.success);
      returns.push(result.return);
      earned.push(achievementsOf(env));
      plan.onEpisode?.(result, env);
    },
  });
  return { evaluation, score: { successes, returns, achievements: meanByName(earned), hash: evaluation.hash } };
}

export const score = (task: string, options: EnvOptions, policy: Policy, episodes: number): Score =>
  scoreEpisodes(task, options, policy, { seed: 0, episodes }).score;

export const writeScores = (folder: string, scores: Scores): void =>
  writeFiles([jsonFile(join(folder, FILES.scores), { ...stampOf('scores'), ...scores })]);

export function readScores(folder: string): Scores | undefined {
  const path = join(folder, FILES.scores);
  return existsSync(path) ? parseInput(scoresSchema, readJsonFile(path), path) : undefined;
}

/** The group under which a report shows the scores that `evaluate` files. */
const OWN_GROUP = 'evaluate';

/** Refuses a folder whose scores came from a sweep or from another task, or that holds a run of another task. */
export function checkScoresFolder(folder: string, task: string): void {
  checkWritableFolder(folder);
  const old = readScores(folder);
  const taken = old ? old.task : isRun(folder) ? taskLabel(readConfig(folder)) : task;
  if (taken !== task) throw new InputError(`${folder}: this folder is for ${taken}, not ${task}; choose another`);
  if (old && old.group !== OWN_GROUP)
    throw new InputError(`${folder}: its scores are not from evaluate; choose another`);
}

export function fileScores(folder: string, task: string, agent: string | undefined, test: Score): void {
  writeScores(folder, { group: OWN_GROUP, task, agent: agent ?? basename(resolve(folder)), tests: { test } });
}
