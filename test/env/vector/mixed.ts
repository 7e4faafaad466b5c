/** A batch of several tasks, with options at its resets and in its queues, against its single envs. */

import fc from 'fast-check';
import { expect } from 'vitest';
import { type Env, make, makeParallel, makeVec, type ResetResult, type VectorReset } from '../../../index.ts';
import { Random } from '../../../sim/random.ts';
import { NEWEST_TASKS } from '../../newest-tasks.ts';
import { episodeOptions, seeds } from '../episode-options.ts';
import { expectRow } from './lockstep.ts';

/** Every task with one body, in groups whose spaces agree. */
export function groupsOfTasks(): string[][] {
  const envs = NEWEST_TASKS.map((task) => makeParallel(task)).filter(({ bodies }) => bodies === 1);
  const groups = new Map<string, string[]>();
  for (const env of envs) {
    const spaces = JSON.stringify([env.observationSpace, env.describe().actions]);
    groups.set(spaces, [...(groups.get(spaces) ?? []), env.task]);
  }
  return [...groups.values()];
}

/** Where its task lacks a key of the batch's `info`, an env has zero. */
function withZeros(info: object, columns: object): object {
  const own = info as Record<string, unknown>;
  const filled = Object.entries(columns).map(([key, column]) => [
    key,
    ArrayBuffer.isView(column) ? (own[key] ?? 0) : withZeros(own[key] ?? {}, column),
  ]);
  return { ...info, ...Object.fromEntries(filled) };
}

const expectEnv = (batch: Partial<VectorReset>, row: number, { observation, info }: ResetResult): void =>
  expectRow(batch, row, { observation, info: withZeros(info, batch.info as object) });

export async function checkMixedBatch(tasks: string[], threads: number, numRuns: number): Promise<void> {
  const numEnvs = tasks.length + 1;
  // Only the common options are drawn, with a short step limit, so that queued ones are soon taken up.
  const brief = episodeOptions('FindWater-v1').map((options) => ({
    ...options,
    maxSteps: 1 + ((options.maxSteps ?? 0) % 3),
  }));
  const given = fc.oneof(brief, fc.array(fc.option(brief, { freq: 4 }), { minLength: numEnvs, maxLength: numEnvs }));
  const modes = fc.constantFrom('next-step', 'same-step');
  const property = fc.asyncProperty(modes, seeds, given, given, async (autoreset, seed, first, queued) => {
    const common = { maxSteps: 3, lawSplit: 'train' } as const;
    const envs = await makeVec(tasks, { numEnvs, threads, autoreset, ...common });
    const singles: Env[] = Array.from({ length: numEnvs }, (_, i) => make(tasks[i % tasks.length], common));
    const entry = (options: typeof first, i: number) => (Array.isArray(options) ? options[i] : options) ?? undefined;

    const begun = await envs.reset({ seed, options: first });
    await envs.queue(queued);
    for (const [i, single] of singles.entries()) {
      expectEnv(begun, i, single.reset({ seed: seed + i, options: entry(first, i) }));
      const next = entry(queued, i);
      if (next) single.queue(next);
    }
    const random = new Random(0n, 'actions');
    const ended = singles.map(() => false);
    for (let step = 0; step < 6; step++) {
      const actions = singles.map(() => random.int(envs.actionSpace.n));
      const result = await envs.step(actions);
      for (const [i, single] of singles.entries()) {
        const expected = ended[i]
          ? { ...single.reset(), reward: 0, terminated: false, truncated: false }
          : single.step(actions[i]);
        const { reward, terminated, truncated } = expected;
        expect([result.reward[i], result.terminated[i], result.truncated[i]]).toEqual([
          reward,
          +terminated,
          +truncated,
        ]);
        const restarts = (terminated || truncated) && autoreset === 'same-step';
        ended[i] = (terminated || truncated) && !restarts;
        if (restarts) expectEnv({ observation: result.finalObservation, info: result.finalInfo }, i, expected);
        expectEnv(result, i, restarts ? single.reset() : expected);
      }
    }
    expect(await envs.hash()).toEqual(singles.map((single) => single.hash()));
    expect(await envs.episodeSeeds()).toEqual(singles.map((single) => single.episodeSeed));
    expect(await envs.episodeOptions()).toEqual(singles.map((single) => single.episodeOptions));
    await envs.close();
  });
  await fc.assert(property, { seed: 3 + threads, numRuns });
}
