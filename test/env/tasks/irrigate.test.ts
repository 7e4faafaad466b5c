import { describe, expect, it } from 'vitest';
import { playEpisodes } from '../../../agents/play.ts';
import { scriptedPolicy } from '../../../agents/scripted/registry.ts';
import { Engine } from '../../../env/core/engine.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { playOn } from '../support.ts';

const TASK = 'Irrigate-v1';

describe(TASK, () => {
  it.each(['easy', 'normal'] as const)('has a sound channel to dig on every seed, at %s', (difficulty) => {
    const engine = new Engine(TASK, { difficulty, reward: 'shaped' });
    for (let seed = 0n; seed < 60n; seed++) {
      engine.reset(seed);
      expect((engine.episode.state as { toDig: number }).toDig).toBeGreaterThan(0);
    }
  });

  it('pays most of the shaped reward for digging, before the field is wet', () => {
    const engine = new Engine(TASK, { reward: 'shaped' });
    let forDigging = 0;
    const { success } = playOn(engine, scriptedPolicy(TASK), 0n, (_, actions) => {
      if (actions?.[0] === ACTION.dig_ahead) forDigging = engine.bodies[0].progress;
    });
    expect(success).toBe(1);
    expect(forDigging).toBeCloseTo(0.7);
  });

  it('pays nothing for a channel where the pond starts frozen', () => {
    const engine = new Engine(TASK, { reward: 'shaped', laws: { warmth: -40 } });
    engine.reset(0n);
    const { x, y, z } = engine.episode.plots[1];
    expect(engine.planet.get(x, y, z).material).toBe('ice');
    engine.step([ACTION.dig_ahead]);
    expect(engine.bodies[0].reward).toBe(0);
  });

  it('cannot be won by the same channel once water cannot flow', () => {
    const plan = { seed: 0, episodes: 1 };
    expect(playEpisodes(TASK, { laws: { flow: false } }, scriptedPolicy(TASK), plan).successRate).toBe(0);
  });
});
