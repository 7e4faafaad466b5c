import { describe, expect, it } from 'vitest';
import { noop } from '../../../agents/baselines.ts';
import { playEpisodes } from '../../../agents/play.ts';
import { scriptedPolicy } from '../../../agents/scripted/registry.ts';
import { Engine } from '../../../env/core/engine.ts';
import { make } from '../../../env/env.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { ITEM } from '../../../env/rules/items.ts';
import type { Polder } from '../../../env/tasks/hold-the-flood.ts';
import { playOn } from '../support.ts';

const TASK = 'HoldTheFlood-v1';

function levelsOf({ planet, episode: scene }: Engine): string {
  const y = scene.plots[0].y + 1;
  return Array.from({ length: 1024 }, (_, cell) => planet.levelAt(cell & 31, y, cell >> 5)).join();
}

describe(TASK, () => {
  it('moves water in every step until the plot floods, and loses none', () => {
    const engine = new Engine(TASK);
    engine.reset(1n);
    const totals = engine.planet.totals();
    while (!engine.done) {
      const before = levelsOf(engine);
      engine.step([ACTION.noop]);
      expect(levelsOf(engine)).not.toBe(before);
    }
    expect(engine.bodies[0]).toMatchObject({ terminated: true, success: false });
    expect(engine.planet.totals()).toEqual(totals);
  });

  it.each(['easy', 'normal'] as const)('floods an idle body even at the slowest flow, at %s', (difficulty) => {
    const options = { difficulty, laws: { flowRate: 0.6 } };
    expect(playEpisodes(TASK, options, noop, { seed: 0, episodes: 6 }).successRate).toBe(0);
  });

  it('has three breaches and three blocks on every seed', () => {
    const engine = new Engine(TASK);
    for (let seed = 0n; seed < 300n; seed++) {
      engine.reset(seed);
      expect([(engine.episode.state as Polder).breaches.length, engine.bodies[0].items[ITEM.dirt]]).toEqual([3, 3]);
    }
  });

  it('pays on the last allowed step, which ends the episode and does not cut it short', () => {
    const engine = new Engine(TASK);
    const { steps, return: earned } = playOn(engine, scriptedPolicy(TASK), 0n);
    expect([steps, earned]).toEqual([engine.config.maxSteps, 1]);
    expect(engine.bodies[0]).toMatchObject({ reward: 1, terminated: true, truncated: false });
  });

  it('is won by doing nothing once water cannot flow', () => {
    expect(playEpisodes(TASK, { laws: { flow: false } }, noop, { seed: 0, episodes: 1 }).successRate).toBe(1);
  });

  it('refuses planet options that it would ignore', () => {
    expect(() => make(TASK, { planet: { size: 3 } })).toThrow('planet.size: this task draws its own land');
  });
});
