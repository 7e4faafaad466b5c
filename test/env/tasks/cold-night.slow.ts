import { expect, it } from 'vitest';
import { playEpisodes } from '../../../agents/play.ts';
import { REFUGES, seekRefuge } from '../../../agents/scripted/cold-night.ts';

it.each(Object.entries(REFUGES))('ColdNight-v1 is won on nine seeds in ten by the %s alone', (_, refuge) => {
  const { successRate } = playEpisodes('ColdNight-v1', {}, seekRefuge([refuge]), { seed: 0, episodes: 200 });
  expect(successRate).toBeGreaterThanOrEqual(0.9);
});
