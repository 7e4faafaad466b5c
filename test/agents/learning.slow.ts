/** The learners on a real task, with their defaults. They run the build. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { random } from '../../agents/baselines.ts';
import { evaluate } from '../../agents/evaluate.ts';
import { train } from '../../agents/train.ts';
import { parseConfig } from '../../agents/training/config.ts';
import { readPolicy } from '../../agents/training/run-folder.ts';

const TASK = 'FindWater-v1';
const PLAN = { seed: 0, episodes: 200 };
const root = mkdtempSync(join(tmpdir(), 'learning-'));
afterAll(() => rmSync(root, { recursive: true }));

const [, chance] = evaluate(TASK, { split: 'test' }, random, PLAN).interval;
const lowestRate = (folder: string): number => evaluate(TASK, { split: 'test' }, readPolicy(folder), PLAN).interval[0];

async function learn(agent: string, seed: number): Promise<number> {
  const folder = join(root, `${agent}-${seed}`);
  await train(parseConfig({ task: TASK, agent, seed, steps: 400_000, env: { reward: 'shaped' } }, 'config'), folder);
  return lowestRate(folder);
}

test.each([11, 12, 13, 14, 15])('PPO with seed %i finds water in 85%% of unseen worlds', async (seed) => {
  expect(await learn('ppo', seed)).toBeGreaterThan(0.85);
});

test('DQN clearly beats chance', async () => {
  expect(await learn('dqn', 11)).toBeGreaterThan(2 * chance);
});

test('npm start beats the best blind program by 40 points on the wasm backend', () => {
  const out = join(root, 'start');
  const printed = execFileSync('npm', ['start', '--', '--backend', 'wasm', '--out', out], { encoding: 'utf8' });
  const [after, blind] = [/(\d+)% after/, /blind programs wins (\d+)%/].map((rate) => Number(rate.exec(printed)?.[1]));
  expect(after - blind).toBeGreaterThanOrEqual(40);
  expect(existsSync(/Report: (.*)/.exec(printed)?.[1] ?? '')).toBe(true);
  expect(lowestRate(out)).toBeGreaterThan(2 * chance);
});
