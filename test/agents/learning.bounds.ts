/** PPO, with its defaults, learns a task that cannot be won without looking. learning.slow.ts has more seeds. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { evaluate } from '../../agents/evaluate.ts';
import { train } from '../../agents/train.ts';
import { parseConfig } from '../../agents/training/config.ts';
import { readPolicy } from '../../agents/training/run-folder.ts';

/** Its pockets of water differ only in pressure, which the window alone shows. */
const TASK = 'Artesian-v1';
const PLAN = { seed: 0, episodes: 200 };
const folder = mkdtempSync(join(tmpdir(), 'learning-'));
afterAll(() => rmSync(folder, { recursive: true }));

test(`PPO wins most unseen worlds of ${TASK} at easy, and few once the pressure is hidden from it`, async () => {
  const env = { difficulty: 'easy', reward: 'shaped' };
  await train(parseConfig({ task: TASK, agent: 'ppo', seed: 11, steps: 150_000, env }, 'config'), folder);
  const policy = readPolicy(folder);
  const [lowest] = evaluate(TASK, { split: 'test' }, policy, PLAN).interval;
  const [, highestBlind] = evaluate(TASK, { split: 'test', hide: ['pressure'] }, policy, PLAN).interval;
  expect(lowest).toBeGreaterThan(0.6);
  expect(highestBlind).toBeLessThan(0.25);
});
