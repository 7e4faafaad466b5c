import { describe, expect, it } from 'vitest';
import { playEpisodes } from '../../../agents/play.ts';
import { scriptedPolicy } from '../../../agents/scripted/registry.ts';
import { Engine } from '../../../env/core/engine.ts';
import { make } from '../../../env/env.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { countWater, playOn } from '../support.ts';

const TASK = 'Artesian-v1';

/** The top cells of all pockets, while the body is still in the cistern. */
function pocketCells({ planet, bodies: [body] }: Engine) {
  const y = body.y - 2;
  return Array.from({ length: planet.width * planet.depth }, (_, i) => [i % planet.width, Math.floor(i / planet.width)])
    .filter(([x, z]) => planet.materialAt(x, y, z) === MATERIAL.water)
    .filter(([x, z]) => planet.materialAt(x, y + 2, z) === MATERIAL.clay)
    .map(([x, z]) => ({ x, z, pressure: planet.pressureAt(x, y, z) }));
}

describe(TASK, () => {
  it.each([
    ['easy', 8],
    ['normal', 24],
  ] as const)('has one pocket under pressure from the start, at %s among %i', (difficulty, pockets) => {
    const engine = new Engine(TASK, { difficulty });
    for (let seed = 0n; seed < 20n; seed++) {
      engine.reset(seed);
      const pressures = pocketCells(engine).map(({ pressure }) => pressure);
      expect(pressures.filter((pressure) => pressure >= 6)).toHaveLength(4);
      expect(pressures.filter((pressure) => pressure === 1)).toHaveLength(4 * (pockets - 1));
    }
  });

  it('gives nothing for a well into a sealed pocket', () => {
    const engine = new Engine(TASK);
    engine.reset(0n);
    const [body] = engine.bodies;
    const [{ x, z }] = pocketCells(engine).filter(({ pressure }) => pressure === 1);
    Object.assign(body, { x, y: body.y + 1, z });
    for (const action of [ACTION.dig_below, ACTION.dig_below]) engine.step([action]);
    while (!engine.done) engine.step([ACTION.noop]);
    expect(engine.planet.materialAt(x, body.y, z)).toBe(MATERIAL.water);
    expect(engine.planet.materialAt(x, body.y + 1, z)).toBe(MATERIAL.air);
    expect(body.truncated).toBe(true);
  });

  it('wears the pickaxe out on two blocks of rock, and not on clay or on placing rock', () => {
    const engine = new Engine(TASK);
    engine.reset(0n);
    const [body] = engine.bodies;
    const { x, y, z } = body;
    const pickaxeAfter = (action: number, ahead?: 'clay' | 'stone') => {
      body.facing = 0;
      if (ahead) engine.planet.set(x, y, z - 1, { material: ahead });
      engine.step([action]);
      return body.pickaxe;
    };
    expect(pickaxeAfter(ACTION.dig_ahead, 'clay')).toBe(1);
    expect(pickaxeAfter(ACTION.dig_ahead, 'stone')).toBe(1);
    expect(pickaxeAfter(ACTION.place_ahead)).toBe(1);
    expect(pickaxeAfter(ACTION.dig_ahead)).toBe(0);
  });

  it('fills the cistern with water that was there from the start', () => {
    const env = make(TASK);
    env.reset({ seed: 1 });
    const before = countWater(env);
    expect(playOn(env.engine, scriptedPolicy(TASK), 1n).success).toBe(1);
    expect(countWater(env)).toBe(before);
  });

  it('is lost once the pressure is hidden', () => {
    expect(playEpisodes(TASK, { hide: ['pressure'] }, scriptedPolicy(TASK), { seed: 0, episodes: 2 }).successRate).toBe(
      0,
    );
  });

  it('does not lift water in the right well once the law is off', () => {
    const engine = new Engine(TASK);
    engine.reset(0n);
    const [body] = engine.bodies;
    const [{ x, z }] = pocketCells(engine).filter(({ pressure }) => pressure > 1);
    Object.assign(body, { x, y: body.y + 1, z });
    const saved = engine.save();
    const winsWith = (pressure: boolean) => {
      engine.restore(saved);
      engine.planet.setLaws({ pressure });
      while (!engine.done) engine.step([engine.episode.steps < 2 ? ACTION.dig_below : ACTION.swim_up]);
      return body.success;
    };
    expect([winsWith(true), winsWith(false)]).toEqual([true, false]);
  });
});
