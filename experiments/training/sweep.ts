import { join } from 'node:path';
import { loadPolicy } from '../cli/policy.ts';
import { firstDifference } from './config.ts';
import { isRun } from './run-folder.ts';
import { readScores, type Scores, score, writeScores } from './scores.ts';
import type { Job } from './sweep-plan.ts';
import type { TrainOptions } from './train.ts';

const planOf = ({ config, episodes, tests }: Job): object => JSON.parse(JSON.stringify({ config, episodes, tests }));

export function isDone(job: Job, out: string): boolean {
  const scores = readScores(join(out, job.path));
  return scores !== undefined && !firstDifference(scores.plan, planOf(job));
}

/** Trains what is left to train, and scores it. Returns nothing if it was stopped first. */
export async function runJob(job: Job, out: string, options: TrainOptions): Promise<Scores | undefined> {
  const { group, task, agent, config, episodes } = job;
  const folder = join(out, job.path);
  let trained: Scores['trained'];
  if (config) {
    const { train } = await import('./train.ts');
    const { finished, ...result } = await train(config, folder, { ...options, resume: isRun(folder) });
    if (!finished) return undefined;
    trained = { seed: config.seed, ...result };
  }
  const policy = await loadPolicy(task, config ? folder : agent);
  const tests = Object.entries(job.tests).map(([name, env]) => [name, score(task, env, policy, episodes)]);
  const scores = { group, task, agent, plan: planOf(job), trained, tests: Object.fromEntries(tests) };
  writeScores(folder, scores);
  return scores;
}
