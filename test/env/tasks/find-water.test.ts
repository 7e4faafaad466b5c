import { expect, test } from 'vitest';
import { noop, random } from '../../../agents/baselines.ts';
import { evaluate } from '../../../agents/rollout.ts';
import { findWater } from '../../../agents/scripted/find-water.ts';
import { make } from '../../../env/env.ts';
import { MATERIAL } from '../../../sim/materials.ts';

const TASK = 'FindWater-v0';
const plan = { seed: 0, episodes: 40 };

test.each(['easy', 'normal'] as const)('at %s, no water is in the first window', (difficulty) => {
  const env = make(TASK, { difficulty });
  for (let seed = 0; seed < 100; seed++) {
    const { data } = env.reset({ seed }).observation.window;
    expect(data.subarray(0, data.length / 6).includes(MATERIAL.water), `seed ${seed}`).toBe(false);
  }
});

test('the script finds water, and chance seldom does', () => {
  expect(evaluate(TASK, {}, findWater, plan).successRate).toBeGreaterThanOrEqual(0.95);
  expect(evaluate(TASK, {}, random, plan).successRate).toBeLessThan(0.3);
  expect(evaluate(TASK, { reward: 'shaped' }, noop, { seed: 0, episodes: 3 })).toMatchObject({
    meanReturn: 0,
    steps: 600,
  });
});

test('damp soil is the cue: without it the script takes far longer', () => {
  const [seeing, blind] = [[], ['amount' as const]].map((hide) =>
    evaluate(TASK, { hide }, findWater, { seed: 0, episodes: 15 }),
  );
  expect(blind.steps).toBeGreaterThan(1.5 * seeing.steps);
});
