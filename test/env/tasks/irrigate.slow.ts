import { expect, it } from 'vitest';
import { playEpisodes } from '../../../agents/play.ts';
import { irrigateShortcuts } from '../../../agents/shortcuts/irrigate.ts';

const TASK = 'Irrigate-v1';

it('Irrigate-v1 beats buckets by its time limit: they do wet the field in the end', () => {
  const rateWithin = (maxSteps?: number) =>
    playEpisodes(TASK, { maxSteps }, irrigateShortcuts['carry buckets'], { seed: 0, episodes: 2 }).successRate;
  expect(rateWithin()).toBe(0);
  expect(rateWithin(1200)).toBeGreaterThan(0);
});
