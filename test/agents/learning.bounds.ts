/** PPO, with its defaults, learns a task that cannot be won without looking. learning.slow.ts has more seeds. */
import { expect, test } from 'vitest';
import { evaluate, train } from '../../agents/index.ts';
import { CHANNELS } from '../../env/options.ts';

const episodes = 200;

test.each([
  // Its pockets differ only in pressure. Version 1 pays nothing on the way to one, and only some seeds learn that.
  { task: 'Artesian-v0', observation: 'blocks', difficulty: 'easy', steps: 250_000, hide: ['pressure'] },
  { task: 'FindWater-v1', observation: 'flat', difficulty: 'normal', steps: 400_000, hide: CHANNELS },
] as const)(
  'from $observation, PPO wins most unseen worlds of $task, and few once its cue is hidden',
  async ({ task, observation, difficulty, steps, hide }) => {
    const { policy } = await train({ task, seed: 11, steps, env: { observation, difficulty, reward: 'shaped' } });
    const [lowest] = (await evaluate(task, policy, { episodes })).interval;
    const [, highestBlind] = (await evaluate(task, policy, { episodes, env: { hide: [...hide] } })).interval;
    expect(lowest).toBeGreaterThan(0.6);
    expect(highestBlind).toBeLessThan(0.25);
  },
);
