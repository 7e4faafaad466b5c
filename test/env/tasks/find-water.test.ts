import { expect, test } from 'vitest';
import { noop } from '../../../agents/baselines.ts';
import { playEpisodes } from '../../../agents/play.ts';
import { make } from '../../../env/env.ts';
import { MATERIAL } from '../../../sim/materials.ts';

const TASK = 'FindWater-v1';

test.each(['easy', 'normal'] as const)('at %s, no water is in the first window', (difficulty) => {
  const env = make(TASK, { difficulty });
  for (let seed = 0; seed < 40; seed++) {
    const { data } = env.reset({ seed }).observation.window;
    expect(data.subarray(0, data.length / 6).includes(MATERIAL.water), `seed ${seed}`).toBe(false);
  }
});

test('standing still earns nothing, until the step limit', () => {
  const plan = { seed: 0, episodes: 1 };
  expect(playEpisodes(TASK, { reward: 'shaped' }, noop, plan)).toMatchObject({ meanReturn: 0, steps: 24 });
});
