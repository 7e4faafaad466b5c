import { expect, test } from 'vitest';
import { random } from '../../../agents/baselines.ts';
import { playEpisodes } from '../../../agents/play.ts';
import { findWater } from '../../../agents/scripted/find-water.ts';

const TASK = 'FindWater-v1';
const plan = { seed: 0, episodes: 1000 };

test.each([{}, { lawSplit: 'train' }, { lawSplit: 'test' }, { difficulty: 'easy' }] as const)(
  'with %j the script succeeds on at least 950 of 1,000 seeds',
  (options) => expect(playEpisodes(TASK, options, findWater, plan).successRate).toBeGreaterThanOrEqual(0.95),
);

test('random play succeeds on under 30% of 1,000 seeds', () => {
  expect(playEpisodes(TASK, {}, random, plan).successRate).toBeLessThan(0.3);
});

test('damp soil is the cue: without it the script takes far longer', () => {
  const [seeing, blind] = [[], ['amount' as const]].map((hide) =>
    playEpisodes(TASK, { hide }, findWater, { seed: 0, episodes: 15 }),
  );
  expect(blind.steps).toBeGreaterThan(1.5 * seeing.steps);
});
