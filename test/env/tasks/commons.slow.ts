import { describe, expect, it } from 'vitest';
import { playEpisodes } from '../../../agents/play.ts';
import { seatOf } from '../../../agents/players.ts';
import type { Policy } from '../../../agents/policy.ts';
import { commons, drinkingAt } from '../../../agents/scripted/commons.ts';
import { Engine } from '../../../env/core/engine.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { DRINK_LEVELS } from '../../../env/rules/body.ts';
import { offset } from '../../../env/rules/torus.ts';

const TASK = 'Commons-v1';
const greedy = drinkingAt(0);

describe(TASK, () => {
  it.each([2, 7, 16])('has water enough for %i bodies that wait until they are thirsty', (bodies) => {
    expect(playEpisodes(TASK, { bodies }, commons, { seed: 0, episodes: 20 }).successRate).toBe(1);
  });

  // Chi-squared limits that a fair draw passes 999 times in 1,000.
  it.each([
    [2, 10.83],
    [5, 18.47],
    [16, 37.7],
  ])('gives the last drink to each of %i bodies equally often', (bodies, limit) => {
    const engine = new Engine(TASK, { bodies });
    const contests = 60 * bodies;
    const wins = new Array<number>(bodies).fill(0);
    for (let seed = 0; seed < contests; seed++) {
      engine.reset(BigInt(seed));
      const { x, y, z } = engine.episode.plots[0];
      engine.planet.set(x, y, z + 1, { material: 'water', level: DRINK_LEVELS });
      for (const body of engine.bodies) Object.assign(body, { x, y: y + 1, z: (z + 2) % 32, facing: 0 });
      engine.step(wins.map(() => ACTION.drink));
      const winners = engine.bodies.filter((body) => body.reward > 0);
      expect(winners).toHaveLength(1);
      wins[winners[0].index]++;
    }
    const expected = contests / bodies;
    expect(wins.reduce((sum, won) => sum + (won - expected) ** 2 / expected, 0)).toBeLessThan(limit);
  });

  it('starts no body nearer the pool than another, on average', () => {
    const engine = new Engine(TASK, { bodies: 16 });
    const seeds = 1000;
    const distances = new Array<number>(16).fill(0);
    for (let seed = 0; seed < seeds; seed++) {
      engine.reset(BigInt(seed));
      const [pool] = engine.episode.plots;
      for (const { index, x, z } of engine.bodies) {
        distances[index] += (Math.abs(offset(x, pool.x, 32)) + Math.abs(offset(z, pool.z, 32))) / seeds;
      }
    }
    // Each mean has a standard error of about 0.13 blocks.
    expect(Math.max(...distances) - Math.min(...distances)).toBeLessThan(0.8);
  });

  it('is a dilemma: greed pays one body, and costs all when all are greedy', () => {
    const plan = { seed: 0, episodes: 12 };
    const oneGreedy: Policy = {
      create: (description, seed) => (seatOf(description).body === 0 ? greedy : commons).create(description, seed),
    };
    let earned = 0;
    const onStep = ({ engine: { bodies } }: { engine: Engine }) => {
      earned += bodies[0].reward / plan.episodes;
    };
    playEpisodes(TASK, {}, oneGreedy, { ...plan, onStep });
    const patient = playEpisodes(TASK, {}, commons, plan).meanReturn;
    expect(earned).toBeGreaterThan(patient + 0.05);
    expect(playEpisodes(TASK, {}, greedy, plan).meanReturn).toBeLessThan(patient - 0.2);
  });
});
