import { describe, expect, it } from 'vitest';
import { playEpisodes } from '../../../agents/play.ts';
import { commons } from '../../../agents/scripted/commons.ts';
import { Engine } from '../../../env/core/engine.ts';
import { makeParallel } from '../../../env/multi-agent.ts';
import { playOn } from '../support.ts';

const TASK = 'Commons-v1';

describe(TASK, () => {
  it.each([1, 17, 2.5, '4'])('refuses %j bodies', (bodies) => {
    expect(() => makeParallel(TASK, { bodies })).toThrow(/bodies.*from 2 to 16/);
  });

  it.each([2, 16])('has water enough for %i bodies that wait until they are thirsty', (bodies) => {
    expect(playEpisodes(TASK, { bodies }, commons, { seed: 0, episodes: 1 }).successRate).toBe(1);
  });

  it('books what the spring gives and the bodies drink', () => {
    const engine = new Engine(TASK);
    const totals = new Set<number>();
    playOn(engine, commons, 0n, () => totals.add(engine.planet.totals().water));
    expect(totals.size).toBe(1);
  });

  it('lets all go thirsty once water cannot flow', () => {
    expect(playEpisodes(TASK, { laws: { flow: false } }, commons, { seed: 0, episodes: 1 }).successRate).toBe(0);
  });
});
