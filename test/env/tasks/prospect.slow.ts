import { expect, it } from 'vitest';
import { playEpisodes } from '../../../agents/play.ts';
import { scriptedPolicy } from '../../../agents/scripted/registry.ts';

const TASK = 'Prospect-v1';

it('Prospect-v1 is won less often once traces are hidden', () => {
  const rate = (hide: 'impurity'[]) =>
    playEpisodes(TASK, { hide }, scriptedPolicy(TASK), { seed: 0, episodes: 8 }).successRate;
  expect(rate(['impurity'])).toBeLessThan(rate([]));
});
