/** The speed of learning, from the first reset to the last checkpoint. */
import { rmSync } from 'node:fs';
import { train } from '../../agents/train.ts';
import { parseConfig } from '../../agents/training/config.ts';
import { makeTemporaryFolder } from '../../env/node/temporary-folder.ts';
import type { Benchmark } from './measure.ts';
import { stepRate } from './steps.ts';

/** Long enough that the agent wins often, and pays for the resets that follow. */
const STEPS = 60_000;

export const ppo: Benchmark = () => async (stopwatch) => {
  const config = parseConfig(
    { task: 'FindWater-v1', steps: STEPS, backend: 'native', env: { reward: 'shaped' } },
    'ppo',
  );
  const folder = makeTemporaryFolder('microplanet-bench-');
  try {
    const start = stopwatch.now();
    const { steps } = await train(config, folder);
    const rate = steps / (stopwatch.now() - start);
    return [stepRate('ppo', 'PPO on `FindWater-v1`, end to end, native backend', rate, { atLeast: 0.5 })];
  } finally {
    rmSync(folder, { recursive: true });
  }
};
