/** PPO, with its defaults, learns a task that cannot be won without looking. learning.slow.ts has more seeds. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { evaluate } from '../../agents/evaluate.ts';
import { train } from '../../agents/train.ts';
import { parseConfig } from '../../agents/training/config.ts';
import { readPolicy } from '../../agents/training/run-folder.ts';
import { CHANNELS } from '../../env/options.ts';

const PLAN = { seed: 0, episodes: 200 };
const root = mkdtempSync(join(tmpdir(), 'learning-'));
afterAll(() => rmSync(root, { recursive: true }));

test.each([
  // Its pockets differ only in pressure. Version 1 pays nothing on the way to one, and only some seeds learn that.
  { task: 'Artesian-v0', difficulty: 'easy', steps: 150_000, hide: ['pressure'] as const },
  { task: 'FindWater-v1', difficulty: 'normal', steps: 400_000, hide: CHANNELS },
])(
  'PPO wins most unseen worlds of $task, and few once its cue is hidden',
  async ({ task, difficulty, steps, hide }) => {
    const [env, folder] = [{ difficulty, reward: 'shaped' }, join(root, task)];
    await train(parseConfig({ task, agent: 'ppo', seed: 11, steps, env }, 'config'), folder);
    const policy = readPolicy(folder);
    const [lowest] = evaluate(task, { split: 'test' }, policy, PLAN).interval;
    const [, highestBlind] = evaluate(task, { split: 'test', hide: [...hide] }, policy, PLAN).interval;
    expect(lowest).toBeGreaterThan(0.6);
    expect(highestBlind).toBeLessThan(0.25);
  },
);
