/** Memory earns its name on a task that cannot be won without it. */
import { expect, test } from 'vitest';
import { evaluate, type TrainOptions, train } from '../../agents/index.ts';
import { registerTask } from '../../index.ts';
import { BACKENDS } from './learners/backends.ts';
import { recall } from './recall.ts';

registerTask(recall);

async function rateAfter(options: TrainOptions): Promise<number> {
  // A rollout is shorter than two episodes, so many a cue is seen in one rollout and needed in the next.
  const { policy } = await train({ task: recall.id, steps: 200_000, env: { observation: 'blocks' }, ...options });
  return (await evaluate(recall.id, policy, { episodes: 400 })).successRate;
}

test.each(BACKENDS)('on the %s backend, the GRU recalls a cue after 20 steps', async (backend) => {
  expect(await rateAfter({ memory: 'gru', backend })).toBeGreaterThan(0.9);
});

test('without memory, PPO stays at chance', async () => {
  expect(Math.abs((await rateAfter({})) - 0.5)).toBeLessThan(0.1);
});
