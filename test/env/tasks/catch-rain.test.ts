import { describe, expect, it } from 'vitest';
import { playEpisodes } from '../../../agents/play.ts';
import { scriptedPolicy } from '../../../agents/scripted/registry.ts';
import { Engine } from '../../../env/core/engine.ts';
import { type Env, make } from '../../../env/env.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { STORM_DEPTH } from '../../../sim/physics/tuning.ts';
import { countWater, playOn } from '../support.ts';

const TASK = 'CatchRain-v1';

const columnsOf = ({ planet }: Env) =>
  Array.from({ length: planet.width * planet.depth }, (_, i) => ({
    x: i % planet.width,
    z: Math.floor(i / planet.width),
  }));

describe(TASK, () => {
  it('starts without a drop of water, and with the weather already in the air', () => {
    const env = make(TASK);
    for (let seed = 0; seed < 10; seed++) {
      env.reset({ seed });
      const pressures = columnsOf(env).map(({ x, z }) => env.planet.pressureAt(x, 16, z));
      expect(countWater(env)).toBe(0);
      expect(Math.max(...pressures) - Math.min(...pressures)).toBeGreaterThanOrEqual(2);
    }
  });

  it('rains on a small part of the land, where the weather was low from the start', () => {
    const env = make(TASK);
    for (let seed = 0; seed < 10; seed++) {
      env.reset({ seed });
      const { planet } = env;
      const start = planet.time;
      while (!env.engine.done) env.step(ACTION.noop);
      const wet = columnsOf(env).filter(({ x, z }) => planet.amountAt(x, 12, z) > 0);
      const meanWeather = wet.reduce((sum, { x, z }) => sum + planet.weatherAt(x, z, start), 0) / wet.length;
      expect(wet.length).toBeGreaterThan(10);
      expect(wet.length).toBeLessThan(columnsOf(env).length / 5);
      expect(meanWeather).toBeLessThan(1 - STORM_DEPTH);
    }
  });

  it('books the vapour that the front brings and takes', () => {
    const engine = new Engine(TASK);
    engine.reset(1n);
    const before = engine.planet.totals();
    expect(playOn(engine, scriptedPolicy(TASK), 1n).success).toBe(1);
    expect(engine.planet.totals()).toEqual(before);
  });

  it.each([{ laws: { vapour: false } }, { laws: { weather: false } }])('cannot be won with %j', (options) => {
    expect(playEpisodes(TASK, options, scriptedPolicy(TASK), { seed: 0, episodes: 2 }).successRate).toBe(0);
  });

  it('is mostly lost once the pressure is hidden', () => {
    const { successRate } = playEpisodes(TASK, { hide: ['pressure'] }, scriptedPolicy(TASK), { seed: 0, episodes: 10 });
    expect(successRate).toBeLessThan(0.25);
  });
});
