/** The speed of batches, by the wall clock. */
import { makeVec } from '../../env/vector/vector-env.ts';
import { Random } from '../../sim/random.ts';
import type { Benchmark } from './measure.ts';
import { stepRate } from './steps.ts';

/** Each thread compiles its own code, and that of a reset runs too seldom to be optimised any sooner. */
const WARM_UP_STEPS_PER_THREAD = 250_000;

/** Returns a function that steps a new batch through one time limit, which holds the true share of resets. */
export async function randomBatch(numEnvs: number, threads: number): Promise<() => Promise<number>> {
  const envs = await makeVec('FindWater-v0', { numEnvs, threads, autoreset: 'same-step', reuseBuffers: true });
  const { maxSteps } = envs.describe();
  const random = new Random(0n, 'actions');
  const actions = new Int32Array(numEnvs);
  await envs.reset({ seed: 0 });
  return async () => {
    for (let step = 0; step < maxSteps; step++) {
      for (let env = 0; env < numEnvs; env++) actions[env] = random.int(envs.actionSpace.n);
      await envs.step(actions);
    }
    return maxSteps * numEnvs;
  };
}

async function warmBatch(numEnvs: number, threads: number): Promise<() => Promise<number>> {
  const work = await randomBatch(numEnvs, threads);
  for (let steps = 0; steps < WARM_UP_STEPS_PER_THREAD * threads; ) steps += await work();
  return work;
}

export const threads: Benchmark = async () => {
  const one = await warmBatch(128, 1);
  const two = await warmBatch(128, 2);
  return async (stopwatch) => [
    stepRate('one-thread', '`FindWater-v0`, 128 envs, one thread', await stopwatch.wallRate(one)),
    stepRate('two-threads', '`FindWater-v0`, 128 envs, two threads', await stopwatch.wallRate(two), {
      per: 'one-thread',
      atLeast: 1.6,
      goal: 1.9,
    }),
  ];
};

export const manyEnvs: Benchmark = async () => {
  const many = await warmBatch(1280, 2);
  return async (stopwatch) => [
    stepRate('many-envs', '`FindWater-v0`, 1,280 envs, two threads', await stopwatch.wallRate(many), {
      per: 'two-threads',
      atLeast: 2 / 3,
    }),
  ];
};
