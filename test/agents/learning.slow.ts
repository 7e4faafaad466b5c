/** The learners on a real task, with their defaults. They run the build. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { evaluate, loadPolicy, type Policy, random, train } from '../../agents/index.ts';

const TASK = 'FindWater-v1';
const PLAN = { episodes: 200 };
const root = mkdtempSync(join(tmpdir(), 'learning-'));
afterAll(() => rmSync(root, { recursive: true }));

const [, chance] = (await evaluate(TASK, random, PLAN)).interval;
const lowestRate = async (policy: Policy): Promise<number> => (await evaluate(TASK, policy, PLAN)).interval[0];

async function learn(agent: 'ppo' | 'dqn', seed: number): Promise<number> {
  const { policy } = await train({ task: TASK, agent, seed, steps: 400_000, env: { reward: 'shaped' } });
  return lowestRate(policy);
}

test.each([11, 12, 13, 14, 15])('PPO with seed %i finds water in 85%% of unseen worlds', async (seed) => {
  expect(await learn('ppo', seed)).toBeGreaterThan(0.85);
});

test('DQN clearly beats chance', async () => {
  expect(await learn('dqn', 11)).toBeGreaterThan(2 * chance);
});

test('npm start beats the best blind program by 40 points on the wasm backend', async () => {
  const out = join(root, 'start');
  const printed = execFileSync('npm', ['start', '--', '--backend', 'wasm', '--out', out], { encoding: 'utf8' });
  const [after, blind] = [/(\d+)% after/, /blind programs wins (\d+)%/].map((rate) => Number(rate.exec(printed)?.[1]));
  expect(after - blind).toBeGreaterThanOrEqual(40);
  expect(existsSync(/Report: (.*)/.exec(printed)?.[1] ?? '')).toBe(true);
  expect(await lowestRate(await loadPolicy(out))).toBeGreaterThan(2 * chance);
});
