/** The speed of batches, by the wall clock. */

import { VARIED_LAWS } from '../../env/core/law-split.ts';
import type { EpisodeOptions } from '../../env/options.ts';
import { makeVec } from '../../env/vector/vector-env.ts';
import { Random } from '../../sim/random.ts';
import type { Benchmark } from './measure.ts';
import { FIND_WATER, stepRate } from './steps.ts';

/** Each thread compiles its own code, and that of a reset runs too seldom to be optimised any sooner. */
const WARM_UP_STEPS_PER_THREAD = 250_000;

/** Six laws, each from 0.8 to 1.2, and the difficulties in turn. */
const drawOptions = (random: Random, turn: number): EpisodeOptions => ({
  difficulty: turn % 2 === 0 ? 'easy' : 'normal',
  laws: Object.fromEntries(VARIED_LAWS.map((name) => [name, random.between(8000, 12_000) / 10_000])),
});

interface Play {
  /** When each env gets options from `drawOptions`, if at all. */
  readonly draws?: 'once' | 'at every reset';
}

/** Returns a function that steps a new batch through one time limit, which holds the true share of resets. */
export async function randomBatch(
  numEnvs: number,
  threads: number,
  { draws }: Play = {},
): Promise<() => Promise<number>> {
  const envs = await makeVec(FIND_WATER.task, {
    ...FIND_WATER.options,
    numEnvs,
    threads,
    autoreset: 'same-step',
    reuseBuffers: true,
  });
  const { maxSteps } = envs.describe();
  const [random, drawn] = [new Random(0n, 'actions'), new Random(0n, 'options')];
  const actions = new Int32Array(numEnvs);
  const all = [...actions.keys()];
  const turns = [...all];
  const draw = (chosen: number[]): EpisodeOptions[] => chosen.map((env) => drawOptions(drawn, turns[env]++));
  const queue = (chosen: number[]) => chosen.length > 0 && envs.queue(draw(chosen), { envs: chosen });
  await envs.reset({ seed: 0, options: draws && draw(all) });
  if (draws === 'at every reset') await queue(all);
  return async () => {
    for (let step = 0; step < maxSteps; step++) {
      for (let env = 0; env < numEnvs; env++) actions[env] = random.int(envs.actionSpace.n);
      const { terminated, truncated } = await envs.step(actions);
      if (draws === 'at every reset') await queue(all.filter((env) => terminated[env] || truncated[env]));
    }
    return maxSteps * numEnvs;
  };
}

async function warmBatch(numEnvs: number, threads: number, play?: Play): Promise<() => Promise<number>> {
  const work = await randomBatch(numEnvs, threads, play);
  for (let steps = 0; steps < WARM_UP_STEPS_PER_THREAD * threads; ) steps += await work();
  return work;
}

export const threads: Benchmark = async () => {
  const one = await warmBatch(128, 1);
  const two = await warmBatch(128, 2);
  return async (stopwatch) => [
    stepRate('one-thread', '`FindWater-v1`, 128 envs, one thread', await stopwatch.wallRate(one)),
    stepRate('two-threads', '`FindWater-v1`, 128 envs, two threads', await stopwatch.wallRate(two), {
      per: 'one-thread',
      atLeast: 1.6,
      goal: 1.9,
    }),
  ];
};

export const manyEnvs: Benchmark = async () => {
  const many = await warmBatch(1280, 2);
  return async (stopwatch) => [
    stepRate('many-envs', '`FindWater-v1`, 1,280 envs, two threads', await stopwatch.wallRate(many), {
      per: 'two-threads',
      atLeast: 2 / 3,
    }),
  ];
};

export const episodeOptions: Benchmark = async () => {
  // Options change how much there is to simulate, so the batch to compare with has as varied ones, which it keeps.
  const fixed = await warmBatch(128, 2, { draws: 'once' });
  const changing = await warmBatch(128, 2, { draws: 'at every reset' });
  const label = '`FindWater-v1`, 128 envs, two threads';
  return async (stopwatch) => [
    stepRate('fixed-options', `${label}, each keeping its options`, await stopwatch.wallRate(fixed)),
    stepRate('episode-options', `${label}, new options at every reset`, await stopwatch.wallRate(changing), {
      per: 'fixed-options',
      // A step may take a fifth longer.
      atLeast: 1 / 1.2,
    }),
  ];
};
